//! Playing battles again, and settling who was right.

use std::collections::HashMap;

use jarena_rules::{BattleResult, RULES_VERSION};
use sqlx::{AnyConnection, AssertSqlSafe, query, query_as, query_scalar};

use super::job::{JobId, JobKind, QueuedJob};
use super::trust::{self, Standing, TRUSTED};
use super::validation::Fingerprint;
use super::{alerts, bans, jobs};
use crate::battle::SANDBOX_VERSION;
use crate::league::store::rows::list;
use crate::league::store::{
    AccountNumber, BattleNumber, Entry, PlayedBattle, Seed, StoredBattle, battles_among, failures,
    recording,
};
use crate::probation::conduct;
use crate::rumble::{Result, entering, replays};

/// How many of an account's drawn checks wait at most.
pub const MAX_WAITING: i64 = 200;
/// The random order in which drawn checks are kept when too many wait. Nobody can foresee it: the
/// sender does not know the job's id, and the checker does not know the battle's number.
const SAMPLE_ORDER: &str = "(id % 65521 + battle * 40503) % 65521";
/// How many of an outvoted volunteer's battles are checked.
const LATEST: i64 = 20;
const STRIKES_TO_BAN: i64 = 3;

/// A trusted volunteer's answer to a check.
pub struct CheckResult {
    pub job: QueuedJob,
    pub played: PlayedBattle,
}

pub fn job(
    kind: JobKind,
    number: BattleNumber,
    battle: &PlayedBattle,
    sender: AccountNumber,
) -> QueuedJob {
    QueuedJob {
        subject: Some(format!("check {number}")),
        battle: Some(number),
        first_answer: Some(Fingerprint::of(&battle.result)),
        party: Some(sender),
        ..QueuedJob::new(kind, battle.entries.clone(), Seed(battle.result.seed))
    }
}

/// Whether a result is always checked. A robot's failure must not rest on one volunteer's word, and
/// an eviction, which excuses a wrong result, must not let one stand.
pub fn needs_confirmation(result: &BattleResult) -> bool {
    result.has_eviction() || !conduct::failures(result).is_empty()
}

/// How many more battles that need confirmation an account may send. They cost a newcomer
/// nothing to make up, and a trusted volunteer a battle each.
pub async fn room_for_unconfirmed(
    change: &mut AnyConnection,
    sender: AccountNumber,
    standing: Standing,
) -> Result<i64> {
    if standing.trusted {
        return Ok(i64::MAX);
    }
    let kinds = JobKind::sql(|kind| matches!(kind, JobKind::Suspicion | JobKind::Dispute));
    let sql = format!("SELECT COUNT(*) FROM jobs WHERE party = $1 AND {kinds}");
    let waiting: i64 = query_scalar(AssertSqlSafe(sql))
        .bind(sender)
        .fetch_one(change)
        .await?;
    Ok(MAX_WAITING - waiting)
}

/// Queues checks that were drawn by chance. When too many wait, a random sample of them stays, so
/// no lie can hide before or behind a run of honest battles.
pub async fn queue_drawn(
    change: &mut AnyConnection,
    sender: AccountNumber,
    standing: Standing,
    drawn: &[QueuedJob],
) -> Result<()> {
    if drawn.is_empty() {
        return Ok(());
    }
    let waiting = format!(
        "party = $1 AND holder IS NULL AND {}",
        JobKind::sql(|kind| kind == JobKind::Check)
    );
    let sql = format!(
        "SELECT (SELECT COUNT(*) FROM jobs WHERE {waiting}), \
         (SELECT account FROM volunteers WHERE {TRUSTED} AND account <> $1 LIMIT 1)"
    );
    let (before, checker): (i64, Option<AccountNumber>) = query_as(AssertSqlSafe(sql))
        .bind(sender)
        .fetch_one(&mut *change)
        .await?;
    if standing.trusted && checker.is_none() {
        return Ok(());
    }
    jobs::insert(change, drawn).await?;
    if before + drawn.len() as i64 > MAX_WAITING {
        let sql = format!(
            "DELETE FROM jobs WHERE {waiting} AND id NOT IN \
             (SELECT id FROM jobs WHERE {waiting} ORDER BY {SAMPLE_ORDER} LIMIT {MAX_WAITING})"
        );
        query(AssertSqlSafe(sql))
            .bind(sender)
            .execute(change)
            .await?;
    }
    Ok(())
}

/// Queues checks of those of these battles that a volunteer sent and none has confirmed.
pub async fn queue_unconfirmed(change: &mut AnyConnection, battles: &[BattleNumber]) -> Result<()> {
    let sql = format!(
        "SELECT battle, sender FROM reports WHERE battle IN ({}) AND checker IS NULL",
        list(battles)
    );
    let senders =
        query_as::<_, (BattleNumber, AccountNumber)>(AssertSqlSafe(sql)).persistent(false);
    let senders = HashMap::<_, _>::from_iter(senders.fetch_all(&mut *change).await?);
    let mut checks = Vec::new();
    for stored in battles_among(change, battles).await? {
        let is_current = stored.battle.result.rules_version == RULES_VERSION;
        if let Some(&sender) = senders.get(&stored.number).filter(|_| is_current) {
            checks.push(job(
                JobKind::Suspicion,
                stored.number,
                &stored.battle,
                sender,
            ));
        }
    }
    jobs::insert(change, &checks).await
}

