//! What a session's threads share: the jobs that wait, and whether to go on.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::waiting::Waiting;
use crate::rumble::client::ClientError;

/// A session ends when so many jobs have failed in a row.
const MAX_FAILED_IN_A_ROW: u32 = 10;

#[derive(Default)]
pub struct Coordinator {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
pub(super) struct State {
    pub waiting: Waiting,
    pub open_batches: usize,
    /// How many batches have ended with an answer that was neither a failure nor refused.
    pub useful_batches: u64,
    /// Whether the last batch to end had no such answer.
    pub is_failing: bool,
    pub has_done_a_job: bool,
    /// How many jobs have failed since one was done, and why the last did.
    pub failed_in_a_row: Option<(u32, String)>,
    /// Whether those have become too many.
    pub has_given_up: bool,
    /// No more jobs will be added.
    pub is_closed: bool,
    /// No more jobs will be started.
    pub is_stopping: bool,
    /// The error that ends the session.
    pub failure: Option<ClientError>,
}

impl Coordinator {
    /// Lets the jobs in hand be finished and uploaded, and has the rest given back.
    pub fn stop(&self) {
        self.change(|state| state.is_stopping = true);
    }

    /// Keeps the session from going on, or ending, until this is dropped.
    pub fn freeze(&self) -> impl Sized {
        self.lock()
    }

    pub(super) fn fail(&self, error: ClientError) {
        self.change(|state| {
            state.is_stopping = true;
            state.failure.get_or_insert(error);
        });
    }

    pub(super) fn note_done(&self) {
        self.change(|state| {
            state.has_done_a_job = true;
            state.failed_in_a_row.take_if(|_| !state.has_given_up);
        });
    }

    /// Stops the session if too many jobs have now failed in a row.
    pub(super) fn note_failed(&self, why: &str) {
        self.change(|state| {
            let count = state
                .failed_in_a_row
                .as_ref()
                .map_or(0, |(count, _)| *count)
                + 1;
            state.failed_in_a_row = Some((count, why.to_owned()));
            state.has_given_up |= count >= MAX_FAILED_IN_A_ROW;
            state.is_stopping |= state.has_given_up;
        });
    }

    pub(super) fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.lock();
        let outcome = change(&mut state);
        if state.is_stopping {
            state.waiting.retain(|_| false);
        }
        self.changed.notify_all();
        outcome
    }

    /// Waits for a job to be there, and returns false if none will come.
    pub(super) fn wait_for_job(&self) -> bool {
        let is_over = |state: &State| state.is_closed || state.is_stopping;
        let state = self.wait_until(|state| is_over(state) || !state.waiting.is_empty());
        !state.waiting.is_empty()
    }

    pub(super) fn wait_until(&self, test: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let state = self.changed.wait_while(self.lock(), |state| !test(state));
        state.unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns whether the pause was cut short.
    pub(super) fn pause_unless(&self, pause: Duration, test: impl Fn(&State) -> bool) -> bool {
        let waited = (self.changed).wait_timeout_while(self.lock(), pause, |state| !test(state));
        !waited.unwrap_or_else(PoisonError::into_inner).1.timed_out()
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
