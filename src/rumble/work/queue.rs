//! What the other parts of a rumble put in the queue, and ask of it.

use serde::Serialize;
use sqlx::{AnyConnection, AssertSqlSafe, query, query_as, query_scalar};
use utoipa::ToSchema;

use super::jobs::{self, Lane, QueuedJob};
use super::planning;
use super::trust::TRUSTED;
use crate::league::store::rows::list;
use crate::league::store::{Entry, EntryState, StoredBattle, unix_seconds};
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
pub async fn queue_probation(connection: &mut AnyConnection, entry: i64) -> Result<()> {
    let sql =
        "SELECT account FROM owners WHERE name = (SELECT name FROM entries WHERE number = $1)";
    let owner = query_scalar(sql).bind(entry);
    let job = QueuedJob {
        party: owner.fetch_optional(&mut *connection).await?,
        subject: Some(format!("probation {entry}")),
        ..QueuedJob::new(Lane::Probation, vec![entry], 0)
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
    let lane = match urgent {
        true => Lane::VisitorsReplay,
        false => Lane::ReplayAhead,
    };
    let WantedRounds { rounds, wins } = wanted;
    let job = QueuedJob {
        subject: Some(format!("replay {number} {rounds:?} {wins:?}")),
        battle: Some(number),
        detail: serde_json::to_string(&task).expect("a task is plain data"),
        ..QueuedJob::new(lane, battle.battle.entries.clone(), seed)
    };
    jobs::insert(connection, &[job]).await
}

/// The replay jobs that are queued or leased: the battle, its rounds, and whether it is urgent.
pub async fn queued_replays(
    connection: &mut AnyConnection,
) -> Result<Vec<(i64, WantedRounds, bool)>> {
    let replays = Lane::sql(Lane::is_replay);
    let sql = format!("SELECT * FROM jobs WHERE battle IS NOT NULL AND {replays} ORDER BY battle");
    let mut queued = Vec::new();
    for row in query(AssertSqlSafe(sql)).fetch_all(connection).await? {
        let job = QueuedJob::read(&row)?;
        let (battle, wanted) = job.wanted()?;
        queued.push((battle, wanted, job.lane == Lane::VisitorsReplay));
    }
    Ok(queued)
}

/// Drops the jobs that need this entry, which has left the rumble. Checks stay unless its jar is
/// taken down, or an author could lie for its robot and then replace it.
pub async fn cancel_jobs_of(connection: &mut AnyConnection, entry: i64) -> Result<()> {
    planning::reopen(connection).await?;
    let sql = format!(
        "DELETE FROM jobs WHERE ' ' || lineup || ' ' LIKE $1 AND (NOT {} OR EXISTS \
         (SELECT 1 FROM takedowns JOIN entries USING (jar) WHERE entries.number = $2))",
        Lane::sql(Lane::is_check)
    );
    let cancel = query(AssertSqlSafe(sql))
        .bind(format!("% {entry} %"))
        .bind(entry);
    cancel.execute(connection).await?;
    Ok(())
}

/// Those of these battles that wait for a check, and so must not be shown.
pub async fn under_check(connection: &mut AnyConnection, battles: &[i64]) -> Result<Vec<i64>> {
    let (battles, checks) = (list(battles), Lane::sql(Lane::is_check));
    let sql = format!("SELECT battle FROM jobs WHERE battle IN ({battles}) AND {checks}");
    let waiting = query_scalar(AssertSqlSafe(sql)).persistent(false);
    Ok(waiting.fetch_all(connection).await?)
}

pub async fn queue_status(rumble: &Rumble) -> Result<QueueStatus> {
    let mut connection = rumble.store.pool().acquire().await?;
    let sql = format!(
        "SELECT COUNT(*) FILTER (WHERE seen > $1), COUNT(*) FILTER (WHERE {TRUSTED}), \
         COUNT(*) FILTER (WHERE banned = 1), (SELECT COUNT(*) FROM alerts) FROM volunteers"
    );
    let counts = query_as(AssertSqlSafe(sql)).bind(unix_seconds() - 3600);
    let (active_volunteers, trusted_volunteers, banned_volunteers, alerts) =
        counts.fetch_one(&mut *connection).await?;
    let mut status = QueueStatus {
        active_volunteers,
        trusted_volunteers,
        banned_volunteers,
        alerts,
        ..QueueStatus::default()
    };
    let sql = "SELECT lane, state, COUNT(*) FROM jobs GROUP BY lane, state";
    let counts = query_as::<_, (i64, i64, i64)>(sql).fetch_all(&mut *connection);
    for (lane, state, count) in counts.await? {
        *match Lane::ALL.get(lane as usize) {
            Some(Lane::Probation) => &mut status.probations,
            Some(lane) if lane.is_check() => &mut status.checks,
            Some(lane) if lane.is_replay() => &mut status.replays,
            _ => &mut status.battles,
        } += count;
        status.leased += count * i64::from(state == 1);
        status.parked += count * i64::from(state == 2);
    }
    Ok(status)
}
