//! A file that is replaced whole, or not at all.

use std::path::{self, Path, PathBuf};
use std::{fs, io};

use crate::atomic_file;
use crate::bad_input::BadInput;

pub struct Destination(PathBuf);

impl Destination {
    /// Finds out whether the file can be written, before work is spent on its content.
    pub fn new(path: &Path) -> anyhow::Result<Self> {
        let check = || {
            let target = Destination(fs::canonicalize(path).or_else(|_| path::absolute(path))?);
            if path.is_dir() || path.to_string_lossy().ends_with(path::is_separator) {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            if !target.is_stream() {
                tempfile::tempfile_in(target.folder())?;
            }
            Ok(target)
        };
        check().map_err(BadInput::cannot("write", path))
    }

    pub fn is(&self, other: &Path) -> bool {
        fs::canonicalize(other).is_ok_and(|other| other == self.0)
    }

    pub fn write(&self, content: &[u8]) -> anyhow::Result<()> {
        let written = match self.is_stream() {
            true => fs::write(&self.0, content),
            false => atomic_file::write(&self.0, content),
        };
        written.map_err(BadInput::cannot("write", &self.0))
    }

    /// A pipe or a device is written to, never replaced.
    fn is_stream(&self) -> bool {
        self.0.exists() && !self.0.is_file()
    }

    fn folder(&self) -> &Path {
        self.0.parent().unwrap_or(&self.0)
    }
}
