//! Asks ahead of time for the won rounds of the leaders' pairings.
//!
//! Each leader's battles are gone through in order, a few at a time. A refresh starts over with
//! the leaders that are finished, for new battles and for rounds that never came.

use std::collections::HashSet;

use jarena_rules::RULES_VERSION;
use sqlx::{AssertSqlSafe, query, query_as, query_scalar};

use super::missing_wins::MissingWins;
use super::{obstacle, storage, taken_down};
use crate::league::store::columns::{from_row, unsigned};
use crate::league::store::rows::list;
use crate::league::store::{BattleNumber, EntryNumber, StoredBattle, lineups};
use crate::rumble::protocol::WantedRounds;
use crate::rumble::publishing::Published;
use crate::rumble::{Result, Rumble, work};

/// How many of each division.
const LEADERS: usize = 50;
pub const MOST_QUEUED: usize = 100;
const BATTLES_AT_ONCE: u32 = 100;
const STEPS_AT_ONCE: usize = 5;
/// How often one battle is asked for, for one leader.
const ATTEMPTS: i64 = 2;

/// Queues a few more jobs, if any are needed. Every server may call it at any time.
pub async fn collect(rumble: &Rumble, published: &Published) -> Result<()> {
    let select = query_scalar("SELECT publication FROM replay_storage");
    let current: i64 = select.fetch_one(rumble.store.pool()).await?;
    if current > published.publication.number {
        return Ok(());
    } else if current < published.publication.number {
        choose_leaders(rumble, published).await?;
    }
    for _ in 0..STEPS_AT_ONCE {
        if !step(rumble, published).await? {
            break;
        }
    }
    Ok(())
}

/// The best `count` entries of each division.
fn best(published: &Published, count: usize) -> Vec<EntryNumber> {
    let standings = &published.standings;
    let entries = standings.entries().iter();
    let is_among = entries.filter(|entry| {
        let table = standings.table(entry.division, None);
        let row = table.and_then(|table| table.ranking.row(&entry.id));
        row.is_some_and(|row| row.rank <= count)
    });
    is_among.map(|entry| entry.number).collect()
}

async fn choose_leaders(rumble: &Rumble, published: &Published) -> Result<()> {
    let leaders = list(&best(published, LEADERS));
    // By itself, so that results do not wait for it.
    let release = format!(
        "UPDATE replays SET spare = 1 WHERE spare = 0 AND (rules_version <> {RULES_VERSION} \
         OR battle IN (SELECT battle FROM appearances WHERE entry IN \
         (SELECT entry FROM replay_leaders WHERE entry NOT IN ({leaders}))) \
         AND NOT EXISTS (SELECT 1 FROM appearances \
         WHERE entry IN ({leaders}) AND battle = replays.battle))"
    );
    query(AssertSqlSafe(release))
        .persistent(false)
        .execute(rumble.store.pool())
        .await?;

    let mut change = rumble.store.change().await?;
    let claim = query("UPDATE replay_storage SET publication = $1 WHERE publication < $1");
    let claim = claim.bind(published.publication.number);
    if claim.execute(&mut *change).await?.rows_affected() == 0 {
        return Ok(());
    }
    for sql in [
        format!("DELETE FROM replay_leaders WHERE finished = 1 OR entry NOT IN ({leaders})"),
        format!(
            "INSERT INTO replay_leaders SELECT number, 0, 0 FROM entries \
             WHERE number IN ({leaders}) ON CONFLICT DO NOTHING"
        ),
    ] {
        query(AssertSqlSafe(sql))
            .persistent(false)
            .execute(&mut *change)
            .await?;
    }
    Ok(change.commit().await?)
}

