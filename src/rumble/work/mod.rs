//! The queue of jobs, their leases, and the trust that volunteers earn.

use sqlx::AnyConnection;

use super::Result;
use super::protocol::WantedRounds;
use crate::league::store::StoredBattle;

/// Queues an entry's probation for a trusted volunteer, unless it is queued.
pub async fn queue_probation(_connection: &mut AnyConnection, _entry: i64) -> Result<()> {
    todo!()
}

/// Queues the recording of rounds, unless the same job is queued. An `urgent` one has a visitor
/// waiting, and goes before battles.
pub async fn queue_replay(
    _connection: &mut AnyConnection,
    _battle: &StoredBattle,
    _wanted: &WantedRounds,
    _urgent: bool,
) -> Result<()> {
    todo!()
}

/// The replay jobs that are queued or leased: the battle, its rounds, and whether it is urgent.
pub async fn queued_replays(
    _connection: &mut AnyConnection,
) -> Result<Vec<(i64, WantedRounds, bool)>> {
    todo!()
}

/// Drops every job that needs this entry, which has left the rumble.
pub async fn cancel_jobs_of(_connection: &mut AnyConnection, _entry: i64) -> Result<()> {
    todo!()
}

/// Those of these battles that wait for a check, and so must not be shown.
pub async fn under_check(_connection: &mut AnyConnection, _battles: &[i64]) -> Result<Vec<i64>> {
    todo!()
}
