//! The error for a user's own mistake.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::machine_fault::is_machine_fault;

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
