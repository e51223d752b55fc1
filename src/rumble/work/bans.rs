//! Banning a volunteer, and withdrawing all that it sent.

use sqlx::{AnyConnection, AssertSqlSafe, query, query_as, query_scalar};

use super::jobs::{self, Lane, QueuedJob};
use super::{checks, random_number, trust};
use crate::league::store::{EntryState, battles_among, find_entry, recording};
use crate::rumble::{Result, Rumble, entering, replays};

/// How many battles one transaction withdraws. Uploads wait for it.
pub const STEP: i64 = 500;

/// Bans an account from volunteering. [`tend`](super::tend) withdraws what one step leaves.
pub async fn ban(rumble: &Rumble, account: i64) -> Result<()> {
    let mut change = rumble.store.change().await?;
    impose(&mut change, account).await?;
    Ok(change.commit().await?)
}

/// Lifts a ban, and forgets that the account was outvoted. What it sent stays withdrawn.
pub async fn pardon(rumble: &Rumble, account: i64) -> Result<()> {
    let mut change = rumble.store.change().await?;
    trust::enrol(&mut change, account).await?;
    for sql in [
        "UPDATE volunteers SET banned = 0 WHERE account = $1",
        "DELETE FROM strikes WHERE account = $1",
    ] {
        query(sql).bind(account).execute(&mut *change).await?;
    }
    Ok(change.commit().await?)
}

/// Gives the account's name.
pub async fn impose(change: &mut AnyConnection, account: i64) -> Result<String> {
    let name = trust::enrol(change, account).await?;
    for sql in [
        "UPDATE volunteers SET banned = 1, named = 0, matches = 0, \
         withdrawing = (SELECT last_battle FROM jarena_league) WHERE account = $1",
        "UPDATE jobs SET state = 0, holder = NULL, lease = NULL WHERE holder = $1",
        "DELETE FROM jobs WHERE party = $1 AND battle IS NOT NULL",
        "DELETE FROM strikes WHERE voter = $1 OR decider = $1",
    ] {
        query(sql).bind(account).execute(&mut *change).await?;
    }
    // The disputes that it began are plain checks again, and its word on a probation is void.
    let mut disputes = jobs::take(change, &format!("checker = {account}")).await?;
    for job in &mut disputes {
        job.detail
            .truncate(job.detail.find(' ').unwrap_or(job.detail.len()));
        (job.id, job.checker) = (random_number(), None);
        if job.lane == Lane::Dispute {
            job.lane = Lane::Suspicion;
        }
    }
    jobs::insert(change, &disputes).await?;
    entering::withdraw_verdicts(change, account).await?;
    step(change, account).await?;
    Ok(name)
}

/// An account whose withdrawal is under way.
pub async fn unfinished(connection: &mut AnyConnection) -> Result<Option<i64>> {
    let select =
        query_scalar("SELECT account FROM volunteers WHERE withdrawing IS NOT NULL LIMIT 1");
    Ok(select.fetch_optional(connection).await?)
}

pub async fn carry_on(rumble: &Rumble, account: i64) -> Result<()> {
    let mut change = rumble.store.change().await?;
    step(&mut change, account).await?;
    Ok(change.commit().await?)
}

async fn step(change: &mut AnyConnection, account: i64) -> Result<()> {
    let next = |role: &str| {
        format!(
            "battle IN (SELECT battle FROM reports WHERE {role} = $1 AND battle <= \
             (SELECT withdrawing FROM volunteers WHERE account = $1) \
             ORDER BY battle DESC LIMIT {STEP})"
        )
    };
    let sql = format!(
        "DELETE FROM reports WHERE {} RETURNING battle",
        next("sender")
    );
    let sent: Vec<i64> = query_scalar(AssertSqlSafe(sql))
        .bind(account)
        .fetch_all(&mut *change)
        .await?;
    withdraw(change, &sent).await?;
    trust::count_battles(change, account, -(sent.len() as i64)).await?;

    let sql = format!(
        "UPDATE reports SET checker = NULL WHERE {} RETURNING battle, sender",
        next("checker")
    );
    let vouched = query_as::<_, (i64, i64)>(AssertSqlSafe(sql)).bind(account);
    let (confirmed, senders): (Vec<_>, Vec<_>) =
        vouched.fetch_all(&mut *change).await?.into_iter().unzip();
    trust::count_matches(change, &senders, -1).await?;
    checks::queue_unconfirmed(change, &confirmed).await?;

    if sent.len().max(confirmed.len()) < STEP as usize {
        let finish = query("UPDATE volunteers SET withdrawing = NULL WHERE account = $1");
        finish.bind(account).execute(change).await?;
    }
    Ok(())
}

/// Removes battles, and queues them again where their robots still play.
async fn withdraw(change: &mut AnyConnection, numbers: &[i64]) -> Result<()> {
    let battles = battles_among(change, numbers).await?;
    jobs::drop_for(change, numbers).await?;
    replays::forget(change, numbers).await?;
    recording::withdraw(change, &battles).await?;
    let mut again = Vec::new();
    for battle in battles.into_iter().map(|stored| stored.battle) {
        again.push(QueuedJob {
            division: Some(battle.division),
            ..QueuedJob::new(Lane::Withdrawn, battle.entries, battle.result.seed)
        });
    }
    let entries = jobs::entries_of(change, &again).await?;
    let is_active = |&number: &i64| {
        find_entry(&entries, number).is_ok_and(|one| one.state == EntryState::Active)
    };
    let withdrawn = again.len();
    again.retain(|job| job.entries.iter().all(is_active));
    if again.len() < withdrawn {
        // The other robots of a melee now lack a battle.
        super::planning::reopen(change).await?;
    }
    jobs::insert(change, &again).await
}
