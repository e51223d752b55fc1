//! Exit statuses, and whose fault an error is.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::battle::{BattleError, LineupError};
use crate::jar::JarError;
use crate::league::LeagueError;
use crate::league::challenge::ChallengeError;
use crate::league::store::StoreError;
use crate::machine_fault::is_machine_fault;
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
    pub fn cannot(action: &str, path: &Path) -> impl FnOnce(io::Error) -> anyhow::Error {
        move |cause| {
            let message = format!("cannot {action} {}: {cause}", path.display());
            BadInput::unless_machine_fault(&cause, message)
        }
    }

    /// An error with this message, which is bad input unless the machine is to blame for its cause.
    pub fn unless_machine_fault(cause: &io::Error, message: impl Display) -> anyhow::Error {
        match is_machine_fault(cause) {
            true => anyhow::anyhow!("{message}"),
            false => BadInput(message.to_string()).into(),
        }
    }
}

impl Status {
    pub fn of(error: &anyhow::Error) -> Status {
        if error.is::<BadInput>()
            || error.is::<RulesError>()
            || error
                .downcast_ref()
                .is_some_and(|e: &BotError| e.is_bad_input)
            || matches!(error.downcast_ref(), Some(RumbleError::Refused(..)))
            || error
                .downcast_ref()
                .is_some_and(|e: &ClientError| !e.is_passing())
            || error.downcast_ref().is_some_and(JarError::is_bad_input)
            || error
                .downcast_ref()
                .is_some_and(ChallengeError::is_bad_input)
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
