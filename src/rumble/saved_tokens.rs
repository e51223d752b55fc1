//! The tokens that `jarena login` has saved, one for each server.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::bad_input::BadInput;

const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Serialize, Deserialize)]
pub struct SavedTokens {
    version: u32,
    /// By the server's address.
    pub tokens: BTreeMap<String, String>,
}

pub fn path() -> Result<PathBuf, BadInput> {
    let missing = || BadInput("cannot find your configuration folder; set HOME".to_owned());
    Ok((dirs::config_dir().ok_or_else(missing)?).join("jarena/tokens.json"))
}

impl SavedTokens {
    pub fn read(path: &Path) -> anyhow::Result<SavedTokens> {
        let bytes = match fs::read(path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                let (version, tokens) = (VERSION, BTreeMap::new());
                return Ok(SavedTokens { version, tokens });
            }
            read => read.map_err(BadInput::cannot("read", path))?,
        };
        // Some editors begin a text with a byte order mark.
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        // The parser's own message could quote a token.
        let damaged = |cause: serde_json::Error| {
            let (path, line) = (path.display(), cause.line());
            BadInput(format!(
                "{path} is damaged at line {line}; mend it, or delete it and log in again"
            ))
        };
        match serde_json::from_slice(bytes).map_err(damaged)? {
            Versioned { version: VERSION } => Ok(serde_json::from_slice(bytes).map_err(damaged)?),
            Versioned { version } => Err(BadInput(format!(
                "{} has version {version}, and this jarena reads version {VERSION}",
                path.display()
            ))
            .into()),
        }
    }

    pub fn write(&self, path: &Path) -> anyhow::Result<()> {
        let folder = path.parent().expect("the file is in a folder");
        let write = || -> io::Result<()> {
            fs::create_dir_all(folder)?;
            // A temporary file has mode 0600 from the start.
            let mut file = NamedTempFile::new_in(folder)?;
            writeln!(file, "{}", serde_json::to_string_pretty(self)?)?;
            file.as_file().sync_all()?;
            file.persist(path)?;
            Ok(())
        };
        write().map_err(BadInput::cannot("write", path))
    }
}