/// Takes in the checks that `checker` played. Their jobs are removed already.
pub async fn judge(
    change: &mut AnyConnection,
    checker: AccountNumber,
    results: Vec<CheckResult>,
    entries: &[Entry],
) -> Result<()> {
    let (mut confirmed, mut matched, mut outvoted) = (Vec::new(), Vec::new(), Vec::new());
    let mut failed = Vec::new();
    for CheckResult { mut job, played } in results {
        let first = job.first_answer.clone().filter(Fingerprint::is_current);
        let (Some(battle), Some(sender), Some(first)) = (job.battle, job.party, first) else {
            continue;
        };
        let answer = Fingerprint::of(&played.result);
        let voters = [Some(sender), job.checker, Some(checker)];
        if job.kind == JobKind::Check && answer == first {
            confirmed.push(battle);
            matched.push(sender);
            continue;
        }
        let Some(stored) = battles_among(change, &[battle]).await?.pop() else {
            continue;
        };
        let sandbox = stored.battle.result.sandbox_version;
        // Its sender could have chosen it for a check, so it earns no trust.
        let is_chosen = needs_confirmation(&stored.battle.result);
        if is_chosen {
            failed.extend(failures::confirm(change, battle, &played, checker).await?);
        }
        match job.checker {
            None if answer == first => {
                confirmed.push(battle);
                matched.extend((!is_chosen).then_some(sender));
            }
            _ if sandbox != SANDBOX_VERSION && answer == first => confirmed.push(battle),
            _ if sandbox != SANDBOX_VERSION => {
                alerts::other_sandbox(change, battle, &stored.battle, &voters).await?
            }
            _ if !played.result.repeatable => {
                alerts::not_repeatable(change, battle, &played, &voters).await?
            }
            None => {
                job.second_answer = Some(answer);
                (job.id, job.kind, job.checker) =
                    (JobId::random(), JobKind::Dispute, Some(checker));
                job.failed.clear();
                jobs::insert(change, &[job]).await?;
            }
            Some(earlier) if answer == first => {
                confirmed.push(battle);
                matched.extend((!is_chosen).then_some(sender));
                outvoted.push((earlier, sender));
            }
            Some(earlier) if job.second_answer.as_ref() == Some(&answer) => {
                correct(
                    change,
                    &stored,
                    &played,
                    entries,
                    [sender, earlier, checker],
                )
                .await?;
                match stored.battle.result.has_eviction() {
                    true => alerts::lone_eviction(change, battle, &stored.battle, sender).await?,
                    false => outvoted.push((sender, earlier)),
                }
            }
            Some(_) => alerts::three_answers(change, battle, &played, &voters).await?,
        }
    }
    if !confirmed.is_empty() {
        let list = list(&confirmed);
        let sql = format!("UPDATE reports SET checker = $1 WHERE battle IN ({list})");
        query(AssertSqlSafe(sql))
            .bind(checker)
            .persistent(false)
            .execute(&mut *change)
            .await?;
    }
    trust::count_matches(change, &matched, 1).await?;
    for entry in failed {
        entering::judge_failures(change, entry, checker).await?;
    }
    // Last, so that a ban finds all that this upload has changed.
    for (loser, voter) in outvoted {
        strike(change, loser, voter, checker).await?;
    }
    Ok(())
}

/// Stores the majority's result, which from now on is the decider's.
async fn correct(
    change: &mut AnyConnection,
    wrong: &StoredBattle,
    played: &PlayedBattle,
    entries: &[Entry],
    [sender, checker, decider]: [AccountNumber; 3],
) -> Result<()> {
    let battle = wrong.number;
    recording::replace(change, wrong, played, entries).await?;
    replays::forget(change, &[battle]).await?;
    let report = query("UPDATE reports SET sender = $1, checker = $2 WHERE battle = $3");
    let report = report.bind(decider).bind(checker).bind(battle);
    report.execute(&mut *change).await?;
    trust::count_battles(change, sender, -1).await?;
    trust::count_battles(change, decider, 1).await
}

/// Notes that `voter` and `decider` have outvoted a volunteer, which loses its trust or is banned.
async fn strike(
    change: &mut AnyConnection,
    loser: AccountNumber,
    voter: AccountNumber,
    decider: AccountNumber,
) -> Result<()> {
    // Either may have been banned for an earlier answer of the same upload.
    let sql = "INSERT INTO strikes SELECT $1, $2, $3 WHERE NOT EXISTS \
               (SELECT 1 FROM volunteers WHERE account IN ($1, $2) AND banned = 1)";
    let insert = query(sql).bind(loser).bind(voter).bind(decider);
    if insert.execute(&mut *change).await?.rows_affected() == 0 {
        return Ok(());
    }
    tracing::warn!(account = loser.0, "a volunteer is outvoted");
    let strikes = query_scalar("SELECT COUNT(*) FROM strikes WHERE account = $1").bind(loser);
    let strikes: i64 = strikes.fetch_one(&mut *change).await?;
    if strikes >= STRIKES_TO_BAN {
        let name = bans::ban_within(change, loser).await?;
        return alerts::banned(change, &name, strikes).await;
    }
    trust::make_newcomer(change, loser).await?;
    let sql = format!(
        "SELECT battle FROM reports WHERE sender = $1 AND checker IS NULL AND NOT EXISTS \
         (SELECT 1 FROM jobs WHERE jobs.battle = reports.battle AND {}) \
         ORDER BY battle DESC LIMIT {LATEST}",
        JobKind::sql(JobKind::is_check)
    );
    let latest: Vec<BattleNumber> = query_scalar(AssertSqlSafe(sql))
        .bind(loser)
        .fetch_all(&mut *change)
        .await?;
    queue_unconfirmed(change, &latest).await
}
