//! The work that a server does between requests.

use std::time::Duration;

use crate::rumble::{Result, RumbleError};

const INTERVAL: Duration = Duration::from_secs(1);

/// Runs a task every second, for ever. `what` names it in the log, after "Cannot". A fault is
/// logged when it begins and when it ends, and not each second that it lasts.
pub async fn repeat<F>(what: &str, task: impl Fn() -> F)
where
    F: Future<Output = Result<()>> + Send + 'static,
{
    let mut last_fault = None;
    loop {
        // Spawned, so that a panic does not end the loop, and a stop does not cut a step short.
        let outcome = tokio::spawn(task()).await;
        let fault = outcome.map_err(RumbleError::from).flatten().err();
        let fault = fault.map(|fault| fault.to_string());
        match &fault {
            _ if fault == last_fault => {}
            Some(cause) => tracing::error!(cause, "Cannot {what}"),
            None => tracing::info!("Can {what} again"),
        }
        last_fault = fault;
        tokio::time::sleep(INTERVAL).await;
    }
}
