//! Which battle of a line-up is next, for a league's run and for a rumble's queue.
//!
//! A line-up's battles are numbered from 0 as its meetings, and a meeting's number gives its seed.
//! The next meeting is the count of battles so far. If that one is taken, an earlier one is missing
//! (a run was killed, or a battle was withdrawn), and that is played instead. So planning reads
//! only the counts and an index, never a stored battle.

use std::collections::{HashMap, HashSet};
use std::mem;
use std::panic::resume_unwind;
use std::sync::Arc;

use sqlx::AnyConnection;
use tokio::task::spawn_blocking;

use super::schedule::{BattleCount, Meeting, Schedule};
use crate::battle::{Format, derive_seed};
use crate::jar::Division;
use crate::league::store::recording::{last_battle, stored_numbers};
use crate::league::store::{
    BattleNumber, Entry, EntryNumber, Seed, StoreError, battle_counts, entries,
};

/// How many earlier meetings one query looks at, in search of a missing one.
const SEARCH_STEP: usize = 64;

/// A battle that is yet to be played.
#[derive(Clone, Debug)]
pub struct Fixture {
    pub division: Division,
    /// In the order in which they enter the battle.
    pub entries: Vec<Arc<Entry>>,
    /// Which of these robots' battles it is.
    pub meeting: u32,
    pub seed: Seed,
}

impl Fixture {
    pub fn entry_numbers(&self) -> Vec<EntryNumber> {
        self.entries.iter().map(|entry| entry.number).collect()
    }
}

/// Gives the fixtures of one division, until each pairing of its active entries has enough battles.
#[derive(Clone)]
pub struct Planner {
    division: Division,
    /// How many battles each pairing is to have.
    target: u32,
    base_seed: i64,
    /// Sorted by id, so that the order in which they entered changes nothing.
    robots: Vec<Arc<Entry>>,
    /// Each robot's index, by its entry's number.
    indexes: HashMap<EntryNumber, u32>,
    schedule: Schedule,
    /// The last stored battle that the schedule's counts include.
    last_counted: BattleNumber,
    /// The seeds of the battles that were planned before this planner was made.
    planned_before: HashSet<Seed>,
    /// The seeds of its own fixtures that may not be stored yet.
    handed_out: HashSet<Seed>,
    /// The missing meeting that was found last, for each line-up that had one.
    last_missing: HashMap<Vec<u32>, u32>,
}

impl Planner {
    /// Reads the division's entries and counts. The transaction must see them at one moment.
    pub async fn load(
        transaction: &mut AnyConnection,
        league_seed: i64,
        division: Division,
        target: u32,
    ) -> Result<Planner, StoreError> {
        let mut robots = entries::active_in(transaction, division).await?;
        robots.sort_by(|a, b| a.id.cmp(&b.id));
        let indexes: HashMap<_, _> = robots.iter().map(|one| one.number).zip(0_u32..).collect();
        let counts = battle_counts(transaction, division).await?.into_iter();
        let counts = counts.filter_map(|((a, b), battles)| {
            Some(((*indexes.get(&a)?, *indexes.get(&b)?), battles))
        });
        let ids = robots.iter().map(|one| one.id.as_str());
        Ok(Planner {
            schedule: Schedule::new(robots.len(), Format::of(division).contestants, counts),
            base_seed: match division {
                Division::Melee => derive_seed(league_seed, ids, target.into()),
                _ => derive_seed(league_seed, [division.name()], 0),
            },
            robots: robots.into_iter().map(Arc::new).collect(),
            last_counted: last_battle(transaction).await?,
            planned_before: HashSet::new(),
            handed_out: HashSet::new(),
            last_missing: HashMap::new(),
            division,
            target,
            indexes,
        })
    }

    pub fn division(&self) -> Division {
        self.division
    }

    /// Counts a battle that was planned earlier and is not stored, so that it is not planned again.
    pub fn count_planned(&mut self, entries: &[EntryNumber], seed: Seed) {
        if self.planned_before.insert(seed) {
            let active = entries.iter().filter_map(|one| self.indexes.get(one));
            self.schedule.add(&active.copied().collect::<Vec<_>>());
        }
    }

    /// Forgets one of its own fixtures that is now stored, so that a long run's memory stays small.
    pub fn forget(&mut self, seed: Seed) {
        self.handed_out.remove(&seed);
    }

    pub fn is_complete(&self) -> bool {
        self.schedule.is_complete(self.target)
    }

    /// How many more fixtures it will give.
    pub fn remaining(&self) -> BattleCount {
        self.schedule.remaining(self.target)
    }

