//! The stored rounds, and the room that they take.

use sqlx::{AnyConnection, query, query_as, query_scalar};

use crate::rumble::{Result, Rumble};

const MAX_BYTES: i64 = 20 << 30;

/// A round that has been checked.
pub struct Replay {
    pub round: u32,
    /// An entry's number.
    pub winner: Option<i64>,
    /// Whether it may go when room is short.
    pub is_spare: bool,
    pub recording: Vec<u8>,
}

pub async fn keep(rumble: &Rumble, battle: i64, replays: &[Replay]) -> Result<()> {
    let mut change = rumble.store.change().await?;
    // The battle may have been withdrawn while its rounds were checked.
    let stands = query("SELECT number FROM battles WHERE number = $1").bind(battle);
    if stands.fetch_optional(&mut *change).await?.is_none() {
        return Ok(());
    }
    let mut added = 0;
    for replay in replays {
        let (round, size) = (i64::from(replay.round), replay.recording.len() as i64);
        let sql = "INSERT INTO replays (battle, round, winner, spare, size, recording) \
                   VALUES ($1, $2, NULLIF($3, 0), $4, $5, $6) ON CONFLICT DO NOTHING";
        let insert = (query(sql).bind(battle).bind(round))
            .bind(replay.winner.unwrap_or(0))
            .bind(i64::from(replay.is_spare))
            .bind(size)
            .bind(replay.recording.as_slice());
        if insert.execute(&mut *change).await?.rows_affected() > 0 {
            added += size;
        } else if !replay.is_spare {
            let update = query("UPDATE replays SET spare = 0 WHERE battle = $1 AND round = $2");
            let update = update.bind(battle).bind(round);
            update.execute(&mut *change).await?;
        }
    }
    make_room(&mut change, added, MAX_BYTES).await?;
    Ok(change.commit().await?)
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
    let update = query_scalar("UPDATE replay_shelf SET bytes = bytes + $1 RETURNING bytes");
    let sizes: Vec<i64> = update.bind(bytes).fetch_all(change).await?;
    Ok(sizes.iter().sum())
}

/// Drops the recordings of battles that are withdrawn.
pub async fn forget(change: &mut AnyConnection, battles: &[i64]) -> Result<()> {
    for battles in battles.chunks(1000) {
        let among = format!("WHERE battle IN ({})", list(battles));
        let sql = format!("DELETE FROM replays {among} RETURNING size");
        let dropped = query_scalar(&sql).persistent(false);
        let sizes: Vec<i64> = dropped.fetch_all(&mut *change).await?;
        grow(change, -sizes.iter().sum::<i64>()).await?;
        for table in ["replay_attempts", "replay_requests"] {
            let sql = format!("DELETE FROM {table} {among}");
            query(&sql).persistent(false).execute(&mut *change).await?;
        }
    }
    Ok(())
}

/// What goes between the brackets of an `IN`, which must not be empty.
pub fn list(numbers: &[i64]) -> String {
    let numbers = [0].iter().chain(numbers).map(i64::to_string);
    numbers.collect::<Vec<_>>().join(", ")
}
