//! Plays the battles that the store lacks.
//!
//! Each battle's seed and data follow from its series and season alone, so the number of jobs and
//! the order in which battles end change no result.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;
use std::{mem, thread};

use jarena_rules::BattleResult;

use super::journal::JournalError;
use super::played::Played;
use super::series::Series;
use super::store::Store;
use crate::battle::BattleError;
use crate::battle::data::{LineupData, SharedData, Storage};
use crate::battle::data_growth::saved_bytes;
use crate::parallel::Jobs;
use crate::worker::Pool;

#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Battle(#[from] BattleError),
    #[error(transparent)]
    Journal(#[from] JournalError),
}

pub struct Player<'a> {
    pub store: Store,
    pool: &'a Pool,
    /// The battles that it has played, rather than found.
    pub played: usize,
    /// Whether the pool was closed before all that was wanted had been played.
    pub is_interrupted: bool,
}

/// A series, and how many of its seasons are wanted.
pub type Wanted<'a> = (&'a Series, u32);

impl<'a> Player<'a> {
    pub fn new(store: Store, pool: &'a Pool) -> Self {
        Player {
            store,
            pool,
            played: 0,
            is_interrupted: false,
        }
    }

    /// How many of these battles the store has.
    pub fn count_kept(&mut self, wanted: &[Wanted]) -> Result<usize, JournalError> {
        let count = |&(series, seasons): &Wanted| {
            self.store.open(series)?;
            Ok(self.store.battles(series, seasons).len())
        };
        wanted.iter().map(count).sum()
    }

    /// Afterwards the store has all these battles, unless the player was interrupted. Each new one
    /// is kept as soon as it ends, and then `on_battle` is called.
    pub fn play(
        &mut self,
        wanted: &[Wanted],
        mut on_battle: impl FnMut(&Player),
    ) -> Result<(), PlayError> {
        for &(series, seasons) in wanted {
            self.store.open(series)?;
            self.store.copy_to_file(series, seasons)?;
        }
        let mut agenda = Agenda::new(wanted);
        thread::scope(|scope| {
            let (jobs, mut running, mut last) = (Jobs::new(scope), 0, None);
            loop {
                while running < self.pool.jobs()
                    && !self.is_interrupted
                    && let Some((due, data)) = agenda.next(&self.store, last.take())
                {
                    if self.played + running == 0 {
                        self.store.prepare()?;
                    }
                    let (pool, series) = (self.pool, wanted[due.series].0);
                    let job = move || (play(pool, series, due.season, data), due);
                    jobs.start(job).map_err(BattleError::from)?;
                    running += 1;
                }
                if running == 0 {
                    return Ok(());
                }
                let panicked = || BattleError::Worker("its thread panicked".into());
                let (outcome, due) = jobs.wait(Duration::MAX).ok_or_else(panicked)?;
                running -= 1;
                if let Err(BattleError::Closed) = outcome {
                    self.is_interrupted = true;
                    continue;
                }
                self.keep(wanted[due.series].0, &due, outcome?)?;
                agenda.follow_up(&due, &self.store);
                last = Some(due.series);
                on_battle(self);
            }
        })
    }

    fn keep(
        &mut self,
        series: &Series,
        due: &Due,
        (result, data): (BattleResult, LineupData),
    ) -> Result<(), JournalError> {
        let mut played = Played::new(series, due.season, &result);
        played.data_before.clone_from(&due.data);
        played.saved_bytes = saved_bytes(&data, series.challenger());
        self.played += 1;
        self.store.add(series, played, &data, result.has_eviction())
    }
}

/// The result, and the data that the battle leaves.
fn play(
    pool: &Pool,
    series: &Series,
    season: u32,
    data: LineupData,
) -> Result<(BattleResult, LineupData), BattleError> {
    let (mut battle, data) = (series.battle(season), SharedData::new(data));
    battle.storage = Storage::Memory(data.clone());
    let result = pool.run(&battle, &mut ())?;
    Ok((result, mem::take(&mut *data.lock())))
}

/// A battle that is wanted, and whose data is known.
struct Due {
    /// Its place among the wanted series.
    series: usize,
    season: u32,
    /// The hash of the data that it starts from.
    data: Option<String>,
    /// Whether the data that it left is lost, so that it must be played even if it is kept.
    is_repeat: bool,
}

/// The battles that can start, the earliest season first.
struct Agenda<'a> {
    wanted: &'a [Wanted<'a>],
    /// Those of each series.
    opponents: Vec<Vec<String>>,
    due: BTreeMap<(u32, usize), Due>,
}

impl<'a> Agenda<'a> {
    fn new(wanted: &'a [Wanted<'a>]) -> Self {
        let mut agenda = Agenda {
            wanted,
            opponents: wanted
                .iter()
                .map(|(series, _)| series.opponents())
                .collect(),
            due: BTreeMap::new(),
        };
        let mut seen = HashSet::new();
        for (place, &(series, seasons)) in wanted.iter().enumerate() {
            if seen.insert((series.key(), seasons)) {
                (1..=series.chains.unwrap_or(1)).for_each(|first| agenda.add(place, first, None));
            }
        }
        agenda
    }

    fn add(&mut self, series: usize, season: u32, data: Option<String>) {
        if season <= self.wanted[series].1 {
            self.put(Due {
                series,
                season,
                data,
                is_repeat: false,
            });
        }
    }

    fn put(&mut self, due: Due) {
        self.due.insert((due.season, due.series), due);
    }

    /// The worker that is free has compiled the opponents of the `last` series, so it stays with
    /// them up to twice the earliest season. The running estimate then still has all lineups.
    fn take(&mut self, last: Option<usize>) -> Option<Due> {
        let (&first, _) = self.due.first_key_value()?;
        let mut near = self.due.range(..(2 * first.0, 0)).map(|(key, _)| *key);
        let same =
            last.and_then(|last| near.find(|key| self.opponents[key.1] == self.opponents[last]));
        self.due.remove(&same.unwrap_or(first))
    }

    /// The next battle to play, with its data.
    fn next(&mut self, store: &Store, last: Option<usize>) -> Option<(Due, LineupData)> {
        loop {
            let due = self.take(last)?;
            let series = self.wanted[due.series].0;
            if series.chains.is_none() {
                self.add(due.series, due.season + 1, None);
            }
            if !due.is_repeat && store.get(series, due.season, &due.data).is_some() {
                self.follow_up(&due, store);
            } else if let Some(data) = store.snapshot(&due.data) {
                return Some((due, data));
            } else {
                self.repeat_the_one_before(&due, store);
            }
        }
    }

    /// Adds the next battle of a kept battle's chain.
    fn follow_up(&mut self, due: &Due, store: &Store) {
        let series = self.wanted[due.series].0;
        if let (Some(chains), Some(kept)) =
            (series.chains, store.get(series, due.season, &due.data))
        {
            self.add(due.series, due.season + chains, kept.data_after.clone());
        }
    }

    fn repeat_the_one_before(&mut self, due: &Due, store: &Store) {
        let series = self.wanted[due.series].0;
        let season = due.season - series.chains.expect("only a chain has data");
        let before = store.battles(series, season).pop();
        self.put(Due {
            series: due.series,
            season,
            data: before.and_then(|played| played.data_before.clone()),
            is_repeat: true,
        });
    }
}
