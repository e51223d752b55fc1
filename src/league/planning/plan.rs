//! The fixtures of a league's own run, and the order in which it starts them.
//!
//! Only a window of fixtures is planned at a time. Workers finish out of order, so a killed run
//! leaves gaps. A duel's planner finds them by their seeds. But a melee's line-up depends on all
//! the melees before it, so planned melees are noted in the store, and the next run takes them up.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};

use sqlx::AnyConnection;

use super::BattleCount;
use super::planner::{Fixture, Planner, stored_among};
use super::schedule::BAND;
use crate::jar::Division;
use crate::league::store::planned_melees::{self, PlannedBattle};
use crate::league::store::{Entry, Store, StoreError};
use crate::worker::Queue;

/// The most fixtures that wait to be started.
pub(super) const WINDOW: usize = 4096;
/// How many fixtures are planned at a time.
const STEP: usize = 256;

/// What it takes to give every pairing of active entries its battles.
pub struct Plan<'a> {
    store: &'a Store,
    /// Those of the divisions that have more to plan. The first is at work.
    planners: VecDeque<Planner>,
    waiting: Queue<Fixture>,
    workers: usize,
}

impl<'a> Plan<'a> {
    /// Plans for `target` battles in each pairing, but leaves the `postponed` fixtures out. Those
    /// that are no longer needed are removed from that list.
    pub async fn load(
        store: &'a Store,
        target: u32,
        workers: usize,
        postponed: &mut Vec<Fixture>,
    ) -> Result<Plan<'a>, StoreError> {
        let (mut planners, mut needed) = (VecDeque::new(), Vec::new());
        // There is room for each worker to take an opponent of its own through a band, twice over.
        let mut waiting = Queue::new(2 * BAND * workers);
        for &division in &store.settings().divisions {
            let (planner, mut unplayed) =
                (store.retry(|| load(store, division, target, postponed))).await?;
            let is_postponed = |one: &mut Fixture| postponed.iter().any(|p| p.seed == one.seed);
            needed.extend(unplayed.extract_if(.., is_postponed));
            unplayed
                .into_iter()
                .for_each(|one| waiting.push(one, Vec::new()));
            planners.extend((!planner.is_complete()).then_some(planner));
        }
        *postponed = needed;
        Ok(Plan {
            store,
            planners,
            waiting,
            workers,
        })
    }

    /// How many fixtures are yet to be started.
    pub fn remaining(&self) -> BattleCount {
        let waiting = BattleCount::exactly(self.waiting.len() as u64);
        (self.planners.iter().map(Planner::remaining)).fold(waiting, BattleCount::plus)
    }

    /// The fixture to start beside the `running` ones, or nothing if all have been started.
    ///
    /// A planner gives one robot's battles in a row, so a slow robot would soon hold every worker.
    /// A fixture therefore waits while one of its jars holds half of them, unless that is so for
    /// every fixture in the window.
    ///
    /// Of the next few, the earliest division's least played pairings go first. Among them it is
    /// the fixture with the most robots that the free worker has `compiled`, and then the one whose
    /// jars are least at play, since other workers have compiled those.
    pub async fn next(
        &mut self,
        running: impl Iterator<Item = &Fixture>,
        compiled: impl Fn(&Entry) -> usize,
    ) -> Result<Option<Fixture>, StoreError> {
        let mut playing = HashMap::<_, usize>::new();
        for entry in running.flat_map(|fixture| &fixture.entries) {
            *playing.entry(&entry.jar).or_default() += 1;
        }
        let held = |entry: &Entry| playing.get(&entry.jar).copied().unwrap_or(0);
        let most_held = (self.workers / 2).max(1);
        let fits = |fixture: &Fixture| fixture.entries.iter().all(|one| held(one) < most_held);
        while self.waiting.len() + STEP <= WINDOW
            && !self.planners.is_empty()
            && self.waiting.is_short_of(fits)
        {
            self.plan_more().await?;
        }
        let divisions = &self.store.settings().divisions;
        let mut known = HashMap::new();
        let mut preference = |fixture: &Fixture| {
            let entries = || fixture.entries.iter().map(|one| &**one);
            let own = |one: &Entry| *known.entry(one.number).or_insert_with(|| compiled(one));
            let shared: usize = entries().map(held).sum();
            let own: usize = entries().map(own).sum();
            let division = divisions.iter().position(|&one| one == fixture.division);
            (Reverse((division, fixture.meeting)), own, Reverse(shared))
        };
        let fitting = self.waiting.take_among(fits, &mut preference);
        let chosen = fitting.or_else(|| self.waiting.take(preference));
        Ok(chosen.map(|(fixture, _)| fixture))
    }

    /// Notes that a fixture's battle is in the store.
    pub fn note_stored(&mut self, fixture: &Fixture) {
        if let Some(planner) = self.planners.front_mut() {
            planner.forget(fixture.seed);
        }
    }

    /// Drops the waiting fixtures of an entry that is no longer active, and gives their number. No
    /// more of its division are planned: that takes a new plan.
    pub fn drop_entry(&mut self, entry: &Entry) -> usize {
        self.planners.retain(|one| one.division() != entry.division);
        let before = self.waiting.len();
        (self.waiting).retain(|fixture| fixture.entries.iter().all(|e| e.number != entry.number));
        before - self.waiting.len()
    }

    async fn plan_more(&mut self) -> Result<(), StoreError> {
        let Some(planner) = self.planners.pop_front() else {
            return Ok(());
        };
        let attempt = || async {
            let mut planner = planner.clone();
            let mut connection = self.store.pool().acquire().await?;
            let fixtures = planner.next(&mut connection, STEP).await?;
            drop(connection);
            if planner.division() == Division::Melee {
                note_melees(self.store, &fixtures).await?;
            }
            Ok((planner, fixtures))
        };
        let (planner, fixtures) = self.store.retry(attempt).await?;
        (fixtures.into_iter()).for_each(|one| self.waiting.push(one, Vec::new()));
        if !planner.is_complete() {
            self.planners.push_front(planner);
        }
        Ok(())
    }
}

