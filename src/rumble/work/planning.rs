//! Keeping the queue filled with the battles of the least played pairings.
//!
//! An upload turns a queued battle into a stored one and a withdrawal does the reverse. So a
//! pairing's sum of both stays true while the plan is made, and uploads need not wait for it.

use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor, query, query_as, query_scalar};

use super::jobs::{self, Lane, QueuedJob, skip_locked};
use crate::jar::Division;
use crate::league::planning::Planner;
use crate::league::store::StoreError;
use crate::rumble::{Result, Rumble, RumbleError};

/// The bounds of how many free battles a division is filled up to.
pub const SMALLEST_FILL: i64 = 200;
const LARGEST_FILL: i64 = 20_000;
/// Battles that volunteers failed at do not count towards a fill, but they do towards this.
const MAX_FREE: i64 = 50_000;

/// One division's part of the queue.
struct Stock {
    robots: i64,
    /// Changes with the active entries, and with the battles that a pairing is to get.
    roster: String,
    planned_roster: String,
    complete: bool,
    fresh: i64,
    free: i64,
    /// From the jobs that are leased now, or from the recent leases if the queue has run dry.
    demand: i64,
}

impl Stock {
    async fn of(
        rumble: &Rumble,
        connection: &mut AnyConnection,
        division: Division,
    ) -> Result<Stock> {
        let sql = "SELECT robots, robots || ' ' || numbers || ' ' || squares, roster, complete, \
                   fresh, free, leased, (SELECT COUNT(*) FROM leases) FROM plans, \
                   (SELECT COUNT(*) AS robots, COALESCE(SUM(number), 0) AS numbers, \
                   COALESCE(SUM(number * number), 0) AS squares \
                   FROM entries WHERE division = $1 AND state = 'active') AS active, \
                   (SELECT COUNT(*) FILTER (WHERE state = 0 AND failed = '') AS fresh, \
                   COUNT(*) FILTER (WHERE state <> 1) AS free, \
                   COUNT(*) FILTER (WHERE state = 1) AS leased \
                   FROM jobs WHERE division = $1) AS queued WHERE division = $1";
        let select = query_as::<_, (_, String, _, i64, _, _, i64, i64)>(sql).bind(division.name());
        let (robots, roster, planned_roster, complete, fresh, free, leased, leases) =
            select.fetch_one(connection).await?;
        Ok(Stock {
            robots,
            roster: format!("{roster} {}", target(rumble)),
            planned_roster,
            complete: complete == 1,
            fresh,
            free,
            demand: (4 * leased).max(50 * leases),
        })
    }

    /// It grows with the demand, and with the pairings that each plan has to read.
    fn fill(&self) -> i64 {
        self.demand
            .max(self.robots.pow(2) / 200)
            .clamp(SMALLEST_FILL, LARGEST_FILL)
    }

    fn is_outdated(&self) -> bool {
        self.roster != self.planned_roster
    }

    fn needs_plan(&self) -> bool {
        let is_low = self.fresh <= self.fill() / 2 && self.free < MAX_FREE;
        self.is_outdated() || (is_low && !self.complete)
    }
}

fn target(rumble: &Rumble) -> u32 {
    rumble.options.battles.unwrap_or(u32::MAX)
}

/// Has the divisions planned on, because battles that they counted on are gone.
pub async fn reopen(connection: &mut AnyConnection) -> Result<()> {
    query("UPDATE plans SET complete = 0")
        .execute(connection)
        .await?;
    Ok(())
}

pub async fn refill(rumble: &Rumble, connection: &mut AnyConnection) -> Result<()> {
    for &division in &rumble.store.settings().divisions {
        let stock = Stock::of(rumble, connection, division).await?;
        if stock.is_outdated() {
            make_way(rumble, connection, division).await?;
        }
        if stock.needs_plan() {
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
    let stock = Stock::of(rumble, &mut transaction, division).await?;
    let most = (stock.fill() - stock.fresh).max(0) as usize;
    let (mut battles, is_complete) = next_battles(rumble, &mut transaction, division, most).await?;
    let first = next_place(&mut transaction, division).await?;
    for (job, place) in battles.iter_mut().zip(first..) {
        job.place = place;
    }
    jobs::insert(&mut transaction, &battles).await?;
    query("UPDATE plans SET roster = $1, complete = $2 WHERE division = $3")
        .bind(&stock.roster)
        .bind(i64::from(is_complete))
        .bind(division.name())
        .execute(&mut *transaction)
        .await?;
    Ok(transaction.commit().await?)
}

/// Drops the battles that nobody has begun, so that a new robot does not wait behind them.
async fn make_way(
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
            .bind(division.name())
            .execute(&mut *transaction)
            .await?;
    }
    Ok(transaction.commit().await?)
}

/// Gives whether no other server is planning the division. None can until the transaction ends.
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
        .bind(division.name())
        .execute(transaction)
        .await?;
    Ok(claimed.rows_affected() == 1)
}

/// An SQL condition for the planned battles that nobody has begun.
fn untouched() -> String {
    let lane = Lane::sql(|lane| lane == Lane::Battle);
    format!("state = 0 AND {lane} AND holder IS NULL AND failed = ''")
}

/// Behind the division's own battles, or else level with the first of any: divisions take turns.
async fn next_place(connection: &mut AnyConnection, division: Division) -> Result<i64> {
    let sql = format!(
        "SELECT COALESCE(MAX(place) FILTER (WHERE division = $1) + 1, MIN(place), 0) FROM jobs \
         WHERE {}",
        untouched()
    );
    Ok(query_scalar(AssertSqlSafe(sql))
        .bind(division.name())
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
    let queued = query_as::<_, (String, i64)>("SELECT lineup, seed FROM jobs WHERE division = $1");
    let queued = queued.bind(division.name()).fetch_all(&mut *transaction);
    for (lineup, seed) in queued.await? {
        let entries: Vec<i64> = lineup.split(' ').flat_map(str::parse).collect();
        planner.count_planned(&entries, seed);
    }
    let fixtures = planner.next(transaction, most).await?;
    let jobs = fixtures.iter().map(|fixture| QueuedJob {
        division: Some(division),
        ..QueuedJob::new(Lane::Battle, fixture.entry_numbers(), fixture.seed)
    });
    Ok((jobs.collect(), planner.is_complete()))
}
