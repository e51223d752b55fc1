//! Where battles are kept: in the user's cache, with a file for each challenger, and in the results
//! file of a challenge.

use std::collections::{HashMap, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use super::journal::{Journal, JournalError};
use super::played::Played;
use super::series::Series;
use super::snapshots;
use crate::battle::data::LineupData;
use crate::toolchain::prune;

/// Beyond this, the results that were added to longest ago are dropped. So are the oldest snapshots.
const MAX_BYTES: u64 = 256 << 20;
const SNAPSHOTS: &str = "data";

/// What a results file is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ResultsFile {
    /// It takes the place of the cache.
    Alone,
    /// It gets a copy of each battle that is used.
    Copy,
    /// Its battles count, and it is left as it is.
    Source,
}

pub struct Store {
    folder: PathBuf,
    /// Describes the limits on robots' time and memory.
    limits: String,
    /// The cache's files that have been opened, by name.
    cached: HashMap<String, Journal>,
    file: Option<(Journal, ResultsFile)>,
}

impl Store {
    /// A battle in which a robot was sent off counts only under the same `limits`.
    pub fn new(folder: PathBuf, limits: String) -> Store {
        Store {
            folder,
            limits,
            cached: HashMap::new(),
            file: None,
        }
    }

    /// Returns the numbers of the file's damaged lines.
    pub fn use_file(&mut self, path: &Path, role: ResultsFile) -> Result<Vec<usize>, JournalError> {
        let journal = Journal::read(path, &self.limits)?;
        Ok(self.file.insert((journal, role)).0.damaged.clone())
    }

    /// Whether the results file has battles of this series from the first release, which dropped
    /// robots' data.
    pub fn was_begun_without_data(&self, series: &Series) -> bool {
        (self.file.iter()).any(|(journal, _)| journal.has_first_release(series))
    }

    /// In order of their seasons, up to the last one given. In a chain, each has started from the
    /// data that the one before it left.
    pub fn battles(&self, series: &Series, last: u32) -> Vec<&Played> {
        let known = self.journals(series).map(|one| one.last_season(series));
        let seasons = 1..=last.min(known.max().unwrap_or(0));
        let Some(chains) = series.chains else {
            return Vec::from_iter(seasons.filter_map(|season| self.get(series, season, &None)));
        };
        // The data with which each chain goes on, unless it has broken off.
        let mut ends = VecDeque::from(vec![Some(&None); chains as usize]);
        let next = |season| {
            let played = (ends.pop_front()?).and_then(|data| self.get(series, season, data));
            ends.push_back(played.map(|played| &played.data_after));
            played
        };
        seasons.filter_map(next).collect()
    }

    /// That season's battle, if it has been played from the data with this hash.
    pub(super) fn get(
        &self,
        series: &Series,
        season: u32,
        data: &Option<String>,
    ) -> Option<&Played> {
        (self.journals(series)).find_map(|journal| journal.get(series, season, data))
    }

    fn journals(&self, series: &Series) -> impl Iterator<Item = &Journal> + use<'_> {
        let file = self.file.iter().map(|(journal, _)| journal);
        file.chain(self.cached.get(&series.file_name))
    }

    /// Reads the cache's battles of this series' challenger.
    pub fn open(&mut self, series: &Series) -> Result<(), JournalError> {
        let is_alone = matches!(self.file, Some((_, ResultsFile::Alone)));
        if is_alone || self.cached.contains_key(&series.file_name) {
            return Ok(());
        }
        let path = self.folder.join(&series.file_name);
        let journal = match Journal::read(&path, &self.limits) {
            // As everywhere in the cache, what is damaged is made again.
            Err(JournalError::Foreign(_)) => {
                fs::remove_file(&path).map_err(JournalError::unusable(&path))?;
                Journal::read(&path, &self.limits)
            }
            journal => journal,
        };
        self.cached.insert(series.file_name.clone(), journal?);
        Ok(())
    }

    /// Makes the places for new battles, so that a bad path is known before any is played.
    pub(super) fn prepare(&mut self) -> Result<(), JournalError> {
        if !self.cached.is_empty() {
            fs::create_dir_all(&self.folder).map_err(JournalError::unusable(&self.folder))?;
        }
        self.written_file().map_or(Ok(()), |file| file.add([]))
    }

    /// Keeps a battle with the data that it left.
    pub(super) fn add(
        &mut self,
        series: &Series,
        mut played: Played,
        data: &LineupData,
        has_eviction: bool,
    ) -> Result<(), JournalError> {
        let snapshots = self.folder.join(SNAPSHOTS);
        played.data_after =
            snapshots::write(&snapshots, data).map_err(JournalError::unusable(&snapshots))?;
        played.limits = has_eviction.then(|| self.limits.clone());
        if let Some(cached) = self.cached.get_mut(&series.file_name) {
            cached.add([played.clone()])?;
        }
        match &mut self.file {
            // Its own copy would hide a battle that was played again for its data.
            Some((source, ResultsFile::Source)) => _ = source.forget(&played),
            Some((file, _)) => file.add([played])?,
            None => {}
        }
        Ok(())
    }

    /// Gives the results file those of these battles that only the cache has.
    pub(super) fn copy_to_file(&mut self, series: &Series, last: u32) -> Result<(), JournalError> {
        let Some((file, ResultsFile::Copy)) = &self.file else {
            return Ok(());
        };
        let mut battles = self.battles(series, last);
        battles.retain(|one| file.get(series, one.season, &one.data_before).is_none());
        let battles: Vec<_> = battles.into_iter().cloned().collect();
        let file = self.written_file().filter(|_| !battles.is_empty());
        file.map_or(Ok(()), |file| file.add(battles))
    }

    fn written_file(&mut self) -> Option<&mut Journal> {
        let (journal, role) = self.file.as_mut()?;
        (*role != ResultsFile::Source).then_some(journal)
    }

    pub(super) fn snapshot(&self, hash: &Option<String>) -> Option<LineupData> {
        snapshots::read(&self.folder.join(SNAPSHOTS), hash)
    }

    /// Keeps the cache within its size.
    pub fn prune(&self) {
        prune(&self.folder, MAX_BYTES);
        prune(&self.folder.join(SNAPSHOTS), MAX_BYTES);
    }
}
