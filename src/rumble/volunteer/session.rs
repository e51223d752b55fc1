//! A volunteer's work, from its first lease until it is stopped.

use std::iter;
use std::sync::mpsc;
use std::thread::{self, Scope};

use jarena_rules::RULES_VERSION;

use super::backoff::Backoff;
use super::batch::{Batch, Summary};
use super::coordinator::State;
use super::error::VolunteerError;
use super::player::Player;
use super::retrying_client::RetryingClient;
use super::waiting::{Assignment, Waiting};
use crate::battle::SANDBOX_VERSION;
use crate::parallel;
use crate::rumble::protocol::{Lease, LeaseRequest};
use crate::worker::SlotGuard;

/// How much work to take.
pub struct Workload {
    /// As many as the pool has.
    pub workers: usize,
    /// The most jobs in a lease.
    pub batch: u32,
    /// Stop after this many.
    pub batches: Option<u64>,
    /// Stop when the server has no work.
    pub until_idle: bool,
}

pub struct Session<'a> {
    pub workload: Workload,
    pub server: &'a RetryingClient,
    pub player: &'a Player,
    /// Is told of each batch that ends.
    pub report: &'a (dyn Fn(&Summary) + Sync),
}

impl Session<'_> {
    /// Takes the hash that the proof gave.
    pub fn work(&self, proof: String) -> Result<(), VolunteerError> {
        let coordinator = &self.server.coordinator;
        let most_waiting = self.workload.batch as usize + self.workload.workers;
        coordinator.change(|state| state.waiting = Waiting::new(most_waiting));
        thread::scope(|scope| {
            scope.spawn(|| self.play());
            self.lease(scope, proof);
            coordinator.change(|state| state.is_closed = true);
            drop(
                coordinator.wait_until(|state| state.failure.is_some() || state.open_batches == 0),
            );
            // After a failure, the server would not take the battles in hand.
            self.player.pool.close();
        });
        coordinator.change(|state| {
            let did_nothing = !state.is_stopping && !state.has_done_a_job;
            match (state.failure.take(), state.failed_in_a_row.take()) {
                (Some(error), _) => Err(VolunteerError::Server(error)),
                (None, Some((count, cause))) if state.has_given_up || did_nothing => {
                    Err(VolunteerError::Failing { count, cause })
                }
                _ => Ok(()),
            }
        })
    }

    fn play(&self) {
        let coordinator = &self.server.coordinator;
        let play = |(Assignment { job, answers, .. }, worker)| {
            let answer = self.player.play(&job, worker, self.server);
            coordinator.change(|state| state.waiting.note_ended(&job));
            if let Some(answer) = answer {
                // Its batch listens for as long as there is a sender.
                let _ = answers.send(answer);
            }
        };
        let jobs = || iter::from_fn(|| self.next_job());
        while let Err(error) = parallel::for_each(self.workload.workers, jobs(), play) {
            coordinator.note_failed(&error.to_string());
        }
    }

    /// The best job for a free worker, with that worker, unless no more will come.
    fn next_job(&self) -> Option<(Assignment, SlotGuard<'_>)> {
        let coordinator = &self.server.coordinator;
        // No worker is held while there is no job, since a probation can use them all.
        while coordinator.wait_for_job() {
            let worker = self.player.pool.free_worker();
            let compiled = |robot: &_| self.player.compiled_robots(robot, &worker);
            if let Some(assignment) = coordinator.change(|state| state.waiting.take(compiled)) {
                return Some((assignment, worker));
            }
        }
        None
    }

    fn lease<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, proof: String) {
        let (server, coordinator, workers) =
            (self.server, &self.server.coordinator, self.workload.workers);
        let request = LeaseRequest {
            rules_version: RULES_VERSION,
            sandbox_version: SANDBOX_VERSION,
            proof,
            jobs: self.workload.batch,
        };
        // The next batch comes before the workers run out, unless uploads are piling up.
        let is_short = |s: &State| s.waiting.len() < workers && s.open_batches <= 2 * workers;
        let mut backoff = Backoff::new(server.longest_pause);
        let (mut leased, mut seen_useful, mut is_waiting) = (0, 0, false);
        while self.workload.batches != Some(leased) {
            let state = coordinator.wait_until(|state| state.is_stopping || is_short(state));
            let (open, useful, is_failing) =
                (state.open_batches, state.useful_batches, state.is_failing);
            drop(state);
            if useful > seen_useful {
                (seen_useful, backoff) = (useful, Backoff::new(server.longest_pause));
            }
            // A broken machine must not fail jobs as fast as it can get them.
            if is_failing {
                coordinator.pause_unless(backoff.pause(None), |state| state.is_stopping);
            }
            if server.is_stopping() {
                return;
            }
            match server.lease(&request) {
                Ok(lease) if !lease.jobs.is_empty() => {
                    (leased, is_waiting) = (leased + 1, false);
                    self.open(scope, leased, lease);
                    continue;
                }
                Ok(_) if open == 0 && self.workload.until_idle => return,
                Ok(_) if open == 0 && !is_waiting => {
                    (server.notify)("The server has no work for now. Waiting for some.");
                    is_waiting = true;
                }
                Ok(_) => {}
                Err(_) if server.is_stopping() => return,
                Err(error) if !error.is_passing() => return coordinator.fail(error),
                Err(error) => server.report("cannot get work", error),
            }
            // An upload can make new work, as a passed probation does.
            let has_news = |state: &State| state.is_stopping || state.open_batches < open;
            coordinator.pause_unless(backoff.pause(None), has_news);
        }
    }

    fn open<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, number: u64, lease: Lease) {
        let batch = Batch::new(self.server, number, &lease);
        let (sender, answers) = mpsc::channel();
        let assign = |job| Assignment {
            batch: number,
            job,
            answers: sender.clone(),
        };
        self.server.coordinator.change(|state| {
            state.open_batches += 1;
            (lease.jobs.into_iter()).for_each(|job| state.waiting.push(assign(job)));
        });
        scope.spawn(move || {
            let summary = batch.upload_as_played(answers);
            (self.report)(&summary);
            self.server.coordinator.change(|state| {
                state.open_batches -= 1;
                state.is_failing = summary.done() as u64 <= summary.refused;
                state.useful_batches += u64::from(!state.is_failing);
            });
        });
    }
}
