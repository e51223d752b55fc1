//! The tokens that `jarena login` has saved, one for each server.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::atomic_file::AtomicFile;
use crate::bad_input::BadInput;
use crate::formats::decode;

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
        let text = decode(&bytes);
        // The parser's own message could quote a token.
        let damaged = |cause: serde_json::Error| {
            let (path, line) = (path.display(), cause.line());
            BadInput(format!(
                "{path} is damaged at line {line}; mend it, or delete it and log in again"
            ))
        };
        match serde_json::from_str(&text).map_err(damaged)? {
            Versioned { version: VERSION } => Ok(serde_json::from_str(&text).map_err(damaged)?),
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
            let text = serde_json::to_string_pretty(self)? + "\n";
            AtomicFile::secret_in(folder)?.persist(path, text.as_bytes())
        };
        write().map_err(BadInput::cannot("write", path))
    }
}
