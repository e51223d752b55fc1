//! The files that a robot's class loader sees.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use memchr::memmem::Finder;
use sha2::{Digest, Sha256};

use super::class_file::ClassFile;
use super::class_path::ClassPath;
use super::error::JarError;
use super::playing_part::playing_part;

/// The unpacked files of one jar or class tree, by their relative paths with `/` between parts.
pub struct Package {
    files: BTreeMap<String, Vec<u8>>,
    /// The folders that it was read from, if it is a class tree on the disk.
    folders: Vec<PathBuf>,
    /// The jar that it was read from, if that is a file.
    jar: Option<PathBuf>,
    is_for_one_robot: bool,
    is_for_one_battle: bool,
    hash: OnceLock<[u8; 32]>,
    code_hash: OnceLock<[u8; 32]>,
    uses_kotlin: OnceLock<bool>,
    may_use_data: OnceLock<bool>,
}

impl Package {
    pub fn new(files: BTreeMap<String, Vec<u8>>) -> Package {
        Package {
            files,
            folders: Vec::new(),
            jar: None,
            is_for_one_robot: false,
            is_for_one_battle: false,
            hash: OnceLock::new(),
            code_hash: OnceLock::new(),
            uses_kotlin: OnceLock::new(),
            may_use_data: OnceLock::new(),
        }
    }

    /// Files that were put together for one robot, so that its jar needs them all.
    pub(crate) fn for_one_robot(files: BTreeMap<String, Vec<u8>>) -> Package {
        Package {
            is_for_one_robot: true,
            ..Package::new(files)
        }
    }

    /// The same, but no worker keeps its classes, which would push out some that play again.
    pub(crate) fn for_one_battle(self) -> Package {
        Package {
            is_for_one_battle: true,
            ..self
        }
    }

    pub(crate) fn is_for_one_battle(&self) -> bool {
        self.is_for_one_battle
    }

    pub(super) fn read_from(folders: &[PathBuf], files: BTreeMap<String, Vec<u8>>) -> Package {
        Package {
            folders: folders.to_vec(),
            ..Package::new(files)
        }
    }

    pub(super) fn in_jar(self, jar: &Path) -> Package {
        let jar = Some(jar.to_owned());
        Package { jar, ..self }
    }

    pub(crate) fn jar(&self) -> Option<&Path> {
        self.jar.as_deref()
    }

    /// The same, with all that its classes use from the libraries.
    pub(super) fn completed_from(mut self, libraries: &ClassPath) -> Result<Package, JarError> {
        if !libraries.is_empty() {
            libraries.complete(&mut self.files, Vec::new())?;
        }
        Ok(self)
    }

    pub(super) fn is_for_one_robot(&self) -> bool {
        self.is_for_one_robot
    }

    /// The class folder that this file was read from.
    pub(super) fn folder_with(&self, name: &str) -> Option<&Path> {
        let mut folders = self.folders.iter().map(PathBuf::as_path);
        folders.find(|folder| folder.join(name).is_file())
    }

    /// The names of its files in order, from this one on.
    pub(super) fn names_from(&self, first: &str) -> impl Iterator<Item = &str> {
        let range = (Bound::Included(first), Bound::Unbounded);
        (self.files.range::<str, _>(range)).map(|(name, _)| name.as_str())
    }

    /// Every file, sorted by name.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files
            .iter()
            .map(|(name, bytes)| (name.as_str(), bytes.as_slice()))
    }

    pub fn file(&self, name: &str) -> Option<&[u8]> {
        self.files.get(name).map(Vec::as_slice)
    }

    /// Whether its robots need Kotlin's standard library from the host.
    pub fn uses_kotlin(&self) -> bool {
        *(self.uses_kotlin).get_or_init(|| self.classes_mention("kotlin/"))
    }

    /// Whether its classes name any way to a data file.
    pub(crate) fn may_use_data(&self) -> bool {
        let ways = ["getDataFile", "getDataDirectory", "RobocodeFile"];
        *(self.may_use_data).get_or_init(|| ways.iter().any(|way| self.classes_mention(way)))
    }

    /// The value of a class's field, if that is a constant number. The class is named as `a/B`.
    pub(crate) fn constant(&self, class: &str, field: &str) -> Option<f64> {
        let class = ClassFile::parse(self.file(&format!("{class}.class"))?).ok()?;
        class.number_in(field)
    }

    pub(super) fn classes_mention(&self, text: &str) -> bool {
        let mention = Finder::new(text);
        let mut classes = self.files().filter(|(path, _)| path.ends_with(".class"));
        classes.any(|(_, class)| mention.find(class).is_some())
    }

    /// SHA-256 over names and contents, so dates, order and compression do not count.
    pub fn hash(&self) -> [u8; 32] {
        *self.hash.get_or_init(|| hash_of(self.files()))
    }

    /// The same over only what decides how its robots play. A comment changes nothing.
    pub(crate) fn code_hash(&self) -> [u8; 32] {
        let code = |(name, bytes)| Some((name, playing_part(self, name, bytes)?));
        *(self.code_hash).get_or_init(|| hash_of(self.files().filter_map(code)))
    }
}

fn hash_of<'a>(files: impl Iterator<Item = (&'a str, impl AsRef<[u8]>)>) -> [u8; 32] {
    let mut digest = Sha256::new();
    for (name, bytes) in files {
        for part in [name.as_bytes(), bytes.as_ref()] {
            digest.update((part.len() as u64).to_be_bytes());
            digest.update(part);
        }
    }
    digest.finalize().into()
}

impl fmt::Debug for Package {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Package({} files)", self.files.len())
    }
}
