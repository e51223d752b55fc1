//! Handing jobs out, and getting them back from volunteers that fall silent.

use std::cmp::Ordering;

use jarena_rules::RULES_VERSION;
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor, query, query_as, query_scalar};

use super::job::{JobId, JobKind, QueuedJob};
use super::jobs::{self, skip_locked};
use super::{Draw, random_draw, random_number, trust};
use crate::battle::SANDBOX_VERSION;
use crate::league::store::ids::number_type;
use crate::league::store::rows::list;
use crate::league::store::{AccountNumber, Entry, EntryState, JarHash, find_entry, unix_seconds};
use crate::rumble::protocol::{Job, Lease, LeaseRequest, MAX_JOBS, RobotJar};
use crate::rumble::{Refusal, Result, Rumble, proof};

/// The most jobs that the machines of one account hold together.
pub const MAX_HELD: i64 = 2000;
/// No renewal keeps a lease for longer, in seconds.
const LONGEST_LEASE: i64 = 6 * 3600;
/// One job in so many is a replay that is collected ahead, if there is one.
const AHEAD_ONE_IN: i64 = 20;

/// The queue changes too fast for its statistics, which would have PostgreSQL sort all of it. A
/// lease that a crash of the database loses costs nothing, so it need not wait for the disk.
const POSTGRES_TUNING: &str = "SET LOCAL enable_sort = off; SET LOCAL enable_seqscan = off; \
                               SET LOCAL synchronous_commit = off";

number_type! {
    /// A lease's number, which is random.
    LeaseNumber
}

/// The most urgent jobs that this account may do.
pub async fn lease(
    rumble: &Rumble,
    account: AccountNumber,
    request: &LeaseRequest,
) -> Result<Lease> {
    lease_with(rumble, account, request, random_draw).await
}

pub(super) async fn lease_with(
    rumble: &Rumble,
    account: AccountNumber,
    request: &LeaseRequest,
    draw: Draw,
) -> Result<Lease> {
    admit(request)?;
    let mut transaction = rumble.store.begin().await?;
    if rumble.store.is_postgres() {
        transaction.execute(POSTGRES_TUNING).await?;
    }
    let standing = trust::note_at_work(&mut transaction, account).await?;
    let held = query_scalar("SELECT COUNT(*) FROM jobs WHERE holder = $1 AND state = 'leased'");
    let held: i64 = held.bind(account).fetch_one(&mut *transaction).await?;
    let wanted = i64::from(request.jobs.min(MAX_JOBS)).min(MAX_HELD - held);

    let number = LeaseNumber(random_number());
    let is_extra = draw() * (AHEAD_ONE_IN as f64) < (wanted % AHEAD_ONE_IN) as f64;
    let ahead = wanted / AHEAD_ONE_IN + i64::from(is_extra);
    let mut picked = Vec::new();
    for (kinds, total) in [
        (JobKind::sql(|kind| kind == JobKind::ReplayAhead), ahead),
        (
            JobKind::sql(|kind| standing.trusted || !kind.needs_trust()),
            wanted,
        ),
    ] {
        let most = total - picked.len() as i64;
        if most > 0 {
            picked.extend(pick(rumble, &mut transaction, account, number, &kinds, most).await?);
        }
    }
    let jobs = describe(rumble, &mut transaction, picked).await?;
    if !jobs.is_empty() {
        let now = unix_seconds();
        query("INSERT INTO leases VALUES ($1, $2, $3, $4)")
            .bind(number)
            .bind(account)
            .bind(now + seconds(rumble))
            .bind(now + LONGEST_LEASE.max(2 * seconds(rumble)))
            .execute(&mut *transaction)
            .await?;
    }
    transaction.commit().await?;
    Ok(Lease {
        id: format!("{account}-{:016x}", number.0),
        seconds: seconds(rumble) as u64,
        jobs,
    })
}

