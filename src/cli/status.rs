//! Exit statuses, and whose fault an error is.

use std::io;
use std::path::Path;

use super::output::ClosedPipe;
use crate::battle::{BattleError, LineupError};
use crate::league::LeagueError;
use crate::league::store::StoreError;
use crate::rules::RulesError;
use crate::rumble::RumbleError;
use crate::volunteer::client::ClientError;
use crate::web::site::SiteError;
use crate::web::tank_royale::BotError;

/// How a command ended, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    /// A check, probation or comparison that failed.
    Negative = 1,
    BadInput = 2,
    /// A fault of jarena or its machine.
    Fault = 3,
}

/// A mistake in a command's arguments, or in a file that they name.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(pub String);

impl BadInput {
    /// For `map_err`, where a path that the user gave cannot be used.
    pub fn cannot(action: &str, path: &Path) -> impl FnOnce(io::Error) -> BadInput {
        move |cause| BadInput(format!("cannot {action} {}: {cause}", path.display()))
    }
}

impl Status {
    pub fn of(error: &anyhow::Error) -> Status {
        if error.is::<ClosedPipe>() {
            Status::Success
        } else if error.is::<BadInput>()
            || error.is::<RulesError>()
            || error.is::<BotError>()
            || matches!(error.downcast_ref(), Some(RumbleError::Refused(..)))
            || error
                .downcast_ref()
                .is_some_and(|e: &ClientError| !e.is_passing())
            || error.downcast_ref().is_some_and(LineupError::is_bad_input)
            || error.downcast_ref().is_some_and(BattleError::is_bad_input)
            || error.downcast_ref().is_some_and(SiteError::is_bad_input)
            || error.downcast_ref().is_some_and(LeagueError::is_bad_input)
            || error
                .downcast_ref()
                .is_some_and(|e: &StoreError| !e.is_fault())
        {
            Status::BadInput
        } else {
            Status::Fault
        }
    }
}
