//! The volunteer's requests, each repeated for as long as the server is away.

use std::sync::Arc;
use std::time::Duration;

use super::backoff::Backoff;
use super::coordinator::{Coordinator, State};
use super::error::is_dismissal;
use super::validation;
use crate::jar::MAX_JAR_BYTES;
use crate::rumble::Refusal;
use crate::rumble::client::{Client, ClientError, Result};
use crate::rumble::protocol::{Lease, LeaseRequest, Proof, Receipt};

/// How often a request is made that reaches the server, and that the server fails on.
const MAX_FAULTS: u32 = 20;

pub struct RetryingClient {
    pub client: Client,
    pub coordinator: Arc<Coordinator>,
    /// The longest pause between two tries, unless the server asks for more.
    pub longest_pause: Duration,
    /// Gets sentences for the user, which can quote the server.
    pub notify: fn(&str),
}

/// A request for new work is dropped when the session stops.
fn is_stopping(state: &State) -> bool {
    state.is_stopping
}

/// Finished work is worth waiting for even then.
fn has_failed(state: &State) -> bool {
    state.failure.is_some()
}

/// Some proxies answer with a page of their own while the server restarts.
fn is_fault(error: &ClientError) -> bool {
    matches!(error, ClientError::Garbled { .. }) || error.refusal() == Some(Refusal::Fault)
}

impl RetryingClient {
    pub(super) fn proof(&self) -> Result<Proof> {
        // Nonsense in reply to the first request means a wrong address.
        self.insist(is_stopping, || match self.client.get("/api/v1/proof") {
            Err(error @ ClientError::Garbled { .. }) => Ok(Err(error)),
            other => other.map(Ok),
        })?
    }

    pub(super) fn lease(&self, request: &LeaseRequest) -> Result<Lease> {
        let lease = self.insist(is_stopping, || self.client.post("/api/v1/leases", request))?;
        validation::lease(&lease, request.jobs).map_err(|why| self.client.garbled(why))?;
        Ok(lease)
    }

    pub(super) fn jar(&self, hash: &str) -> Result<Vec<u8>> {
        let path = format!("/api/v1/jars/{hash}");
        self.insist(is_stopping, || self.client.download(&path, MAX_JAR_BYTES))
    }

    pub(super) fn upload(&self, lease: &str, json: &[u8]) -> Result<Receipt> {
        let path = format!("/api/v1/leases/{lease}/answers");
        self.insist(has_failed, || {
            self.client.post_bytes(&path, "application/json", json)
        })
    }

    pub(super) fn renew(&self, lease: &str) -> Result<()> {
        let path = format!("/api/v1/leases/{lease}");
        self.insist(is_stopping, || self.client.put(&path))
    }

    /// A lease that cannot be given back just expires.
    pub(super) fn give_back(&self, lease: &str) -> Result<()> {
        let path = format!("/api/v1/leases/{lease}");
        self.insist(is_stopping, || self.client.delete(&path))
    }

    pub(super) fn is_stopping(&self) -> bool {
        self.coordinator.change(|state| state.is_stopping)
    }

    /// Ends the session if the error calls for that, and otherwise tells the user.
    pub(super) fn report(&self, context: &str, error: ClientError) {
        match is_dismissal(&error) {
            true => self.coordinator.fail(error),
            false => (self.notify)(&format!("warning: {context}: {error}")),
        }
    }

    fn insist<T>(&self, gives_up: fn(&State) -> bool, ask: impl Fn() -> Result<T>) -> Result<T> {
        let (mut backoff, mut faults) = (Backoff::new(self.longest_pause), 0);
        loop {
            let error = match ask() {
                Err(error) if error.is_passing() || is_fault(&error) => error,
                outcome => return outcome,
            };
            faults += u32::from(is_fault(&error));
            if faults == MAX_FAULTS || self.coordinator.change(|state| gives_up(state)) {
                return Err(error);
            }
            let pause = backoff.pause(match error {
                ClientError::Refused { retry_after, .. } => retry_after,
                _ => None,
            });
            let seconds = pause.as_secs_f64();
            (self.notify)(&format!("warning: {error}; trying again in {seconds:.1} s"));
            if self.coordinator.pause_unless(pause, gives_up) {
                return Err(error);
            }
        }
    }
}