/// Refuses a volunteer whose battles would not be the same as everyone else's.
fn admit(request: &LeaseRequest) -> Result<()> {
    for (part, ours, theirs) in [
        ("rules", RULES_VERSION, request.rules_version),
        ("sandbox", SANDBOX_VERSION, request.sandbox_version),
    ] {
        let advice = match theirs.cmp(&ours) {
            Ordering::Equal => continue,
            Ordering::Less => "update jarena to volunteer here",
            Ordering::Greater => {
                "use the server's version of jarena, or ask its operator to update"
            }
        };
        return Err(Refusal::UpdateNeeded.because(format!(
            "this rumble plays version {ours} of the {part}, and your jarena has \
             version {theirs}; {advice}"
        )));
    }
    if request.proof != proof::HASH {
        return Err(Refusal::WrongProof.because(
            "the proof battle went differently on your machine, so its results would be wrong \
             too; use a released jarena and the Java that it installs",
        ));
    }
    Ok(())
}

async fn pick(
    rumble: &Rumble,
    connection: &mut AnyConnection,
    account: AccountNumber,
    lease: LeaseNumber,
    kinds: &str,
    most: i64,
) -> Result<Vec<QueuedJob>> {
    let sql = format!(
        "WITH picked AS MATERIALIZED (SELECT id FROM jobs WHERE state = 'free' AND {kinds} \
         AND COALESCE(party, 0) <> $1 AND COALESCE(checker, 0) <> $1 \
         AND (retry < $2 OR NOT EXISTS \
         (SELECT 1 FROM job_failures WHERE job = id AND account = $1)) \
         ORDER BY kind, place LIMIT $3 {}) \
         UPDATE jobs SET state = 'leased', holder = $1, lease = $4 \
         WHERE id IN (SELECT id FROM picked) RETURNING *",
        skip_locked(rumble)
    );
    let rows = query_as(AssertSqlSafe(sql))
        .bind(account)
        .bind(unix_seconds())
        .bind(most)
        .bind(lease)
        .fetch_all(&mut *connection)
        .await?;
    jobs::with_lists(connection, rows).await
}

/// The jobs as volunteers see them. Those whose entries can no longer play are dropped.
async fn describe(
    rumble: &Rumble,
    connection: &mut AnyConnection,
    mut picked: Vec<QueuedJob>,
) -> Result<Vec<Job>> {
    if picked.is_empty() {
        return Ok(Vec::new());
    }
    let entries = jobs::entries_of(connection, &picked).await?;
    let mut taken_down: Vec<JarHash> = Vec::new();
    if entries.iter().any(|one| one.state != EntryState::Active) {
        let select = query_scalar("SELECT jar FROM takedowns");
        taken_down = select.fetch_all(&mut *connection).await?;
    }
    // Ids are random, so this shuffles the checks among the battles.
    picked.sort_by_key(|job| match job.kind.is_check() || job.kind.is_battle() {
        true => (JobKind::Battle, job.id),
        false => (job.kind, job.id),
    });
    let (mut described, mut pointless) = (Vec::new(), Vec::new());
    for job in &picked {
        let robots = job.entries.iter().map(|&one| find_entry(&entries, one));
        let robots: Vec<&Entry> = robots.collect::<std::result::Result<_, _>>()?;
        let can_play = |one: &&Entry| plays(job.kind, one.state) && !taken_down.contains(&one.jar);
        let Some(first) = robots.first().filter(|_| robots.iter().all(can_play)) else {
            pointless.push(job.id);
            continue;
        };
        let jar = |entry: &&Entry| RobotJar {
            id: entry.id.clone(),
            jar: entry.jar.to_string(),
        };
        described.push(Job {
            id: job.name(),
            division: first.division,
            robots: robots.iter().map(jar).collect(),
            work_limit: rumble.store.settings().work_limit,
            task: job.task(rumble, first.division)?,
        });
    }
    if !pointless.is_empty() {
        jobs::delete(connection, &pointless).await?;
    }
    Ok(described)
}

fn plays(kind: JobKind, state: EntryState) -> bool {
    match kind {
        JobKind::Probation => state == EntryState::Probation,
        JobKind::Withdrawn | JobKind::Battle => state == EntryState::Active,
        // Checks and replays are of battles that it has played already.
        _ => true,
    }
}

