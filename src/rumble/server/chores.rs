//! What every server does in the background.

use std::time::Duration;

use crate::rumble::{Rumble, RumbleError, work};

const PAUSE: Duration = Duration::from_secs(1);

/// Tends the queue for ever. A fault is logged when it begins, and not each second that it lasts.
pub async fn tend(rumble: Rumble) {
    let mut last_fault = None;
    loop {
        let rumble = rumble.clone();
        // In a task of its own, not even a panic ends the loop.
        let tended = tokio::spawn(async move { work::tend(&rumble).await }).await;
        let fault = tended.map_err(RumbleError::from).flatten().err();
        let fault = fault.map(|fault| fault.to_string());
        match &fault {
            _ if fault == last_fault => {}
            Some(cause) => tracing::error!(cause, "Cannot tend the queue"),
            None => tracing::info!("The queue is tended again"),
        }
        last_fault = fault;
        tokio::time::sleep(PAUSE).await;
    }
}
