//! Recordings of rounds, which volunteers make and the rules alone check.

use sqlx::AnyConnection;

use super::protocol::WantedRounds;
use super::{Result, Rumble};
use crate::battle::Recording;

/// The wanted rounds of a whole battle's recording, as a volunteer uploads them.
pub fn cut(_recording: &Recording, _wanted: &WantedRounds) -> Vec<String> {
    todo!()
}

/// Checks uploaded recordings and keeps them, or refuses them as a bad value. It takes a while,
/// so it must not be called within a transaction.
pub async fn take(
    _rumble: &Rumble,
    _battle: i64,
    _wanted: &WantedRounds,
    _recordings: Vec<String>,
) -> Result<()> {
    todo!()
}

/// Drops the recordings of battles that are withdrawn.
pub async fn forget(_change: &mut AnyConnection, _battles: &[i64]) -> Result<()> {
    todo!()
}
