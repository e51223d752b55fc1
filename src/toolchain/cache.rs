//! The user's cache: folders that are built once, appear whole, and are checked before each use.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{self, Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};

use super::{Result, ToolchainError, files};
use crate::atomic_file;

const MANIFEST: &str = "manifest.json";
const MANIFEST_VERSION: u32 = 1;

/// An entry up to this size is hashed on each use. In a larger one, which is a JDK, a file is
/// hashed only when its time of change has moved.
const ALWAYS_HASHED_BYTES: u64 = 8 << 20;

#[derive(Clone, Debug)]
pub struct Cache {
    root: PathBuf,
}

impl Cache {
    pub fn at(root: &Path) -> Result<Cache> {
        let root = path::absolute(root).map_err(ToolchainError::in_cache(root))?;
        Ok(Cache { root })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The folder of an entry. If it is missing or damaged, `build` first fills an empty one.
    pub fn entry(&self, name: &str, build: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let folder = self.root.join(name);
        if is_intact(&folder) {
            return Ok(folder);
        }
        let failed = ToolchainError::in_cache(&self.root);
        let _lock = self.lock(name).map_err(&failed)?;
        if is_intact(&folder) {
            return Ok(folder);
        }
        // The name is fixed so that the next run clears what an interrupted one left.
        let partial = self.root.join(format!("{name}.partial"));
        remove(&partial)
            .and_then(|()| fs::create_dir(&partial))
            .map_err(&failed)?;
        let built = build(&partial).and_then(|()| publish(&partial, &folder).map_err(&failed));
        let cleared = remove(&partial).map_err(&failed);
        built.and(cleared).map(|()| folder)
    }

    /// The system releases the lock when its holder ends, however it ends.
    fn lock(&self, name: &str) -> io::Result<File> {
        let locks = self.root.join("locks");
        fs::create_dir_all(&locks)?;
        let lock = File::create(locks.join(name))?;
        lock.lock()?;
        Ok(lock)
    }
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    files: Vec<Record>,
}

impl Manifest {
    fn write(&self, folder: &Path) -> io::Result<()> {
        atomic_file::write(&folder.join(MANIFEST), &serde_json::to_vec(self)?)
    }
}

#[derive(Serialize, Deserialize)]
struct Record {
    name: String,
    size: u64,
    modified: Option<u128>,
    crc32: u32,
}

fn publish(partial: &Path, folder: &Path) -> io::Result<()> {
    let mut records = Vec::new();
    for name in files::list(partial)? {
        let path = partial.join(&name);
        let metadata = fs::metadata(&path)?;
        records.push(Record {
            name,
            size: metadata.len(),
            modified: modified(&metadata),
            crc32: files::crc32(&path)?,
        });
    }
    let manifest = Manifest {
        version: MANIFEST_VERSION,
        files: records,
    };
    manifest.write(partial)?;
    remove(folder)?;
    fs::rename(partial, folder)
}

fn is_intact(folder: &Path) -> bool {
    let text = fs::read(folder.join(MANIFEST)).unwrap_or_default();
    let Ok(
        mut manifest @ Manifest {
            version: MANIFEST_VERSION,
            ..
        },
    ) = serde_json::from_slice(&text)
    else {
        return false;
    };
    let sizes = manifest.files.iter().map(|record| record.size);
    let large = sizes.fold(0, u64::saturating_add) > ALWAYS_HASHED_BYTES;
    let mut retimed = false;
    for record in &mut manifest.files {
        let path = folder.join(&record.name);
        let Ok(metadata) = fs::metadata(&path) else {
            return false;
        };
        if large && metadata.len() == record.size && modified(&metadata) == record.modified {
            continue;
        }
        if !files::crc32(&path).is_ok_and(|hash| hash == record.crc32) {
            return false;
        }
        record.modified = modified(&metadata);
        retimed = large;
    }
    if retimed {
        // Spares a copied cache the hashing next time. A read-only one works without it.
        let _ = manifest.write(folder);
    }
    true
}

fn modified(metadata: &Metadata) -> Option<u128> {
    Some(
        metadata
            .modified()
            .ok()?
            .duration_since(UNIX_EPOCH)
            .ok()?
            .as_nanos(),
    )
}

fn remove(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Ok(metadata) if metadata.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error),
    }
}
