//! How entries move between states. Everything here runs within a
//! [`change`](crate::league::store::Store::change).

use sqlx::{AnyConnection, query, query_as, query_scalar};

use super::{MAX_TEXT, bounded};
use crate::league::store::{Entry, EntryState, entries};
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
    let sql = "SELECT entered, (SELECT COALESCE(MAX(s.number), 0) FROM submissions s WHERE s.entry = e.number), e.number \
               FROM entries e WHERE division = $1 AND name = $2 AND (state = 'active' OR e.number = $3) ORDER BY 1, 2, 3";
    let versions = query_as(sql)
        .bind(entry.division.name())
        .bind(&entry.name)
        .bind(entry.number);
    let mut versions: Vec<(i64, i64, i64)> = versions.fetch_all(&mut *change).await?;
    let newest = versions.pop().map_or(entry.number, |(.., number)| number);
    if newest != entry.number {
        return replace(change, entry.number, newest).await;
    }
    for (.., older) in versions {
        replace(change, older, newest).await?;
        work::cancel_jobs_of(change, older).await?;
    }
    set_state(change, newest, EntryState::Active, None).await
}

async fn replace(change: &mut AnyConnection, entry: i64, successor: i64) -> Result<()> {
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
    forget_cause(change, entry).await
}

/// Undoing what gave the entry its state will no longer bring it back.
pub(super) async fn forget_cause(change: &mut AnyConnection, entry: i64) -> Result<()> {
    let forget = query("DELETE FROM entry_causes WHERE entry = $1");
    forget.bind(entry).execute(change).await?;
    Ok(())
}
