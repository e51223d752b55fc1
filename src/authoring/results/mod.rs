//! The battles that have been played for an author, so that none is played twice.
//!
//! A `Series` says which battles are wanted, the `Store` finds those that are kept, and the
//! `Player` plays the rest.

mod journal;
mod played;
mod player;
mod series;
mod snapshots;
mod store;
#[cfg(test)]
mod tests;

pub use journal::JournalError;
pub use played::{Played, Points};
pub use player::{PlayError, Player, Wanted};
pub use series::Series;
use sha2::{Digest, Sha256};
pub use store::{ResultsFile, Store};

/// What the store names series, files and snapshots by.
fn short_hash(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(&Sha256::digest(bytes)[..16])
}
