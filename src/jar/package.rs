//! The files that a robot's class loader sees.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;

use memchr::memmem::Finder;
use sha2::{Digest, Sha256};

/// The unpacked files of one jar or class tree, by their relative paths with `/` between parts.
pub struct Package {
    files: BTreeMap<String, Vec<u8>>,
    hash: OnceLock<[u8; 32]>,
    uses_kotlin: OnceLock<bool>,
}

impl Package {
    pub fn new(files: BTreeMap<String, Vec<u8>>) -> Package {
        Package {
            files,
            hash: OnceLock::new(),
            uses_kotlin: OnceLock::new(),
        }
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
        *self.uses_kotlin.get_or_init(|| {
            let mention = Finder::new("kotlin/");
            let mut classes = self.files().filter(|(path, _)| path.ends_with(".class"));
            classes.any(|(_, class)| mention.find(class).is_some())
        })
    }

    /// SHA-256 over names and contents, so dates, order and compression do not count.
    pub fn hash(&self) -> [u8; 32] {
        *self.hash.get_or_init(|| {
            let mut digest = Sha256::new();
            for part in self
                .files()
                .flat_map(|(name, bytes)| [name.as_bytes(), bytes])
            {
                digest.update((part.len() as u64).to_be_bytes());
                digest.update(part);
            }
            digest.finalize().into()
        })
    }
}

impl fmt::Debug for Package {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Package({} files)", self.files.len())
    }
}
