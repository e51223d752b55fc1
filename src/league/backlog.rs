//! The order in which a run starts its fixtures.

use std::collections::{HashMap, VecDeque};

use super::fixtures::Fixture;

/// How many waiting fixtures may be passed over.
const LOOK_AHEAD: usize = 4096;

/// The fixtures that have not started, in the order of their plan.
pub struct Backlog<'a> {
    waiting: VecDeque<&'a Fixture>,
    workers: usize,
}

impl<'a> Backlog<'a> {
    pub fn new(plan: &'a [Fixture], workers: usize) -> Backlog<'a> {
        let waiting = plan.iter().collect();
        Backlog { waiting, workers }
    }

    /// A plan has one robot's battles in a row, so a slow robot would soon hold every worker. A
    /// fixture waits while one of its jars holds half of them, unless that is so for all.
    pub fn next<'b>(&mut self, running: impl Iterator<Item = &'b Fixture>) -> Option<&'a Fixture> {
        let mut held = HashMap::<&str, usize>::new();
        for entry in running.flat_map(|fixture| &fixture.entries) {
            *held.entry(&entry.jar).or_default() += 1;
        }
        held.retain(|_, workers| 2 * (*workers + 1) > self.workers);
        let fits =
            |fixture: &&Fixture| (fixture.entries.iter()).all(|e| !held.contains_key(&*e.jar));
        let place = self.waiting.iter().take(LOOK_AHEAD).position(fits);
        self.waiting.remove(place.unwrap_or(0))
    }

    /// Drops the fixtures of an entry, and gives their number.
    pub fn drop_entry(&mut self, number: i64) -> usize {
        let before = self.waiting.len();
        (self.waiting).retain(|fixture| fixture.entries.iter().all(|one| one.number != number));
        before - self.waiting.len()
    }
}
