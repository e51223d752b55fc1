//! Tries the store's operations again while PostgreSQL restarts.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::{Store, StoreError};

/// How long an operation is tried again, from its first failure.
const LONGEST_OUTAGE: Duration = Duration::from_secs(120);
const PAUSE: Duration = Duration::from_millis(250);

impl Store {
    /// A clone for a server, which tells its clients of an outage instead of keeping them waiting.
    pub(crate) fn without_retries(&self) -> Store {
        Store {
            retries: false,
            ..self.clone()
        }
    }

    /// Runs the operation again for as long as PostgreSQL cannot be reached, up to two minutes.
    ///
    /// A connection can break after a commit and before its reply, so doing the operation twice
    /// must leave the league as doing it once does.
    pub(crate) async fn retry<T, F: Future<Output = Result<T, StoreError>>>(
        &self,
        operation: impl Fn() -> F,
    ) -> Result<T, StoreError> {
        let mut first_failure = None;
        loop {
            match operation().await {
                Err(error) if self.retries && error.is_unreachable() => {
                    if first_failure.get_or_insert_with(Instant::now).elapsed() > LONGEST_OUTAGE {
                        return Err(error);
                    }
                }
                outcome => return outcome,
            }
            sleep(PAUSE).await;
        }
    }
}