/// Goes through some of one leader's battles. Whether there may be more to do at once.
async fn step(rumble: &Rumble, published: &Published) -> Result<bool> {
    let pool = rumble.store.pool();
    // What follows is read in the order in which a round moves on, so none is missed on its way.
    let sql =
        "SELECT entry, seen FROM replay_leaders WHERE finished = 0 ORDER BY seen, entry LIMIT 1";
    let Some((leader, seen)) = query_as::<_, (EntryNumber, BattleNumber)>(sql)
        .fetch_optional(pool)
        .await?
    else {
        return Ok(false);
    };
    let mut queued = work::queued_replays(&mut *pool.acquire().await?).await?;
    queued.retain(|(_, _, is_urgent)| !is_urgent);
    // Waiting for room for many jobs saves reading the same battles for each one.
    if queued.len() > MOST_QUEUED / 2 || !storage::has_room(rumble).await? {
        return Ok(false);
    }
    let ranked: HashSet<EntryNumber> = best(published, usize::MAX).into_iter().collect();
    let mut missing = MissingWins::new(leader, &ranked);
    note_known(rumble, leader, &queued, &mut missing).await?;

    let last = published.publication.last_battle;
    let battles = (rumble
        .store
        .battles_of(leader, seen.next()..=last, BATTLES_AT_ONCE))
    .await?;
    let barred = barred(rumble, leader, &battles).await?;
    let (mut jobs, mut reached) = (Vec::new(), seen);
    let mut is_finished = battles.len() < BATTLES_AT_ONCE as usize;
    for stored in &battles {
        if queued.len() + jobs.len() == MOST_QUEUED {
            is_finished = false;
            break;
        }
        reached = stored.number;
        if !barred.contains(&stored.number) {
            jobs.extend(missing.claim(stored).map(|wins| (stored, wins)));
        }
    }

    let mut change = rumble.store.change().await?;
    let sql = "UPDATE replay_leaders SET seen = $1, finished = $2 \
               WHERE entry = $3 AND seen = $4 AND finished = 0";
    let advance = query(sql)
        .bind(reached)
        .bind(i64::from(is_finished))
        .bind(leader)
        .bind(seen);
    if advance.execute(&mut *change).await?.rows_affected() == 0 {
        // Another server has taken this step.
        return Ok(false);
    }
    for (stored, wins) in jobs {
        // It may have been withdrawn since it was read.
        let sql = "INSERT INTO replay_attempts SELECT number, $1, 1 FROM battles WHERE number = $2 \
                   ON CONFLICT (battle, leader) DO UPDATE SET attempts = replay_attempts.attempts + 1";
        let attempt = query(sql).bind(leader).bind(stored.number);
        if attempt.execute(&mut *change).await?.rows_affected() > 0 {
            let wanted = WantedRounds {
                rounds: Vec::new(),
                wins,
            };
            work::queue_replay(&mut change, stored, &wanted, false).await?;
        }
    }
    change.commit().await?;
    Ok(true)
}

/// Tells `missing` of the rounds that are queued, and of the leader's that are collected.
async fn note_known(
    rumble: &Rumble,
    leader: EntryNumber,
    queued: &[(BattleNumber, WantedRounds, bool)],
    missing: &mut MissingWins<'_>,
) -> Result<()> {
    let mut connection = rumble.store.pool().acquire().await?;
    // The `+ 0` keeps SQLite from going through every collected round.
    let sql = "SELECT r.battle, winner, COUNT(*) AS wins FROM appearances a \
               JOIN replays r ON r.battle = a.battle \
               WHERE a.entry = $1 AND r.spare + 0 = 0 AND winner IS NOT NULL \
               GROUP BY r.battle, winner";
    let collected: Vec<CollectedWins> = query_as(sql)
        .bind(leader)
        .fetch_all(&mut *connection)
        .await?;
    let mut battles: Vec<_> = queued.iter().map(|job| job.0).collect();
    battles.extend(collected.iter().map(|row| row.battle));
    battles.sort_unstable();
    battles.dedup();
    let lineups = lineups(&mut connection, &battles).await?;
    let lineup = |battle| lineups.get(&battle).map_or(&[][..], Vec::as_slice);
    for (battle, wanted, _) in queued {
        for (&winner, &wins) in lineup(*battle).iter().zip(&wanted.wins) {
            missing.note(*battle, lineup(*battle), winner, wins);
        }
    }
    for CollectedWins {
        battle,
        winner,
        wins,
    } in collected
    {
        missing.note(battle, lineup(battle), winner, wins);
    }
    Ok(())
}

/// How many of the rounds that an entry won in a battle are collected.
struct CollectedWins {
    battle: BattleNumber,
    winner: EntryNumber,
    wins: u32,
}

from_row!(CollectedWins { battle, winner, wins = unsigned });

/// Those of the battles that must not be asked for.
async fn barred(
    rumble: &Rumble,
    leader: EntryNumber,
    battles: &[StoredBattle],
) -> Result<Vec<BattleNumber>> {
    let pool = rumble.store.pool();
    let numbers: Vec<BattleNumber> = battles.iter().map(|stored| stored.number).collect();
    let sql = format!(
        "SELECT battle FROM replay_attempts \
         WHERE leader = {leader} AND attempts >= {ATTEMPTS} AND battle IN ({})",
        list(&numbers)
    );
    let mut barred: Vec<BattleNumber> = query_scalar(AssertSqlSafe(sql))
        .persistent(false)
        .fetch_all(pool)
        .await?;
    barred.extend(work::under_check(&mut *pool.acquire().await?, &numbers).await?);
    let taken_down = taken_down(rumble).await?;
    let impossible = battles
        .iter()
        .filter(|stored| obstacle(stored, &taken_down).is_some());
    barred.extend(impossible.map(|stored| stored.number));
    Ok(barred)
}
