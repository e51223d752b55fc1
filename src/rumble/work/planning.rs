//! Keeping the queue filled with the battles of the least played pairings.
//!
//! An upload turns a queued battle into a stored one and a withdrawal does the reverse. So a
//! pairing's sum of both stays true while the plan is made, and uploads need not wait for it.

use sqlx::{
    AnyConnection, AssertSqlSafe, Connection, Executor, FromRow, query, query_as, query_scalar,
};

use super::job::{JobKind, QueuedJob};
use super::jobs::{self, skip_locked};
use crate::jar::Division;
use crate::league::planning::Planner;
use crate::league::store::StoreError;
use crate::league::store::columns::{flag, from_row, unsigned};
use crate::rumble::{Result, Rumble, RumbleError};

/// The bounds of how many free battles a division is filled up to.
pub const SMALLEST_FILL: i64 = 200;
const LARGEST_FILL: i64 = 20_000;
/// Battles that volunteers failed at do not count towards a fill, but they do towards this.
const MAX_FREE: i64 = 50_000;

/// An SQL condition for the jobs at which no volunteer has failed.
const NEVER_FAILED: &str = "NOT EXISTS (SELECT 1 FROM job_failures WHERE job = id)";

/// What a division's battles are planned for. The sums change when its active entries do.
#[derive(PartialEq)]
struct PlanBasis {
    robots: i64,
    number_sum: i64,
    square_sum: i64,
    target: u32,
}

from_row!(PlanBasis { robots, number_sum, square_sum, target = unsigned });

/// How full a division's part of the queue is.
struct QueueLevel {
    /// Whether the last plan reached the division's last battle.
    complete: bool,
    /// The free battles at which nobody has failed.
    fresh: i64,
    unleased: i64,
    leased: i64,
    /// The open leases of all divisions.
    leases: i64,
}

from_row!(QueueLevel { complete = flag, fresh, unleased, leased, leases });

/// All that decides whether a division needs a plan.
struct DivisionQueue {
    basis: PlanBasis,
    /// Whether the queued battles were planned on another basis.
    is_outdated: bool,
    level: QueueLevel,
}

impl DivisionQueue {
    async fn of(
        rumble: &Rumble,
        connection: &mut AnyConnection,
        division: Division,
    ) -> Result<DivisionQueue> {
        let sql = "SELECT COUNT(*) AS robots, CAST(COALESCE(SUM(number), 0) AS BIGINT) AS number_sum, \
                   CAST(COALESCE(SUM(number * number), 0) AS BIGINT) AS square_sum, \
                   CAST($2 AS BIGINT) AS target FROM entries WHERE division = $1 AND state = 'active'";
        let select = query_as(sql).bind(division).bind(i64::from(target(rumble)));
        let basis: PlanBasis = select.fetch_one(&mut *connection).await?;
        let sql = format!(
            "SELECT plans.*, queued.*, (SELECT COUNT(*) FROM leases) AS leases FROM plans, \
             (SELECT COUNT(*) FILTER (WHERE state = 'free' AND {NEVER_FAILED}) AS fresh, \
             COUNT(*) FILTER (WHERE state <> 'leased') AS unleased, \
             COUNT(*) FILTER (WHERE state = 'leased') AS leased \
             FROM jobs WHERE division = $1) AS queued WHERE division = $1"
        );
        let row = query(AssertSqlSafe(sql))
            .bind(division)
            .fetch_one(connection)
            .await?;
        Ok(DivisionQueue {
            is_outdated: PlanBasis::from_row(&row)? != basis,
            level: QueueLevel::from_row(&row)?,
            basis,
        })
    }

    /// How many fresh battles the queue is filled up to. That grows with the demand, and with the
    /// pairings that each plan has to read. Open leases show the demand when no job is left.
    fn fill(&self) -> i64 {
        let demand = (4 * self.level.leased).max(50 * self.level.leases);
        (demand.max(self.basis.robots.pow(2) / 200)).clamp(SMALLEST_FILL, LARGEST_FILL)
    }

    fn needs_plan(&self) -> bool {
        let is_low = self.level.fresh <= self.fill() / 2 && self.level.unleased < MAX_FREE;
        self.is_outdated || (is_low && !self.level.complete)
    }
}

fn target(rumble: &Rumble) -> u32 {
    rumble.options.battles.unwrap_or(u32::MAX)
}

/// Has every division planned again, because battles that a plan counted on are gone.
pub async fn mark_incomplete(connection: &mut AnyConnection) -> Result<()> {
    query("UPDATE plans SET complete = 0")
        .execute(connection)
        .await?;
    Ok(())
}

pub async fn refill(rumble: &Rumble, connection: &mut AnyConnection) -> Result<()> {
    for &division in &rumble.store.settings().divisions {
        let queue = DivisionQueue::of(rumble, connection, division).await?;
        if queue.is_outdated {
            drop_unstarted(rumble, connection, division).await?;
        }
        if queue.needs_plan() {
            match plan(rumble, connection, division).await {
                Err(error) if is_overtaken(&error) => {}
                other => other?,
            }
        }
    }
    Ok(())
}

