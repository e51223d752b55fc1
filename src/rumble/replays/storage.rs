//! The stored rounds, and the room that they take.

use jarena_rules::RULES_VERSION;
use sqlx::{AnyConnection, AssertSqlSafe, query, query_as, query_scalar};

use crate::league::store::rows::list;
use crate::league::store::{BattleNumber, EntryNumber, StoredBattle, battles_among};
use crate::rumble::{Result, Rumble};

/// A round that has been checked.
pub struct Replay {
    pub round: u32,
    /// An entry's number.
    pub winner: Option<EntryNumber>,
    /// Whether it may go when room is short.
    pub is_spare: bool,
    pub recording: Vec<u8>,
}

pub async fn keep(rumble: &Rumble, stored: &StoredBattle, replays: &[Replay]) -> Result<()> {
    let mut change = rumble.store.change().await?;
    // The battle may have been withdrawn or corrected while its rounds were checked.
    let battle = stored.number;
    if battles_among(&mut change, &[battle]).await?.first() != Some(stored) {
        return Ok(());
    }
    let mut added = 0;
    for replay in replays {
        let (round, size) = (i64::from(replay.round), replay.recording.len() as i64);
        let sql = "INSERT INTO replays (battle, round, winner, spare, size, recording, rules_version) \
                   VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING";
        let insert = (query(sql).bind(battle).bind(round))
            .bind(replay.winner)
            .bind(i64::from(replay.is_spare))
            .bind(size)
            .bind(replay.recording.as_slice())
            .bind(i64::from(RULES_VERSION));
        if insert.execute(&mut *change).await?.rows_affected() > 0 {
            added += size;
        } else if !replay.is_spare {
            let update = query("UPDATE replays SET spare = 0 WHERE battle = $1 AND round = $2");
            let update = update.bind(battle).bind(round);
            update.execute(&mut *change).await?;
        }
    }
    make_room(&mut change, added, limit(rumble)).await?;
    Ok(change.commit().await?)
}

fn limit(rumble: &Rumble) -> i64 {
    rumble.options.replay_bytes.try_into().unwrap_or(i64::MAX)
}

/// Whether more rounds may be collected. A tenth of the room is left to those that visitors ask for.
pub async fn has_room(rumble: &Rumble) -> Result<bool> {
    let (pool, limit) = (rumble.store.pool(), limit(rumble) / 10 * 9);
    let all: i64 = query_scalar("SELECT bytes FROM replay_storage")
        .fetch_one(pool)
        .await?;
    if all < limit {
        return Ok(true);
    }
    let sql = "SELECT CAST(COALESCE(SUM(size), 0) AS BIGINT) FROM replays WHERE spare = 1";
    let spare: i64 = query_scalar(sql).fetch_one(pool).await?;
    Ok(all - spare < limit)
}

/// Drops the oldest rounds, spare ones first, until the rest fit.
async fn make_room(change: &mut AnyConnection, added: i64, limit: i64) -> Result<()> {
    let mut bytes = grow(change, added).await?;
    let sql = "DELETE FROM replays WHERE number = \
                   (SELECT MIN(number) FROM replays WHERE spare = $1) RETURNING size";
    for spare in [1_i64, 0] {
        while bytes > limit {
            let dropped = query_as::<_, (i64,)>(sql).bind(spare);
            let Some((size,)) = dropped.fetch_all(&mut *change).await?.pop() else {
                break;
            };
            bytes = grow(change, -size).await?;
        }
    }
    Ok(())
}

/// Gives the new size of all rounds.
async fn grow(change: &mut AnyConnection, bytes: i64) -> Result<i64> {
    let update = query_scalar("UPDATE replay_storage SET bytes = bytes + $1 RETURNING bytes");
    let sizes: Vec<i64> = update.bind(bytes).fetch_all(change).await?;
    Ok(sizes.iter().sum())
}

/// Drops the recordings of battles that are withdrawn.
pub async fn forget(change: &mut AnyConnection, battles: &[BattleNumber]) -> Result<()> {
    for battles in battles.chunks(1000) {
        let among = format!("WHERE battle IN ({})", list(battles));
        let sql = format!("DELETE FROM replays {among} RETURNING size");
        let dropped = query_scalar(AssertSqlSafe(sql)).persistent(false);
        let sizes: Vec<i64> = dropped.fetch_all(&mut *change).await?;
        grow(change, -sizes.iter().sum::<i64>()).await?;
        for table in ["replay_attempts", "replay_requests"] {
            let sql = format!("DELETE FROM {table} {among}");
            query(AssertSqlSafe(sql))
                .persistent(false)
                .execute(&mut *change)
                .await?;
        }
    }
    Ok(())
}
