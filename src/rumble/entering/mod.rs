//! Entering robots, and who owns them.

use sqlx::AnyConnection;

use super::Result;

/// Ranks or deactivates an entry that is on probation, within a [`change`](crate::league::store::Store::change).
pub async fn take_verdict(
    _change: &mut AnyConnection,
    _entry: i64,
    _volunteer: i64,
    _reasons: &[String],
) -> Result<()> {
    todo!()
}

/// Puts the entries that a banned volunteer judged back on probation.
pub async fn withdraw_verdicts(_change: &mut AnyConnection, _volunteer: i64) -> Result<()> {
    todo!()
}
