//! What the other parts of a rumble put in the queue, and ask of it.

use serde::Serialize;
use sqlx::{AnyConnection, AssertSqlSafe, query, query_as, query_scalar};
use utoipa::ToSchema;

use super::job::{JobKind, JobState, QueuedJob};
use super::trust::TRUSTED;
use super::{jobs, planning};
use crate::league::store::columns::from_row;
use crate::league::store::rows::list;
use crate::league::store::{
    BattleNumber, Entry, EntryNumber, EntryState, Seed, StoredBattle, unix_seconds,
};
use crate::rumble::protocol::{Task, WantedRounds};
use crate::rumble::{Result, Rumble};

/// Counts over all servers. Those of jobs by kind include leased and parked ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct QueueStatus {
    pub battles: i64,
    pub checks: i64,
    pub probations: i64,
    pub replays: i64,
    pub leased: i64,
    pub parked: i64,
    /// The volunteers that asked for work or sent some within the last hour.
    pub active_volunteers: i64,
    pub trusted_volunteers: i64,
    pub banned_volunteers: i64,
    pub alerts: i64,
}

from_row!(QueueStatus {
    active_volunteers, trusted_volunteers, banned_volunteers, alerts;
    battles, checks, probations, replays, leased, parked
});

impl std::fmt::Display for QueueStatus {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "Jobs: battles {}, checks {}, probations {}, replays {}; leased {}, parked {}. \
             Volunteers at work in the last hour: {}.",
            self.battles,
            self.checks,
            self.probations,
            self.replays,
            self.leased,
            self.parked,
            self.active_volunteers
        )
    }
}

/// Brings the queue in line with entries whose states have changed.
pub async fn update_jobs_of(change: &mut AnyConnection, changed: &[Entry]) -> Result<()> {
    for entry in changed.iter().filter(|one| one.state != EntryState::Active) {
        cancel_jobs_of(change, entry.number).await?;
        if entry.state == EntryState::Probation {
            queue_probation(change, entry.number).await?;
        }
    }
    Ok(())
}

/// Queues an entry's probation for a trusted volunteer other than its owner, unless it is queued.
pub async fn queue_probation(connection: &mut AnyConnection, entry: EntryNumber) -> Result<()> {
    let sql =
        "SELECT account FROM owners WHERE name = (SELECT name FROM entries WHERE number = $1)";
    let owner = query_scalar(sql).bind(entry);
    let job = QueuedJob {
        party: owner.fetch_optional(&mut *connection).await?,
        subject: Some(format!("probation {entry}")),
        ..QueuedJob::new(JobKind::Probation, vec![entry], Seed::default())
    };
    jobs::insert(connection, &[job]).await
}

/// Queues the recording of rounds, unless the same job is queued. An `urgent` one has a visitor
/// waiting, and goes before battles.
pub async fn queue_replay(
    connection: &mut AnyConnection,
    battle: &StoredBattle,
    wanted: &WantedRounds,
    urgent: bool,
) -> Result<()> {
    let (number, seed) = (battle.number, battle.battle.result.seed);
    let task = Task::Replay {
        rules: battle.battle.rules.clone(),
        seed,
        wanted: wanted.clone(),
    };
    let kind = match urgent {
        true => JobKind::VisitorsReplay,
        false => JobKind::ReplayAhead,
    };
    let WantedRounds { rounds, wins } = wanted;
    let job = QueuedJob {
        subject: Some(format!("replay {number} {rounds:?} {wins:?}")),
        battle: Some(number),
        replay_task: Some(serde_json::to_string(&task).expect("a task is plain data")),
        ..QueuedJob::new(kind, battle.battle.entries.clone(), Seed(seed))
    };
    jobs::insert(connection, &[job]).await
}

/// The replay jobs that are queued or leased: the battle, its rounds, and whether it is urgent.
pub async fn queued_replays(
    connection: &mut AnyConnection,
) -> Result<Vec<(BattleNumber, WantedRounds, bool)>> {
    let replays = JobKind::sql(JobKind::is_replay);
    let sql = format!("SELECT * FROM jobs WHERE battle IS NOT NULL AND {replays} ORDER BY battle");
    let mut queued = Vec::new();
    for job in query_as::<_, QueuedJob>(AssertSqlSafe(sql))
        .fetch_all(connection)
        .await?
    {
        let (battle, wanted) = job.wanted()?;
        queued.push((battle, wanted, job.kind == JobKind::VisitorsReplay));
    }
    Ok(queued)
}

/// Drops the jobs that need this entry, which has left the rumble. Checks stay unless its jar is
/// taken down, or an author could lie for its robot and then replace it.
pub async fn cancel_jobs_of(connection: &mut AnyConnection, entry: EntryNumber) -> Result<()> {
    planning::mark_incomplete(connection).await?;
    let sql = format!(
        "DELETE FROM jobs WHERE id IN (SELECT job FROM job_entries WHERE entry = $1) \
         AND (NOT {} OR EXISTS \
         (SELECT 1 FROM takedowns JOIN entries USING (jar) WHERE entries.number = $1))",
        JobKind::sql(JobKind::is_check)
    );
    let cancel = query(AssertSqlSafe(sql)).bind(entry);
    cancel.execute(connection).await?;
    Ok(())
}

/// Those of these battles that wait for a check, and so must not be shown.
pub async fn under_check(
    connection: &mut AnyConnection,
    battles: &[BattleNumber],
) -> Result<Vec<BattleNumber>> {
    let (battles, checks) = (list(battles), JobKind::sql(JobKind::is_check));
    let sql = format!("SELECT battle FROM jobs WHERE battle IN ({battles}) AND {checks}");
    let waiting = query_scalar(AssertSqlSafe(sql)).persistent(false);
    Ok(waiting.fetch_all(connection).await?)
}

pub async fn queue_status(rumble: &Rumble) -> Result<QueueStatus> {
    let mut connection = rumble.store.pool().acquire().await?;
    let sql = format!(
        "SELECT COUNT(*) FILTER (WHERE seen > $1) AS active_volunteers, \
         COUNT(*) FILTER (WHERE {TRUSTED}) AS trusted_volunteers, \
         COUNT(*) FILTER (WHERE banned = 1) AS banned_volunteers, \
         (SELECT COUNT(*) FROM alerts) AS alerts FROM volunteers"
    );
    let counts = query_as(AssertSqlSafe(sql)).bind(unix_seconds() - 3600);
    let mut status: QueueStatus = counts.fetch_one(&mut *connection).await?;
    let sql = "SELECT kind, state, COUNT(*) FROM jobs GROUP BY kind, state";
    let counts = query_as::<_, (JobKind, JobState, i64)>(sql).fetch_all(&mut *connection);
    for (kind, state, count) in counts.await? {
        *match kind {
            JobKind::Probation => &mut status.probations,
            _ if kind.is_check() => &mut status.checks,
            _ if kind.is_replay() => &mut status.replays,
            _ => &mut status.battles,
        } += count;
        status.leased += count * i64::from(state == JobState::Leased);
        status.parked += count * i64::from(state == JobState::Parked);
    }
    Ok(status)
}
