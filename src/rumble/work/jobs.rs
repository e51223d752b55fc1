//! A job as the database holds it.

use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Row, query};

use super::random_number;
use crate::jar::Division;
use crate::league::store::recording::lineup_text;
use crate::league::store::rows::{Insert, list};
use crate::league::store::{Entry, StoreError, entries_among, unix_seconds};
use crate::rumble::protocol::{Task, WantedRounds};
use crate::rumble::{Result, Rumble};

/// A job that so many volunteers failed at waits for the operator.
pub const FAILURES_TO_PARK: usize = 3;

const JOBS: Insert = Insert {
    table: "jobs (id, lane, place, division, lineup, seed, subject, battle, detail, party, \
            checker, failed, retry, state)",
    columns: 14,
    // A replay that is asked for again moves up, if a visitor now waits for it.
    conflict: "ON CONFLICT (subject) WHERE subject IS NOT NULL \
               DO UPDATE SET lane = excluded.lane WHERE excluded.lane < jobs.lane",
};

/// The kinds of job, in the order in which they are handed out. Their numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lane {
    Probation = 0,
    VisitorsReplay = 1,
    Dispute = 2,
    /// A check that has a cause, and was not drawn by chance.
    Suspicion = 3,
    Check = 4,
    Withdrawn = 5,
    Battle = 6,
    ReplayAhead = 7,
}

impl Lane {
    pub const ALL: [Lane; 8] = [
        Self::Probation,
        Self::VisitorsReplay,
        Self::Dispute,
        Self::Suspicion,
        Self::Check,
        Self::Withdrawn,
        Self::Battle,
        Self::ReplayAhead,
    ];

    pub fn is_battle(self) -> bool {
        matches!(self, Self::Withdrawn | Self::Battle)
    }

    pub fn is_check(self) -> bool {
        matches!(self, Self::Dispute | Self::Suspicion | Self::Check)
    }

    pub fn is_replay(self) -> bool {
        matches!(self, Self::VisitorsReplay | Self::ReplayAhead)
    }

    pub fn needs_trust(self) -> bool {
        self == Self::Probation || self.is_check()
    }

    /// An SQL condition for the jobs in such lanes.
    pub fn sql(is_meant: impl Fn(Lane) -> bool) -> String {
        let lanes = Self::ALL.into_iter().filter(|&lane| is_meant(lane));
        let numbers: Vec<_> = lanes.map(|lane| (lane as i64).to_string()).collect();
        format!("lane IN ({})", numbers.join(", "))
    }
}

/// `migrations/2/work.sql` explains the fields.
#[derive(Clone, Debug)]
pub struct QueuedJob {
    pub id: i64,
    pub lane: Lane,
    pub place: i64,
    pub division: Option<Division>,
    pub entries: Vec<i64>,
    pub seed: i64,
    pub subject: Option<String>,
    pub battle: Option<i64>,
    pub detail: String,
    pub party: Option<i64>,
    pub checker: Option<i64>,
    pub failed: Vec<i64>,
    pub retry: i64,
    pub parked: bool,
}

impl QueuedJob {
    /// It goes to the end of its lane.
    pub fn new(lane: Lane, entries: Vec<i64>, seed: i64) -> QueuedJob {
        QueuedJob {
            id: random_number(),
            lane,
            place: unix_seconds(),
            division: None,
            entries,
            seed,
            subject: None,
            battle: None,
            detail: String::new(),
            party: None,
            checker: None,
            failed: Vec::new(),
            retry: 0,
            parked: false,
        }
    }

    pub fn read(row: &AnyRow) -> Result<QueuedJob> {
        let id = row.try_get("id")?;
        let numbers = |column: &str| -> Result<Vec<i64>> {
            let text: String = row.try_get(column)?;
            let number = |word: &str| Ok(word.parse().map_err(|_| damaged(id))?);
            text.split_whitespace().map(number).collect()
        };
        let lane: i64 = row.try_get("lane")?;
        let division: Option<String> = row.try_get("division")?;
        Ok(QueuedJob {
            id,
            lane: *Lane::ALL.get(lane as usize).ok_or_else(|| damaged(id))?,
            place: row.try_get("place")?,
            division: division.and_then(|name| name.parse().ok()),
            entries: numbers("lineup")?,
            seed: row.try_get("seed")?,
            subject: row.try_get("subject")?,
            battle: row.try_get("battle")?,
            detail: row.try_get("detail")?,
            party: row.try_get("party")?,
            checker: row.try_get("checker")?,
            failed: numbers("failed")?,
            retry: row.try_get("retry")?,
            parked: row.try_get::<i64, _>("state")? == 2,
        })
    }