    /// Up to `most` fixtures, for the pairings with the fewest battles. After an error the planner
    /// has lost some, and must not be used again.
    pub async fn next(
        &mut self,
        connection: &mut AnyConnection,
        most: usize,
    ) -> Result<Vec<Fixture>, StoreError> {
        let meetings = self.next_meetings(most).await?;
        let due: Vec<_> = (meetings
            .iter()
            .map(|one| self.fixture(&one.robots, one.number)))
        .collect();
        let stored = stored_among(connection, &due).await?;
        let mut fixtures = Vec::new();
        for ((meeting, due), stored) in meetings.into_iter().zip(due).zip(stored) {
            let is_planned = self.is_planned(&due);
            let fixture = match stored {
                None if !is_planned => Some(due),
                // Another process follows the same plan, and has played this battle meanwhile.
                Some(number) if !is_planned && number > self.last_counted => None,
                _ => self.missing_before(connection, meeting).await?,
            };
            self.handed_out.extend(fixture.as_ref().map(|one| one.seed));
            fixtures.extend(fixture);
        }
        Ok(fixtures)
    }

    /// The fixture of these entries' meeting, unless one of them is not active in this division.
    pub fn fixture_of(&self, entries: &[EntryNumber], meeting: u32) -> Option<Fixture> {
        let indexes = entries.iter().map(|one| self.indexes.get(one).copied());
        let mut robots = indexes.collect::<Option<Vec<_>>>()?;
        robots.sort_unstable();
        Some(self.fixture(&robots, meeting))
    }

    /// Scheduling many melees of many robots takes too long for an async thread.
    async fn next_meetings(&mut self, most: usize) -> Result<Vec<Meeting>, StoreError> {
        let (mut schedule, target) = (mem::take(&mut self.schedule), self.target);
        match spawn_blocking(move || (schedule.next(most, target), schedule)).await {
            Ok((meetings, schedule)) => {
                self.schedule = schedule;
                Ok(meetings)
            }
            Err(failure) if failure.is_panic() => resume_unwind(failure.into_panic()),
            Err(_runtime_is_stopping) => Err(sqlx::Error::PoolClosed.into()),
        }
    }

    /// An earlier meeting of the same robots that is neither stored nor planned. The search goes
    /// down from the last one found, so filling a long gap takes linear time.
    async fn missing_before(
        &mut self,
        connection: &mut AnyConnection,
        Meeting { robots, number }: Meeting,
    ) -> Result<Option<Fixture>, StoreError> {
        let start = *self.last_missing.get(&robots).unwrap_or(&number);
        let mut earlier = (0..start).rev().chain((start..number).rev());
        loop {
            let step = earlier.by_ref().take(SEARCH_STEP);
            let candidates: Vec<_> = step.map(|number| self.fixture(&robots, number)).collect();
            if candidates.is_empty() {
                return Ok(None);
            }
            let stored = stored_among(connection, &candidates).await?;
            for (fixture, stored) in candidates.into_iter().zip(stored) {
                if stored.is_none() && !self.is_planned(&fixture) {
                    self.last_missing.insert(robots, fixture.meeting);
                    return Ok(Some(fixture));
                }
            }
        }
    }

    fn is_planned(&self, fixture: &Fixture) -> bool {
        self.planned_before.contains(&fixture.seed) || self.handed_out.contains(&fixture.seed)
    }

    /// `robots` are ascending indexes.
    fn fixture(&self, robots: &[u32], meeting: u32) -> Fixture {
        let entry = |&index: &u32| self.robots[index as usize].clone();
        let mut entries: Vec<_> = robots.iter().map(entry).collect();
        let ids = entries.iter().map(|one| one.id.as_str());
        let seed = Seed(derive_seed(self.base_seed, ids, meeting.into()));
        // No robot is always entered first.
        entries.rotate_left(meeting as usize % robots.len());
        Fixture {
            division: self.division,
            entries,
            meeting,
            seed,
        }
    }
}

/// For each fixture, the number under which its battle is stored, if it is.
pub(super) async fn stored_among(
    connection: &mut AnyConnection,
    fixtures: &[Fixture],
) -> Result<Vec<Option<BattleNumber>>, StoreError> {
    let lineups: Vec<_> = fixtures.iter().map(Fixture::entry_numbers).collect();
    let battles = (lineups.iter().zip(fixtures)).map(|(lineup, one)| (&lineup[..], one.seed));
    let battles: Vec<_> = battles.collect();
    stored_numbers(connection, &battles).await
}