/// A division's planner, and the fixtures that were planned before it and are still needed.
async fn load(
    store: &Store,
    division: Division,
    target: u32,
    postponed: &[Fixture],
) -> Result<(Planner, Vec<Fixture>), StoreError> {
    let mut change = store.change().await?;
    let mut planner = Planner::load(&mut change, store.settings().seed, division, target).await?;
    let earlier = match division {
        Division::Melee => planned_melees::all(&mut change).await?,
        _ => postponed.iter().map(noted).collect(),
    };
    let unplayed = still_needed(&mut change, &planner, &earlier).await?;
    for fixture in &unplayed {
        planner.count_planned(&fixture.entry_numbers(), fixture.seed);
    }
    if division == Division::Melee && unplayed.len() < earlier.len() {
        planned_melees::clear(&mut change).await?;
        planned_melees::add(&mut change, unplayed.iter().map(noted)).await?;
        change.commit().await?;
    } else {
        change.rollback().await?;
    }
    Ok((planner, unplayed))
}

/// Those that are not stored, and to which the planner gives the same seed. A melee's seed changes
/// with the division's entries and with the target.
async fn still_needed(
    connection: &mut AnyConnection,
    planner: &Planner,
    earlier: &[PlannedBattle],
) -> Result<Vec<Fixture>, StoreError> {
    let current = earlier.iter().filter_map(|planned| {
        let fixture = planner.fixture_of(&planned.entries, planned.meeting)?;
        (fixture.seed == planned.seed).then_some(fixture)
    });
    let current: Vec<_> = current.collect();
    let stored = stored_among(connection, &current).await?;
    let fixtures = current.into_iter().zip(stored);
    Ok((fixtures.filter_map(|(fixture, stored)| stored.is_none().then_some(fixture))).collect())
}

async fn note_melees(store: &Store, fixtures: &[Fixture]) -> Result<(), StoreError> {
    let mut change = store.change().await?;
    planned_melees::add(&mut change, fixtures.iter().map(noted)).await?;
    Ok(change.commit().await?)
}

fn noted(fixture: &Fixture) -> PlannedBattle {
    PlannedBattle {
        entries: fixture.entry_numbers(),
        meeting: fixture.meeting,
        seed: fixture.seed,
    }
}