    /// The id that volunteers see.
    pub fn name(&self) -> String {
        format!("{:016x}", self.id)
    }

    pub fn task(&self, rumble: &Rumble, division: Division) -> Result<Task> {
        match self.lane {
            Lane::Probation => Ok(Task::Probation {
                rounds: rumble.store.settings().rounds,
            }),
            lane if lane.is_replay() => self.replay_task(),
            _ => Ok(Task::Battle {
                rules: rumble.store.settings().rules(division),
                seed: self.seed,
            }),
        }
    }

    /// What a replay is to record.
    pub fn wanted(&self) -> Result<(i64, WantedRounds)> {
        match (self.battle, self.replay_task()?) {
            (Some(battle), Task::Replay { wanted, .. }) => Ok((battle, wanted)),
            _ => Err(damaged(self.id).into()),
        }
    }

    fn replay_task(&self) -> Result<Task> {
        Ok(serde_json::from_str(&self.detail).map_err(|_| damaged(self.id))?)
    }

    /// Others get the job first, for the length of a lease.
    pub fn fail(&mut self, rumble: &Rumble, account: i64) {
        if !self.failed.contains(&account) {
            self.failed.push(account);
        }
        self.retry = unix_seconds() + super::leases::seconds(rumble);
        self.parked = self.failed.len() >= FAILURES_TO_PARK;
    }
}

fn damaged(id: i64) -> StoreError {
    StoreError::Damaged(format!("job {id:016x}"))
}

pub async fn insert(connection: &mut AnyConnection, jobs: &[QueuedJob]) -> Result<()> {
    let written = JOBS.run(connection, jobs, |sql, job| {
        let failed: String = job.failed.iter().map(|one| format!(" {one} ")).collect();
        sql.bind(job.id)
            .bind(job.lane as i64)
            .bind(job.place)
            .bind(job.division.map(Division::name))
            .bind(lineup_text(&job.entries))
            .bind(job.seed)
            .bind(job.subject.as_deref())
            .bind(job.battle)
            .bind(job.detail.as_str())
            .bind(job.party)
            .bind(job.checker)
            .bind(failed)
            .bind(job.retry)
            .bind(2 * i64::from(job.parked))
    });
    written.await?;
    Ok(())
}

/// Removes the jobs that meet an SQL condition, and gives them.
pub async fn take(connection: &mut AnyConnection, condition: &str) -> Result<Vec<QueuedJob>> {
    let sql = format!("DELETE FROM jobs WHERE {condition} RETURNING *");
    let rows = query(AssertSqlSafe(sql))
        .persistent(false)
        .fetch_all(connection)
        .await?;
    rows.iter().map(QueuedJob::read).collect()
}

/// Removes the checks and replays of stored battles.
pub async fn drop_for(connection: &mut AnyConnection, battles: &[i64]) -> Result<()> {
    let condition = format!("battle IN ({})", list(battles));
    take(connection, &condition).await.map(drop)
}

/// The entries that the jobs need, by number.
pub async fn entries_of(connection: &mut AnyConnection, jobs: &[QueuedJob]) -> Result<Vec<Entry>> {
    let numbers: Vec<i64> = jobs.iter().flat_map(|job| job.entries.clone()).collect();
    Ok(entries_among(connection, &numbers).await?)
}

/// Ends a `SELECT` that takes the rows which nobody else has taken. SQLite has one writer anyway.
pub fn skip_locked(rumble: &Rumble) -> &'static str {
    match rumble.store.is_postgres() {
        true => "FOR UPDATE SKIP LOCKED",
        false => "",
    }
}
