//! Plays a league's fixtures, and stores each battle as it ends.

use std::collections::HashSet;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::error::LeagueError;
use super::planning::{BattleCount, Fixture, Plan};
use super::store::{Entry, EntryNumber, EntryState, PlayedBattle, Store};
use super::wait;
use crate::battle::{Battle, BattleError, ContestantCache};
use crate::parallel::Jobs;
use crate::probation::blame::culprits;
use crate::probation::conduct::failures;
use crate::toolchain::Toolchain;
use crate::worker::{Pool, SlotGuard};

/// Plays a league's battles on this machine.
pub struct Runner<'a> {
    pub store: &'a Store,
    pub pool: &'a Pool,
    pub toolchain: &'a Toolchain,
    /// As many as the pool has.
    pub workers: usize,
    /// How long a battle may take before it is reported as slow.
    pub slow_after: Duration,
}

/// What a run reports, as it happens.
pub enum Event<'a> {
    /// So many battles are to be played. A run plans again after an entry has left.
    Planned(BattleCount),
    /// So many of the planned battles have ended, or are no longer needed.
    Advanced(usize),
    /// The battle is still being played.
    Slow(&'a Fixture),
    /// The battle went wrong through one of its entries, as this sentence says.
    EntryFailed(&'a Fixture, String),
    /// The battle could not be played, and no entry is to blame. It is left for the next run.
    Unplayed(&'a Fixture, LeagueError),
    Deactivated(&'a Entry),
}

#[derive(Default)]
pub struct Summary {
    pub played: usize,
    /// The battles that could not be played, and are left for the next run.
    pub left: Vec<Fixture>,
    /// The numbers of the entries that are no longer active.
    inactive: HashSet<EntryNumber>,
}

/// How a fixture ended, unless it was an error.
struct Ending {
    is_stored: bool,
    /// A sentence for each entry that failed.
    failures: Vec<String>,
    inactive: Vec<Entry>,
}

impl Runner<'_> {
    /// Plays until every pairing has `target` battles. An error from `report` ends the run.
    pub fn run<E: From<LeagueError>>(
        &self,
        target: u32,
        mut report: impl FnMut(Event) -> Result<(), E>,
    ) -> Result<Summary, E> {
        let (cache, mut summary) = (ContestantCache::default(), Summary::default());
        loop {
            let plan = wait(Plan::load(
                self.store,
                target,
                self.workers,
                &mut summary.left,
            ));
            let plan = plan.map_err(LeagueError::from)?;
            report(Event::Planned(plan.remaining()))?;
            if self.play_all(plan, &cache, &mut summary, &mut report)? {
                return Ok(summary);
            }
        }
    }

    /// Plays a plan, and gives whether that was all. A new plan is needed if an entry has left, or
    /// has killed a worker.
    fn play_all<E: From<LeagueError>>(
        &self,
        mut plan: Plan,
        cache: &ContestantCache,
        summary: &mut Summary,
        report: &mut impl FnMut(Event) -> Result<(), E>,
    ) -> Result<bool, E> {
        let mut is_finished = true;
        // Each with the time at which it is slow, until that is reported.
        let mut running: Vec<(Arc<Fixture>, Option<Instant>)> = Vec::new();
        thread::scope(|scope| {
            let jobs = Jobs::new(scope);
            loop {
                while running.len() < self.workers {
                    let worker = self.pool.free_worker();
                    let compiled = |entry: &Entry| {
                        let contestant = cache.kept(&entry.jar, &entry.id);
                        contestant.map_or(0, |one| worker.compiled_robots(&one))
                    };
                    let next = wait(plan.next(running.iter().map(|one| &*one.0), compiled));
                    let Some(fixture) = next.map_err(LeagueError::from)?.map(Arc::new) else {
                        break;
                    };
                    let own = fixture.clone();
                    let started =
                        jobs.start(move || (catch(|| self.play(&own, cache, worker)), own));
                    started.map_err(|cause| LeagueError::Battle(cause.into()))?;
                    running.push((fixture, Some(Instant::now() + self.slow_after)));
                }
                if running.is_empty() {
                    return Ok(is_finished);
                }
                let now = Instant::now();
                for (fixture, slow_at) in &mut running {
                    if slow_at.take_if(|time| *time <= now).is_some() {
                        report(Event::Slow(fixture))?;
                    }
                }
                let next = running.iter().filter_map(|one| one.1).min();
                let timeout = next.map_or(Duration::MAX, |time| time - now);
                let Some((outcome, fixture)) = jobs.wait(timeout) else {
                    continue;
                };
                running.retain(|one| !Arc::ptr_eq(&one.0, &fixture));
                report(Event::Advanced(1))?;
                match outcome {
                    Ok(ending) => {
                        is_finished &= ending.is_stored && ending.inactive.is_empty();
                        summary.take(&fixture, ending, &mut plan, report)?;
                    }
                    Err(error) => {
                        summary.left.push(Fixture::clone(&fixture));
                        report(Event::Unplayed(&fixture, error))?;
                    }
                }
            }
        })
    }

    /// Returns once the battle is stored, or else who has killed its worker.
    fn play(
        &self,
        fixture: &Fixture,
        cache: &ContestantCache,
        worker: SlotGuard,
    ) -> Result<Ending, LeagueError> {
        let settings = self.store.settings();
        let rules = settings.rules(fixture.division);
        let contestants = (fixture.entries.iter())
            .map(|entry| self.store.contestant(cache, &entry.jar, &entry.id))
            .collect::<Result<_, _>>()?;
        let mut battle = Battle::new(contestants, rules, fixture.seed.0);
        battle.work_limit = settings.work_limit;
        let result = match worker.run(&battle, &mut ()) {
            Err(death @ BattleError::WorkerDied(_)) => return self.blame(fixture, &battle, death),
            outcome => outcome?,
        };
        let played = PlayedBattle {
            result,
            division: fixture.division,
            entries: fixture.entry_numbers(),
            rules: battle.rules,
            work_limit: battle.work_limit,
        };
        let failures = failures(&played.result).into_iter();
        Ok(Ending {
            is_stored: true,
            failures: failures.map(|failure| failure.cause).collect(),
            inactive: wait(self.store.record_own(&played))?,
        })
    }

    fn blame(
        &self,
        fixture: &Fixture,
        battle: &Battle,
        death: BattleError,
    ) -> Result<Ending, LeagueError> {
        let all = 0..fixture.entries.len();
        let (mut failures, mut inactive) = (Vec::new(), Vec::new());
        for place in culprits(self.pool, self.toolchain, fixture.division, battle, all)? {
            let entry = &fixture.entries[place];
            failures.push(format!("{} killed the worker", entry.id));
            inactive.extend(wait(self.store.record_death(entry.number))?);
        }
        if failures.is_empty() {
            return Err(death.into());
        }
        Ok(Ending {
            is_stored: false,
            failures,
            inactive,
        })
    }
}

impl Summary {
    fn take<E>(
        &mut self,
        fixture: &Fixture,
        ending: Ending,
        plan: &mut Plan,
        report: &mut impl FnMut(Event) -> Result<(), E>,
    ) -> Result<(), E> {
        if ending.is_stored {
            self.played += 1;
            plan.note_stored(fixture);
        }
        for failure in ending.failures {
            report(Event::EntryFailed(fixture, failure))?;
        }
        for entry in &ending.inactive {
            report(Event::Advanced(plan.drop_entry(entry)))?;
            if self.inactive.insert(entry.number) && entry.state == EntryState::Deactivated {
                report(Event::Deactivated(entry))?;
            }
        }
        Ok(())
    }
}

fn catch(play: impl FnOnce() -> Result<Ending, LeagueError>) -> Result<Ending, LeagueError> {
    let panicked = |_| Err(BattleError::Worker("its thread panicked".into()).into());
    panic::catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(panicked)
}
