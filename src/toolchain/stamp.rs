//! Notices that a file has been deleted, replaced or written to, without reading it.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;
use std::{fmt, fs};

use super::{Result, ToolchainError};

/// A file's size and time of change, if it exists. Some file systems do not keep inode numbers.
type State = Option<(u64, u128)>;

#[derive(Clone, Debug)]
pub struct Stamp {
    path: PathBuf,
    state: State,
}

impl Stamp {
    pub fn of(path: PathBuf) -> Stamp {
        let state = state_of(&path);
        Stamp { path, state }
    }

    pub fn check(&self) -> Result<()> {
        if state_of(&self.path) != self.state {
            let path = self.path.clone();
            return Err(ToolchainError::Changed { path });
        }
        Ok(())
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (size, time) = self.state.unwrap_or_default();
        write!(out, "{size}@{time};")
    }
}

fn state_of(path: &Path) -> State {
    let file = fs::metadata(path).ok()?;
    let time = file.modified().ok()?.duration_since(UNIX_EPOCH);
    Some((file.len(), time.unwrap_or_default().as_nanos()))
}
