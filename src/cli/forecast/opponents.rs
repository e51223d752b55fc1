//! Finds the robots that a table names: in the folders, in its league, or by a participants list.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::rankings;
use crate::atomic_file;
use crate::bad_input::BadInput;
use crate::battle::Lineup;
use crate::cli::measuring::warn;
use crate::cli::output::{self, printable};
use crate::cli::status::Status;
use crate::formats::participants::{self, Participant};
use crate::jar::{Contestant, contestant_in};
use crate::league::download::download;
use crate::league::store::{JarHash, Store};
use crate::league::wait;

#[derive(Serialize)]
pub struct Skipped {
    pub id: String,
    pub cause: String,
}

/// A participants list, and the folder for its jars.
pub struct Downloads {
    participants: HashMap<String, Participant>,
    folder: PathBuf,
}

impl Downloads {
    pub fn new(list: &str, folder: &Path) -> anyhow::Result<Downloads> {
        let (mut participants, mut bad) = (HashMap::new(), Vec::new());
        for (line, entry) in participants::read(&rankings::read(list)?) {
            match entry {
                Ok(entry) => drop(participants.insert(entry.id.clone(), entry)),
                Err(problem) => bad.push(format!("{list}: line {line}: {problem}")),
            }
        }
        if participants.is_empty() {
            let empty = || format!("{list} lists no participant");
            return Err(BadInput(bad.into_iter().next().unwrap_or_else(empty)).into());
        }
        bad.iter().for_each(|line| warn(line));
        std::fs::create_dir_all(folder).map_err(BadInput::cannot("make", folder))?;
        let folder = folder.to_owned();
        Ok(Downloads {
            participants,
            folder,
        })
    }
}

pub struct Opponents<'a> {
    pub lineup: &'a mut Lineup,
    pub league: Option<&'a (Store, HashMap<String, JarHash>)>,
    pub downloads: Option<Downloads>,
}

impl Opponents<'_> {
    /// Whether there is any place to look for it.
    pub fn may_have(&mut self, id: &str) -> anyhow::Result<bool> {
        Ok(self.league.is_some_and(|(_, jars)| jars.contains_key(id))
            || (self.downloads.as_ref()).is_some_and(|own| own.participants.contains_key(id))
            || self.lineup.has(id)?)
    }

    /// The robot, or why it cannot play. A fault of this machine is an error.
    pub fn find(&mut self, id: &str) -> anyhow::Result<Result<Contestant, String>> {
        let listed = (self.downloads.as_ref())
            .and_then(|own| Some((own.participants.get(id)?, &own.folder)));
        let found = if let Some((store, jars)) = self.league
            && let Some(jar) = jars.get(id)
        {
            let jar = wait(store.jar(jar))?;
            contestant_in(&jar, id).map_err(anyhow::Error::from)
        } else if let Some((participant, folder)) = listed
            && !self.lineup.has(id)?
        {
            let path = folder.join(participant.file_name());
            match fetch_jar(participant, &path) {
                Ok((jar, contestant)) => {
                    atomic_file::write(&path, &jar).map_err(BadInput::cannot("write", &path))?;
                    Ok(contestant)
                }
                Err(error) => Err(error),
            }
        } else {
            self.lineup.named(id).map_err(anyhow::Error::from)
        };
        match found {
            Err(error) if Status::of(&error) == Status::Fault => Err(error),
            found => Ok(found.map_err(|error| format!("{error:#}"))),
        }
    }
}

fn fetch_jar(participant: &Participant, path: &Path) -> anyhow::Result<(Vec<u8>, Contestant)> {
    if path.exists() {
        return Err(BadInput(format!("{} does not hold it", path.display())).into());
    }
    output::diagnose(&format!("Downloading {}", printable(&participant.id)));
    let jar = download(participant)?;
    let contestant = contestant_in(&jar, &participant.id)?;
    Ok((jar, contestant))
}
