//! A results file: a header, and then a line of JSON for each battle.
//!
//! It is only ever appended to, under a lock, so several runs can share it.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use jarena_rules::RULES_VERSION;
use serde::Deserialize;

use super::played::Played;
use super::series::Series;
use crate::battle::SANDBOX_VERSION;

const VERSION: u32 = 1;
const HEADER: &[u8] = b"{\"jarena_challenge_results\":1}\n";

#[derive(Deserialize)]
struct Header {
    jarena_challenge_results: u32,
}

#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    #[error("cannot keep results in {}: {cause}", path.display())]
    Unusable { path: PathBuf, cause: io::Error },
    #[error("{} holds something other than a challenge's results", .0.display())]
    Foreign(PathBuf),
    #[error("{} has format version {version}, and this jarena reads version {VERSION}", path.display())]
    Version { path: PathBuf, version: u32 },
}

impl JournalError {
    /// For `map_err`.
    pub(super) fn unusable(path: &Path) -> impl FnOnce(io::Error) -> JournalError {
        let path = path.to_owned();
        |cause| JournalError::Unusable { path, cause }
    }
}

/// The battles that were played under these versions of the rules and the sandbox.
pub struct Journal {
    path: PathBuf,
    /// By key and season, with one for each state of the data that the season has started from.
    played: HashMap<String, BTreeMap<u32, Vec<Played>>>,
    /// The numbers of lines that make no sense, other than by being cut short.
    pub damaged: Vec<usize>,
}

impl Journal {
    /// A missing file is an empty journal, and is not created. Battles that other limits than these
    /// have decided are left out.
    pub fn read(path: &Path, limits: &str) -> Result<Journal, JournalError> {
        let mut journal = Journal {
            path: path.to_owned(),
            played: HashMap::new(),
            damaged: Vec::new(),
        };
        let bytes = match read_between_appends(path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
            bytes => bytes.map_err(JournalError::unusable(path))?,
        };
        if HEADER.starts_with(&bytes) {
            return Ok(journal);
        }
        let mut lines = bytes.split(|&byte| byte == b'\n');
        let header = serde_json::from_slice::<Header>(lines.next().unwrap_or_default());
        match header.map(|header| header.jarena_challenge_results) {
            Ok(VERSION) => {}
            Ok(version) => {
                return Err(JournalError::Version {
                    path: journal.path,
                    version,
                });
            }
            Err(_) => return Err(JournalError::Foreign(journal.path)),
        }
        for (number, line) in (2..).zip(lines) {
            match serde_json::from_slice::<Played>(line) {
                Ok(played) if played.limits.as_ref().is_some_and(|own| own != limits) => {}
                Ok(played) => journal.remember(played),
                Err(error) if error.is_eof() => {}
                Err(_) => journal.damaged.push(number),
            }
        }
        Ok(journal)
    }

    /// That season's battle, if it has been played from the data with this hash.
    pub fn get(&self, series: &Series, season: u32, data: &Option<String>) -> Option<&Played> {
        let versions = self.of(series).filter_map(|seasons| seasons.get(&season));
        (versions.flatten()).find(|played| {
            played.data_before == *data && played.opponents.len() == series.opponent_count()
        })
    }

    /// 0 if it has none.
    pub fn last_season(&self, series: &Series) -> u32 {
        let lasts = self.of(series).filter_map(|all| all.keys().next_back());
        lasts.copied().max().unwrap_or(0)
    }

    pub fn has_first_release(&self, series: &Series) -> bool {
        self.played.contains_key(series.files_key())
    }

    /// Creates the file if need be. The battles are on the disk when this returns.
    pub fn add(&mut self, battles: impl IntoIterator<Item = Played>) -> Result<(), JournalError> {
        let battles: Vec<_> = battles.into_iter().collect();
        let line = |played| Ok(serde_json::to_string(played)? + "\n");
        let lines: io::Result<String> = battles.iter().map(line).collect();
        (lines.and_then(|lines| self.append(lines.as_bytes())))
            .map_err(JournalError::unusable(&self.path))?;
        battles.into_iter().for_each(|played| self.remember(played));
        Ok(())
    }

    /// Drops from memory what it has of the same battle, and returns the season's other versions.
    pub fn forget(&mut self, played: &Played) -> &mut Vec<Played> {
        let key = played.key.as_ref().unwrap_or(&played.series);
        let seasons = self.played.entry(key.clone()).or_default();
        let versions = seasons.entry(played.season).or_default();
        versions.retain(|other| other.data_before != played.data_before);
        versions
    }

    /// The first release did not note what robots saved, so its battles are of no use to a chain.
    fn of(&self, series: &Series) -> impl Iterator<Item = &BTreeMap<u32, Vec<Played>>> + use<'_> {
        let released = (self.played.get(series.files_key())).filter(|_| series.chains.is_none());
        released.into_iter().chain(self.played.get(series.key()))
    }

    /// A battle that is played again for its data is the one that later seasons follow.
    fn remember(&mut self, played: Played) {
        let is_this_sandbox = played
            .sandbox_version
            .is_none_or(|own| own == SANDBOX_VERSION);
        if played.rules_version == RULES_VERSION && is_this_sandbox {
            self.forget(&played).push(played);
        }
    }

    /// First ends whatever a killed run left unfinished: the header, or a line.
    fn append(&self, lines: &[u8]) -> io::Result<()> {
        let mut file = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(&self.path)?;
        file.lock()?;
        let ending = match HEADER.get(file.metadata()?.len() as usize..) {
            Some(rest_of_header) => rest_of_header,
            None => {
                let mut last = [0];
                file.seek(SeekFrom::End(-1))?;
                file.read_exact(&mut last)?;
                if last == *b"\n" { &[][..] } else { b"\n" }
            }
        };
        file.write_all(&[ending, lines].concat())?;
        file.sync_data()
    }
}

/// On Windows, a read fails while another run holds the file's lock.
fn read_between_appends(path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.lock_shared()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
