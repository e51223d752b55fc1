//! What the operator should look into.

use jarena_rules::IncidentKind;
use serde::{Deserialize, Serialize};
use sqlx::{AnyConnection, AssertSqlSafe, query, query_as, query_scalar};
use utoipa::ToSchema;

use super::job::{FAILURES_TO_PARK, JobId, JobKind};
use super::trust::{self, TRUSTED};
use crate::league::store::columns::from_row;
use crate::league::store::{AccountNumber, BattleNumber, PlayedBattle, storable, unix_seconds};
use crate::rumble::{Refusal, Result, Rumble};

const MAX_LISTED: i64 = 200;
/// How long work may wait for a trusted volunteer that could take it, in seconds.
const LONGEST_WAIT: i64 = 3600;

const PARKED: &str = "parked";
const TOO_FEW_TRUSTED: &str = "too few trusted";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Alert {
    pub number: i64,
    pub message: String,
    /// When it last happened, in Unix seconds.
    pub raised: i64,
}

from_row!(Alert {
    number,
    message,
    raised
});

/// The newest first.
pub async fn alerts(rumble: &Rumble) -> Result<Vec<Alert>> {
    let sql =
        "SELECT number, message, raised FROM alerts ORDER BY raised DESC, number DESC LIMIT $1";
    let rows = query_as(sql)
        .bind(MAX_LISTED)
        .fetch_all(rumble.store.pool());
    Ok(rows.await?)
}

/// Dismissing the alert of parked jobs hands them out again.
pub async fn dismiss_alert(rumble: &Rumble, number: i64) -> Result<()> {
    let mut change = rumble.store.change().await?;
    let delete = query_scalar("DELETE FROM alerts WHERE number = $1 RETURNING subject");
    let subjects: Vec<String> = delete.bind(number).fetch_all(&mut *change).await?;
    let missing = || Refusal::NotFound.because(format!("there is no alert {number}"));
    if subjects.first().ok_or_else(missing)? == PARKED {
        for sql in [
            "DELETE FROM job_failures WHERE job IN (SELECT id FROM jobs WHERE state = 'parked')",
            "UPDATE jobs SET state = 'free' WHERE state = 'parked'",
        ] {
            query(sql).execute(&mut *change).await?;
        }
    }
    Ok(change.commit().await?)
}

/// A subject has one alert, so that a fault that recurs does not bury the others.
async fn raise(connection: &mut AnyConnection, subject: &str, message: &str) -> Result<()> {
    tracing::warn!(alert = message, "an alert for the operator");
    let sql = "INSERT INTO alerts (subject, message, raised) VALUES ($1, $2, $3) \
               ON CONFLICT (subject) DO UPDATE SET message = $2, raised = $3";
    let upsert = query(sql).bind(subject).bind(storable(message));
    upsert.bind(unix_seconds()).execute(connection).await?;
    Ok(())
}

pub(super) async fn parked(change: &mut AnyConnection, robots: &str, why: &str) -> Result<()> {
    let message = format!(
        "Jobs that {FAILURES_TO_PARK} volunteers could not do are parked until you dismiss this \
         alert. The latest is for {robots}, and its last volunteer failed with: {why}"
    );
    raise(change, PARKED, &message).await
}

pub(super) async fn banned(change: &mut AnyConnection, name: &str, strikes: i64) -> Result<()> {
    let message = format!(
        "{name} was outvoted {strikes} times and is banned. All that it sent is withdrawn."
    );
    raise(change, &format!("banned {name}"), &message).await
}

pub(super) async fn three_answers(
    change: &mut AnyConnection,
    number: BattleNumber,
    battle: &PlayedBattle,
    voters: &[Option<AccountNumber>],
) -> Result<()> {
    let message = format!(
        "Three volunteers got three different results for {}. That points to a fault in jarena, \
         so no volunteer is penalised, and the first result stays.",
        describe(change, number, battle, voters).await?
    );
    raise(change, &format!("three answers {number}"), &message).await
}

