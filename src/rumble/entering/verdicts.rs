//! What volunteers' reports do to entries. Everything here runs within a
//! [`change`](crate::league::store::Store::change).

use sqlx::AnyConnection;

use super::{MAX_TEXT, bounded};
use crate::league::life_cycle;
use crate::league::store::{AccountNumber, EntryNumber};
use crate::rumble::{Result, work};

/// Ends an entry's probation. It has passed if there are no `reasons` against it.
pub async fn take_verdict(
    change: &mut AnyConnection,
    entry: EntryNumber,
    volunteer: AccountNumber,
    reasons: &[String],
) -> Result<()> {
    let changed = if reasons.is_empty() {
        life_cycle::pass(change, entry, &[], Some(volunteer)).await?
    } else {
        let why = bounded(&reasons.join("; "), MAX_TEXT);
        life_cycle::fail(change, entry, &why, Some(volunteer)).await?
    };
    work::update_jobs_of(change, &changed).await
}

/// Deactivates an entry if its battles keep failing. `witness` has confirmed the latest failure.
pub async fn judge_failures(
    change: &mut AnyConnection,
    entry: EntryNumber,
    witness: AccountNumber,
) -> Result<()> {
    let changed = life_cycle::deactivate_if_failing(change, entry, Some(witness)).await?;
    if let Some(deactivated) = changed.first() {
        tracing::info!(entry = entry.0, reason = deactivated.message, "deactivated");
    }
    work::update_jobs_of(change, &changed).await
}

/// Has the entries that a banned volunteer judged tried again.
pub async fn withdraw_verdicts(change: &mut AnyConnection, volunteer: AccountNumber) -> Result<()> {
    let changed = life_cycle::withdraw_verdicts(change, volunteer).await?;
    work::update_jobs_of(change, &changed).await
}
