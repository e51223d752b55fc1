//! Why a rumble does not do what it is asked.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::league::store::StoreError;

pub type Result<T> = std::result::Result<T, RumbleError>;

/// The `code` of an error's reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    BadValue,
    NotSignedIn,
    Forbidden,
    Banned,
    NotFound,
    Conflict,
    TakenDown,
    TooLarge,
    TooManyRequests,
    /// The volunteer has another version of the rules or the sandbox.
    UpdateNeeded,
    /// The volunteer's answer to the known battle is wrong.
    WrongProof,
    /// Something that the server depends on does not answer. It is worth trying again.
    Unavailable,
    /// The server failed. A client also reads a code that it does not know as this one.
    #[serde(other)]
    Fault,
}

#[derive(Debug, thiserror::Error)]
pub enum RumbleError {
    /// With a sentence for whoever asked.
    #[error("{1}")]
    Refused(Refusal, String),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Task(#[from] tokio::task::JoinError),
}

impl Refusal {
    pub fn because(self, message: impl Into<String>) -> RumbleError {
        RumbleError::Refused(self, message.into())
    }
}

impl From<sqlx::Error> for RumbleError {
    fn from(error: sqlx::Error) -> RumbleError {
        RumbleError::Store(error.into())
    }
}