pub(super) async fn not_repeatable(
    change: &mut AnyConnection,
    number: BattleNumber,
    battle: &PlayedBattle,
    voters: &[Option<AccountNumber>],
) -> Result<()> {
    let message = format!(
        "The results for {} differ, and the last reports it as not repeatable. No volunteer is \
         penalised, and the first result stays.",
        describe(change, number, battle, voters).await?
    );
    // One robot can cause this in each of its battles.
    let incidents = &battle.result.incidents;
    let cause = incidents
        .iter()
        .find(|one| one.kind == IncidentKind::NotRepeatable);
    let robot = storable(cause.map_or("", |one| &one.robot));
    raise(change, &format!("not repeatable {robot}"), &message).await
}

pub(super) async fn other_sandbox(
    change: &mut AnyConnection,
    number: BattleNumber,
    stored: &PlayedBattle,
    voters: &[Option<AccountNumber>],
) -> Result<()> {
    let version = stored.result.sandbox_version;
    let message = format!(
        "The results for {} differ, but the first is from version {version} of the sandbox. \
         No volunteer is penalised, and the first result stays.",
        describe(change, number, stored, voters).await?
    );
    raise(change, &format!("sandbox {version}"), &message).await
}

pub(super) async fn lone_eviction(
    change: &mut AnyConnection,
    number: BattleNumber,
    stored: &PlayedBattle,
    sender: AccountNumber,
) -> Result<()> {
    let message = format!(
        "A robot was sent off in {}, but not when two others played it. The result is corrected, \
         and no volunteer is penalised. If this recurs, that machine is too slow, \
         or its owner is lying.",
        describe(change, number, stored, &[Some(sender)]).await?
    );
    raise(change, &format!("lone eviction {sender}"), &message).await
}

/// It names who answered, since a checker can shield a liar by causing such alerts.
async fn describe(
    change: &mut AnyConnection,
    number: BattleNumber,
    battle: &PlayedBattle,
    voters: &[Option<AccountNumber>],
) -> Result<String> {
    let mut names = Vec::new();
    for &account in voters.iter().flatten() {
        names.push(trust::enrol(change, account).await?);
    }
    let ids: Vec<_> = battle.result.results.iter().map(|row| &*row.id).collect();
    let (ids, names) = (ids.join(", "), names.join(", then "));
    Ok(format!("battle {number} ({ids}; played by {names})"))
}

/// Keeps an alert up for as long as work waits for want of trusted volunteers.
pub(super) async fn watch_trusted_work(connection: &mut AnyConnection) -> Result<()> {
    let waiting = format!(
        "SELECT id FROM jobs WHERE state = 'free' AND {}",
        JobKind::sql(JobKind::needs_trust)
    );
    // A job bars at most two accounts, so with three trusted ones no job needs a look.
    let sql = format!(
        "WITH trusted AS (SELECT account FROM volunteers WHERE {TRUSTED} LIMIT 3) \
         SELECT COALESCE(({waiting} AND place < $1 LIMIT 1), \
         ({waiting} AND (SELECT COUNT(*) FROM trusted) < 3 AND NOT EXISTS (SELECT 1 FROM trusted \
         WHERE account NOT IN (COALESCE(party, 0), COALESCE(checker, 0))) LIMIT 1))"
    );
    let stuck = query_scalar(AssertSqlSafe(sql)).bind(unix_seconds() - LONGEST_WAIT);
    let stuck: Option<JobId> = stuck.fetch_one(&mut *connection).await?;
    let alert = query_scalar("SELECT number FROM alerts WHERE subject = $1").bind(TOO_FEW_TRUSTED);
    match (stuck, alert.fetch_optional(&mut *connection).await?) {
        (Some(_), None::<i64>) => {
            let message = "Checks, disputes or probations are waiting, because too few trusted \
                           volunteers are at work. Name more: nobody checks its own battles or \
                           judges its own robot, and a dispute needs one that is neither side.";
            raise(connection, TOO_FEW_TRUSTED, message).await
        }
        (None, Some(number)) => {
            let delete = query("DELETE FROM alerts WHERE number = $1").bind(number);
            Ok(delete.execute(connection).await.map(drop)?)
        }
        _ => Ok(()),
    }
}
