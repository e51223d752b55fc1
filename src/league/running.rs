//! Plays a league's fixtures, and stores each battle as it ends.

use super::error::LeagueError;
use super::fixtures::Fixture;
use super::stable::Stable;
use super::store::{PlayedBattle, Store};
use super::waiting::wait;
use crate::battle::Battle;
use crate::worker::Pool;

/// Threads can share it, one for each of the pool's workers.
pub struct Runner<'a> {
    store: &'a Store,
    pool: &'a Pool,
    stable: Stable,
}

impl<'a> Runner<'a> {
    pub fn new(store: &'a Store, pool: &'a Pool) -> Runner<'a> {
        let stable = Stable::new(store.clone());
        Runner {
            store,
            pool,
            stable,
        }
    }

    /// Returns once the battle is stored.
    pub fn play(&self, fixture: &Fixture) -> Result<(), LeagueError> {
        let settings = self.store.settings();
        let rules = settings.rules(fixture.division);
        let contestants = (fixture.entries.iter())
            .map(|entry| self.stable.contestant(&entry.jar, &entry.id))
            .collect::<Result<_, _>>()?;
        let mut battle = Battle::new(contestants, rules, fixture.seed);
        battle.work_limit = settings.work_limit;
        let played = PlayedBattle {
            result: self.pool.run(&battle, &mut ())?,
            division: fixture.division,
            entries: fixture.entries.iter().map(|entry| entry.number).collect(),
            rules: battle.rules,
            work_limit: battle.work_limit,
        };
        wait(self.store.record(&[played]))?;
        Ok(())
    }
}
