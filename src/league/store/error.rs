//! What can go wrong with a store.

use super::EntryNumber;
use crate::jar::Division;

/// No message holds a password: a `place` is a path, or a URL without its secrets.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("cannot use that place for a league: {0}")]
    BadPlace(&'static str),
    #[error("there is no league at {place}; make one with `jarena league create`")]
    Missing { place: String },
    #[error("{place} is no jarena league")]
    NoLeague { place: String },
    #[error("{place} already exists and is not empty; choose another place for a new league")]
    Occupied { place: String },
    #[error(
        "{place} is from a newer jarena: it has schema version {found}, and this one reads up \
         to {known}"
    )]
    Newer {
        place: String,
        found: i64,
        known: i64,
    },
    #[error("cannot open {place}: {cause}")]
    CannotOpen { place: String, cause: String },
    /// The machine or the database's server failed, and the place may well be right.
    #[error("cannot open {place}: {cause}")]
    Unavailable { place: String, cause: String },
    #[error("the league has no {0} division")]
    NoDivision(Division),
    #[error("{id} is already in the {division} division with another jar; give it a new version")]
    OtherJar { id: String, division: Division },
    #[error("cannot try {robot:?} again: {why}")]
    CannotRetry { robot: String, why: String },
    #[error("the league has no entry {0}")]
    NoEntry(EntryNumber),
    #[error("the league has no jar {0}")]
    NoJar(String),
    #[error("cannot keep the battle with seed {seed}: {cause}")]
    BadBattle { seed: i64, cause: &'static str },
    #[error("the league is damaged: cannot read {0}")]
    Damaged(String),
    #[error("the league's database failed: {0}")]
    Database(sqlx::Error),
}

impl StoreError {
    /// Whether the fault lies with the database or the machine, and not with what was asked.
    pub fn is_fault(&self) -> bool {
        matches!(
            self,
            Self::Database(_) | Self::Unavailable { .. } | Self::BadBattle { .. }
        )
    }

    /// Whether the connection to the database broke, or none could be had.
    pub(crate) fn is_unreachable(&self) -> bool {
        match self {
            Self::Database(sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut) => true,
            // sqlx's error for a connection that closes before it has agreed on TLS.
            Self::Database(sqlx::Error::Protocol(_)) => true,
            // PostgreSQL's codes for a server that is stopping, has crashed or is starting, and
            // its class of failed connections.
            Self::Database(sqlx::Error::Database(error)) => error.code().is_some_and(|code| {
                matches!(&*code, "57P01" | "57P02" | "57P03") || code.starts_with("08")
            }),
            _ => false,
        }
    }
}

// Not a source, or a chain of causes would print sqlx's message three times.
impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> StoreError {
        match error {
            sqlx::Error::ColumnDecode { index, source } => {
                StoreError::Damaged(format!("column {index} ({source})"))
            }
            other => StoreError::Database(other),
        }
    }
}
