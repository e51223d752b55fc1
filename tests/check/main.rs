//! `jarena check` and `jarena codesize`, on jars packed from the robots beside this file.

mod findings;
mod sizes;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use zip::write::{SimpleFileOptions, ZipWriter};

type Files = BTreeMap<String, Vec<u8>>;

static CLASSES: LazyLock<PathBuf> =
    LazyLock::new(|| support::compile_robots(&project("tests/check/robots")));

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The classes and descriptor of one robot of the package `entry`.
fn robot(name: &str) -> Files {
    let descriptor = format!("robot.classname=entry.{name}\nrobot.version=1\n");
    let mut files = Files::from([(format!("entry/{name}.properties"), descriptor.into())]);
    for path in support::files_under(&CLASSES) {
        let file = path.file_name().unwrap().to_str().unwrap();
        if file.starts_with(name) {
            files.insert(format!("entry/{file}"), fs::read(&path).unwrap());
        }
    }
    files
}

fn with(mut files: Files, name: &str, bytes: impl Into<Vec<u8>>) -> Files {
    files.insert(name.to_owned(), bytes.into());
    files
}

fn zip(files: &Files) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, bytes) in files {
        writer.start_file(name, stored).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Exchanges text for other text of the same length.
fn patch(bytes: &mut [u8], old: &str, new: &str) {
    let places: Vec<_> = memchr::memmem::find_iter(bytes, old).collect();
    assert!(!places.is_empty(), "{old} does not occur");
    for at in places {
        bytes[at..at + old.len()].copy_from_slice(new.as_bytes());
    }
}

/// With `UPDATE_TABLES=1` this writes the tables instead.
#[test]
fn the_tables_are_those_of_the_compiled_shim_and_its_java() {
    let toolchain = jarena::Toolchain::prepare().unwrap();
    let (kept, scratch) = (project("src/jar/check"), tempfile::tempdir().unwrap());
    let update = std::env::var_os("UPDATE_TABLES").is_some();
    let fresh = if update { &kept } else { scratch.path() };
    let mut java = Command::new(toolchain.java_home().join("bin/java"));
    java.arg(project("tests/check/Tables.java"));
    support::output_of(java.arg(toolchain.shim_jar()).arg(fresh));
    for table in ["api.txt", "jdk.txt"] {
        let read = |folder: &Path| fs::read_to_string(folder.join(table)).unwrap();
        let same = read(&kept).lines().eq(read(fresh).lines());
        assert!(same, "{table} is stale; run this test with UPDATE_TABLES=1");
    }
}
