//! How entries move between states. Everything here runs within a
//! [`change`](crate::league::store::Store::change).

use sqlx::{AnyConnection, AssertSqlSafe, query, query_scalar};

use super::{MAX_TEXT, bounded};
use crate::league::store::rows::list;
use crate::league::store::states::{forget_cause, supersede_taken_down, versions};
use crate::league::store::{Entry, EntryState, entries, failures};
use crate::rumble::{Result, work};

/// Ranks or deactivates an entry. One that is no longer on probation stays as it is.
pub async fn take_verdict(
    change: &mut AnyConnection,
    entry: i64,
    volunteer: i64,
    reasons: &[String],
) -> Result<()> {
    let sql = "SELECT * FROM entries WHERE number = $1 AND state = 'probation'";
    let Some(row) = query(sql).bind(entry).fetch_optional(&mut *change).await? else {
        return Ok(());
    };
    if reasons.is_empty() {
        rank(change, &entries::read(&row)?).await?;
    } else {
        let message = bounded(&reasons.join("; "), MAX_TEXT);
        set_state(change, entry, EntryState::Deactivated, Some(&message)).await?;
    }
    note_judge(change, entry, Some(volunteer)).await
}

/// Deactivates an entry if its battles keep failing. `witness` has confirmed the latest failure.
pub async fn judge_failures(change: &mut AnyConnection, entry: i64, witness: i64) -> Result<()> {
    let Some(message) = failures::objection(change, entry).await? else {
        return Ok(());
    };
    tracing::info!(entry, reason = message, "deactivated");
    set_state(change, entry, EntryState::Deactivated, Some(&message)).await?;
    note_judge(change, entry, Some(witness)).await?;
    work::cancel_jobs_of(change, entry).await
}

pub(super) async fn note_judge(
    change: &mut AnyConnection,
    entry: i64,
    volunteer: Option<i64>,
) -> Result<()> {
    let sql = "INSERT INTO entry_causes (entry, judge) VALUES ($1, $2) \
               ON CONFLICT (entry) DO UPDATE SET judge = $2";
    query(sql)
        .bind(entry)
        .bind(volunteer)
        .execute(change)
        .await?;
    Ok(())
}

/// Puts the entries that a banned volunteer judged back on probation, with the versions that they
/// replaced. Those that have been removed or replaced since stay out.
pub async fn withdraw_verdicts(change: &mut AnyConnection, volunteer: i64) -> Result<()> {
    // It is among the judges of each entry that its reports helped to deactivate.
    let sql = format!(
        "UPDATE entry_causes SET judge = {volunteer} WHERE judge IS NOT NULL AND taken_from IS NULL \
         AND entry IN (SELECT number FROM entries WHERE state = 'deactivated' AND number IN ({}))",
        list(&failures::withdraw_reports(change, volunteer).await?)
    );
    query(AssertSqlSafe(sql))
        .persistent(false)
        .execute(&mut *change)
        .await?;
    let sql = "UPDATE entry_causes SET successor = NULL WHERE taken_from IS NOT NULL \
               AND successor IN (SELECT entry FROM entry_causes WHERE judge = $1 AND successor IS NULL)";
    query(sql).bind(volunteer).execute(&mut *change).await?;
    let sql = "UPDATE entry_causes SET judge = NULL, taken_from = 'probation' \
               WHERE judge = $1 AND taken_from IS NOT NULL";
    query(sql).bind(volunteer).execute(&mut *change).await?;
    let sql = "SELECT entry FROM entry_causes WHERE judge = $1 AND successor IS NULL";
    let judged: Vec<i64> = query_scalar(sql)
        .bind(volunteer)
        .fetch_all(&mut *change)
        .await?;
    for entry in judged {
        let sql = "SELECT number FROM entries JOIN entry_causes ON entry = number \
                   WHERE (successor = $1 AND state = 'retired') OR (number = $1 AND state <> 'retired')";
        let doubted: Vec<i64> = query_scalar(sql)
            .bind(entry)
            .fetch_all(&mut *change)
            .await?;
        for entry in doubted {
            put_on_probation(change, entry).await?;
        }
    }
    Ok(())
}

pub(super) async fn put_on_probation(change: &mut AnyConnection, entry: i64) -> Result<()> {
    set_state(change, entry, EntryState::Probation, None).await?;
    work::cancel_jobs_of(change, entry).await?;
    work::queue_probation(change, entry).await
}

/// Of an entry that has passed and the active versions in its division, only the one that was
/// entered last is ranked, in whichever order their verdicts came.
pub(super) async fn rank(change: &mut AnyConnection, entry: &Entry) -> Result<()> {
    let mut versions = versions(change, &entry.name).await?;
    versions.retain(|other| other.division == entry.division);
    let is_ranked = |other: &Entry| other.state == EntryState::Active;
    let place = versions.iter().position(|one| one.number == entry.number);
    let (older, newer) = versions.split_at(place.unwrap_or(versions.len()));
    if let Some(newest) = (newer.iter().skip(1)).rfind(|other| is_ranked(other)) {
        return replace(change, entry.number, newest.number).await;
    }
    for other in older {
        if is_ranked(other) {
            replace(change, other.number, entry.number).await?;
            work::cancel_jobs_of(change, other.number).await?;
        }
        supersede_taken_down(change, other.number, entry.number).await?;
    }
    set_state(change, entry.number, EntryState::Active, None).await
}

pub(super) async fn replace(change: &mut AnyConnection, entry: i64, successor: i64) -> Result<()> {
    set_state(change, entry, EntryState::Retired, None).await?;
    let insert = query("INSERT INTO entry_causes (entry, successor) VALUES ($1, $2)");
    insert.bind(entry).bind(successor).execute(change).await?;
    Ok(())
}

pub(super) async fn set_state(
    change: &mut AnyConnection,
    entry: i64,
    state: EntryState,
    message: Option<&str>,
) -> Result<()> {
    entries::set_state(change, entry, state, message).await?;
    Ok(forget_cause(change, entry).await?)
}