/// Gives the lease its full time again.
pub async fn renew(rumble: &Rumble, account: AccountNumber, id: &str) -> Result<()> {
    let lease = number_of(account, id)?;
    let mut connection = rumble.store.pool().acquire().await?;
    trust::standing(&mut connection, account).await?;
    match extend(rumble, &mut connection, account, lease).await? {
        true => Ok(()),
        false => Err(Refusal::NotFound.because("that lease has run out; ask for another")),
    }
}

/// Frees the jobs that are not done.
pub async fn give_back(rumble: &Rumble, account: AccountNumber, id: &str) -> Result<()> {
    let lease = number_of(account, id)?;
    let mut change = rumble.store.change().await?;
    for sql in [
        "UPDATE jobs SET state = 'free', holder = NULL, lease = NULL WHERE holder = $1 AND lease = $2",
        "DELETE FROM leases WHERE account = $1 AND number = $2",
    ] {
        query(sql)
            .bind(account)
            .bind(lease)
            .execute(&mut *change)
            .await?;
    }
    Ok(change.commit().await?)
}

/// An id names its account, so that it is known whose it was long after it is gone.
pub fn number_of(account: AccountNumber, id: &str) -> Result<LeaseNumber> {
    let parts = id.split_once('-').and_then(|(owner, number)| {
        let number = i64::from_str_radix(number, 16).ok()?;
        Some((owner.parse::<AccountNumber>().ok()?, number))
    });
    match parts {
        Some((owner, number)) if owner == account => Ok(LeaseNumber(number)),
        Some(_) => Err(Refusal::Forbidden.because("that lease is another account's")),
        None => Err(Refusal::NotFound.because("there is no such lease")),
    }
}

/// Gives whether the lease is still open.
pub async fn extend(
    rumble: &Rumble,
    connection: &mut AnyConnection,
    account: AccountNumber,
    lease: LeaseNumber,
) -> Result<bool> {
    let sql = "UPDATE leases SET expires = CASE WHEN deadline < $1 THEN deadline ELSE $1 END \
               WHERE number = $2 AND account = $3";
    let update = query(sql).bind(unix_seconds() + seconds(rumble));
    let updated = update.bind(lease).bind(account).execute(connection).await?;
    Ok(updated.rows_affected() > 0)
}

pub async fn expire(rumble: &Rumble, connection: &mut AnyConnection) -> Result<()> {
    let (now, skip_locked) = (unix_seconds(), skip_locked(rumble));
    let sql = format!(
        "DELETE FROM leases WHERE number IN \
         (SELECT number FROM leases WHERE expires < $1 {skip_locked}) \
         RETURNING number, deadline - expires"
    );
    let expired = query_as::<_, (LeaseNumber, i64)>(AssertSqlSafe(sql)).bind(now);
    for (lease, time_left) in expired.fetch_all(&mut *connection).await? {
        // Its holder kept it to the end, and must not just take the same jobs again.
        if time_left == 0 {
            let mut transaction = connection.begin().await?;
            let sql = format!(
                "UPDATE jobs SET retry = $1 \
                 WHERE id IN (SELECT id FROM jobs WHERE lease = $2 {skip_locked}) RETURNING id"
            );
            let update = query_scalar(AssertSqlSafe(sql))
                .bind(now + seconds(rumble))
                .bind(lease);
            let held: Vec<JobId> = update.fetch_all(&mut *transaction).await?;
            let sql = format!(
                "INSERT INTO job_failures SELECT id, holder FROM jobs WHERE id IN ({}) \
                 ON CONFLICT DO NOTHING",
                list(&held)
            );
            let insert = query(AssertSqlSafe(sql)).persistent(false);
            insert.execute(&mut *transaction).await?;
            transaction.commit().await?;
        }
    }
    let sql = format!(
        "UPDATE jobs SET state = 'free' WHERE id IN (SELECT id FROM jobs WHERE holder IS NOT NULL \
         AND state = 'leased' AND lease NOT IN (SELECT number FROM leases) {skip_locked})"
    );
    query(AssertSqlSafe(sql)).execute(connection).await?;
    Ok(())
}

/// How long a volunteer may stay silent.
pub fn seconds(rumble: &Rumble) -> i64 {
    rumble.options.lease.as_secs().clamp(1, u32::MAX.into()) as i64
}
