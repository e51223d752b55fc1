//! Rebuilds when the embedded files change, and hashes the shim so that no start has to.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=java-shim");
    println!("cargo::rerun-if-changed=robots-sample");
    println!("cargo::rerun-if-changed=src/web/viewer");
    let mut hasher = DefaultHasher::new();
    hash_tree(Path::new("java-shim"), &mut hasher)?;
    println!("cargo::rustc-env=JARENA_SHIM_HASH={:016x}", hasher.finish());
    Ok(())
}

fn hash_tree(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    path.hash(hasher);
    if !path.is_dir() {
        return fs::read(path).map(|content| content.hash(hasher));
    }
    let mut entries = fs::read_dir(path)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    entries
        .iter()
        .try_for_each(|entry| hash_tree(&entry.path(), hasher))
}