/// Whether PostgreSQL gave up because another server finished a plan as this one began.
fn is_overtaken(error: &RumbleError) -> bool {
    let RumbleError::Store(StoreError::Database(error)) = error else {
        return false;
    };
    error
        .as_database_error()
        .and_then(|error| error.code())
        .as_deref()
        == Some("40001")
}

async fn plan(rumble: &Rumble, connection: &mut AnyConnection, division: Division) -> Result<()> {
    let mut transaction = connection.begin().await?;
    if rumble.store.is_postgres() {
        let snapshot = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ";
        transaction.execute(snapshot).await?;
    }
    if !claim(rumble, &mut transaction, division).await? {
        return Ok(transaction.rollback().await?);
    }
    let queue = DivisionQueue::of(rumble, &mut transaction, division).await?;
    let most = (queue.fill() - queue.level.fresh).max(0) as usize;
    let (mut battles, is_complete) = next_battles(rumble, &mut transaction, division, most).await?;
    let first = next_place(&mut transaction, division).await?;
    for (job, place) in battles.iter_mut().zip(first..) {
        job.place = place;
    }
    jobs::insert(&mut transaction, &battles).await?;
    let sql = "UPDATE plans SET robots = $1, number_sum = $2, square_sum = $3, target = $4, \
               complete = $5 WHERE division = $6";
    query(sql)
        .bind(queue.basis.robots)
        .bind(queue.basis.number_sum)
        .bind(queue.basis.square_sum)
        .bind(i64::from(queue.basis.target))
        .bind(i64::from(is_complete))
        .bind(division)
        .execute(&mut *transaction)
        .await?;
    Ok(transaction.commit().await?)
}

/// Drops the battles that nobody has begun, so that a new robot does not wait behind them.
async fn drop_unstarted(
    rumble: &Rumble,
    connection: &mut AnyConnection,
    division: Division,
) -> Result<()> {
    let mut transaction = connection.begin().await?;
    if claim(rumble, &mut transaction, division).await? {
        let (untouched, skip_locked) = (untouched(), skip_locked(rumble));
        let sql = format!(
            "DELETE FROM jobs WHERE id IN \
             (SELECT id FROM jobs WHERE {untouched} AND division = $1 {skip_locked})"
        );
        query(AssertSqlSafe(sql))
            .bind(division)
            .execute(&mut *transaction)
            .await?;
    }
    Ok(transaction.commit().await?)
}

/// Locks the division's plan until the transaction ends. Gives false if another server has it.
async fn claim(
    rumble: &Rumble,
    transaction: &mut AnyConnection,
    division: Division,
) -> Result<bool> {
    let sql = format!(
        "UPDATE plans SET complete = 0 WHERE division IN \
         (SELECT division FROM plans WHERE division = $1 {})",
        skip_locked(rumble)
    );
    let claimed = query(AssertSqlSafe(sql))
        .bind(division)
        .execute(transaction)
        .await?;
    Ok(claimed.rows_affected() == 1)
}

/// An SQL condition for the planned battles that nobody has begun.
fn untouched() -> String {
    let kind = JobKind::sql(|kind| kind == JobKind::Battle);
    format!("state = 'free' AND {kind} AND holder IS NULL AND {NEVER_FAILED}")
}

/// The place in the queue for a division's next battle. It is behind the division's own battles,
/// or else level with the first of any other, so that divisions take turns.
async fn next_place(connection: &mut AnyConnection, division: Division) -> Result<i64> {
    let sql = format!(
        "SELECT COALESCE(MAX(place) FILTER (WHERE division = $1) + 1, MIN(place), 0) FROM jobs \
         WHERE {}",
        untouched()
    );
    Ok(query_scalar(AssertSqlSafe(sql))
        .bind(division)
        .fetch_one(connection)
        .await?)
}

/// Up to `most` jobs beyond those that are queued, and whether they are the division's last.
async fn next_battles(
    rumble: &Rumble,
    transaction: &mut AnyConnection,
    division: Division,
    most: usize,
) -> Result<(Vec<QueuedJob>, bool)> {
    let seed = rumble.store.settings().seed;
    let mut planner = Planner::load(transaction, seed, division, target(rumble)).await?;
    let queued = query_as("SELECT * FROM jobs WHERE division = $1").bind(division);
    let queued = queued.fetch_all(&mut *transaction).await?;
    for job in jobs::with_lists(transaction, queued).await? {
        planner.count_planned(&job.entries, job.seed);
    }
    let fixtures = planner.next(transaction, most).await?;
    let jobs = fixtures.iter().map(|fixture| QueuedJob {
        division: Some(division),
        ..QueuedJob::new(JobKind::Battle, fixture.entry_numbers(), fixture.seed)
    });
    Ok((jobs.collect(), planner.is_complete()))
}
