//! Reading and writing the queue's jobs.

use std::collections::{HashMap, HashSet};

use sqlx::{AnyConnection, AssertSqlSafe, query, query_as, query_scalar};

use super::job::{JobId, JobState, QueuedJob};
use crate::league::store::rows::{Insert, LIST_LENGTH, list};
use crate::league::store::{AccountNumber, BattleNumber, Entry, EntryNumber, entries_among};
use crate::rumble::{Result, Rumble};

const JOBS: Insert = Insert {
    table: "jobs (id, kind, place, division, seed, subject, battle, first_answer, second_answer, \
            replay_task, party, checker, retry, state)",
    columns: 14,
    // A replay that is asked for again moves up, if a visitor now waits for it.
    conflict: "ON CONFLICT (subject) WHERE subject IS NOT NULL \
               DO UPDATE SET kind = excluded.kind WHERE excluded.kind < jobs.kind",
};
const JOB_ENTRIES: Insert = Insert {
    table: "job_entries",
    columns: 3,
    conflict: "",
};
const JOB_FAILURES: Insert = Insert {
    table: "job_failures",
    columns: 2,
    conflict: "",
};

/// Queues jobs without a lease. One with the subject of a queued job is passed over.
pub async fn insert(transaction: &mut AnyConnection, jobs: &[QueuedJob]) -> Result<()> {
    let written = JOBS.run(transaction, jobs, |sql, job| {
        sql.bind(job.id)
            .bind(job.kind)
            .bind(job.place)
            .bind(job.division)
            .bind(job.seed)
            .bind(job.subject.as_deref())
            .bind(job.battle)
            .bind(job.first_answer.clone())
            .bind(job.second_answer.clone())
            .bind(job.replay_task.as_deref())
            .bind(job.party)
            .bind(job.checker)
            .bind(job.retry)
            .bind(if job.is_parked() {
                JobState::Parked
            } else {
                JobState::Free
            })
    });
    written.await?;
    let with_subject = jobs.iter().filter(|job| job.subject.is_some());
    let with_subject: Vec<_> = with_subject.map(|job| job.id).collect();
    let mut inserted = HashSet::<JobId>::new();
    for ids in with_subject.chunks(LIST_LENGTH) {
        let sql = format!("SELECT id FROM jobs WHERE id IN ({})", list(ids));
        let select = query_scalar::<_, JobId>(AssertSqlSafe(sql)).persistent(false);
        inserted.extend(select.fetch_all(&mut *transaction).await?);
    }
    let (mut entries, mut failures) = (Vec::new(), Vec::new());
    for job in jobs {
        if job.subject.is_none() || inserted.contains(&job.id) {
            entries.extend(
                (0_i64..)
                    .zip(&job.entries)
                    .map(|(place, &entry)| (job.id, place, entry)),
            );
            failures.extend(job.failed.iter().map(|&account| (job.id, account)));
        }
    }
    let written = JOB_ENTRIES.run(transaction, &entries, |sql, &(job, place, entry)| {
        sql.bind(job).bind(place).bind(entry)
    });
    written.await?;
    let written = JOB_FAILURES.run(transaction, &failures, |sql, &(job, account)| {
        sql.bind(job).bind(account)
    });
    written.await?;
    Ok(())
}

/// Adds their entries and their failures to rows of `jobs`. A job that has been removed since its
/// row was read is left out.
pub async fn with_lists(
    connection: &mut AnyConnection,
    mut jobs: Vec<QueuedJob>,
) -> Result<Vec<QueuedJob>> {
    for jobs in jobs.chunks_mut(LIST_LENGTH) {
        let ids = list(&jobs.iter().map(|job| job.id).collect::<Vec<_>>());
        let mut by_id: HashMap<_, _> = jobs.iter_mut().map(|job| (job.id, job)).collect();
        let sql = format!("SELECT job, account FROM job_failures WHERE job IN ({ids})");
        let failures = query_as::<_, (JobId, AccountNumber)>(AssertSqlSafe(sql)).persistent(false);
        for (id, account) in failures.fetch_all(&mut *connection).await? {
            by_id.entry(id).and_modify(|job| job.failed.push(account));
        }
        let sql =
            format!("SELECT job, entry FROM job_entries WHERE job IN ({ids}) ORDER BY job, place");
        let entries = query_as::<_, (JobId, EntryNumber)>(AssertSqlSafe(sql)).persistent(false);
        for (id, entry) in entries.fetch_all(&mut *connection).await? {
            by_id.entry(id).and_modify(|job| job.entries.push(entry));
        }
    }
    jobs.retain(|job| !job.entries.is_empty());
    Ok(jobs)
}

pub async fn delete(connection: &mut AnyConnection, ids: &[JobId]) -> Result<()> {
    delete_where(connection, &format!("id IN ({})", list(ids))).await
}

/// Removes the checks and replays of stored battles.
pub async fn drop_for(connection: &mut AnyConnection, battles: &[BattleNumber]) -> Result<()> {
    delete_where(connection, &format!("battle IN ({})", list(battles))).await
}

async fn delete_where(connection: &mut AnyConnection, condition: &str) -> Result<()> {
    let delete = query(AssertSqlSafe(format!("DELETE FROM jobs WHERE {condition}")));
    delete.persistent(false).execute(connection).await?;
    Ok(())
}

/// The entries that the jobs need, by number.
pub async fn entries_of(connection: &mut AnyConnection, jobs: &[QueuedJob]) -> Result<Vec<Entry>> {
    let numbers: Vec<EntryNumber> = jobs.iter().flat_map(|job| job.entries.clone()).collect();
    Ok(entries_among(connection, &numbers).await?)
}

/// Ends a `SELECT` that takes the rows which nobody else has taken. SQLite has one writer anyway.
pub fn skip_locked(rumble: &Rumble) -> &'static str {
    match rumble.store.is_postgres() {
        true => "FOR UPDATE SKIP LOCKED",
        false => "",
    }
}
