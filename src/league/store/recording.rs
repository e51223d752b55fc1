//! Keeping finished battles, each exactly once, and taking them back.

use std::collections::{HashMap, HashSet};

use sqlx::{AnyConnection, AssertSqlSafe, query, query_as, query_scalar};

use super::entries::{entries_among, find};
use super::packing::{Setup, pack};
use super::rows::{Insert, LIST_LENGTH, list};
use super::{
    BattleNumber, Entry, EntryNumber, PlayedBattle, Seed, Store, StoreError, StoredBattle,
    failures, lineups, tallies, unix_seconds,
};

const BATTLES: Insert = Insert {
    table: "battles",
    columns: 5,
    conflict: "",
};
const APPEARANCES: Insert = Insert {
    table: "appearances",
    columns: 3,
    conflict: "",
};

/// A battle on its way into the table.
struct NewRow<'a> {
    battle: &'a PlayedBattle,
    number: BattleNumber,
    setup: i64,
    played: i64,
    outcome: Vec<u8>,
}

impl Store {
    /// Keeps all the battles and adds them to their pairings' tallies, or fails and keeps none.
    /// A battle with the entries, in order, and the seed of a kept one is passed over.
    /// Gives the number of new battles, which is 0 too if the reply to their commit was lost.
    pub async fn record(&self, battles: &[PlayedBattle]) -> Result<usize, StoreError> {
        self.retry(|| self.try_record(battles)).await
    }

    async fn try_record(&self, battles: &[PlayedBattle]) -> Result<usize, StoreError> {
        let numbers: Vec<_> = (battles.iter().flat_map(|one| one.entries.clone())).collect();
        let entries = entries_among(&mut *self.pool.acquire().await?, &numbers).await?;
        let mut change = self.change().await?;
        let numbers = record(&mut change, battles, &entries).await?;
        let new = numbers.iter().flatten().count();
        match new {
            0 => change.rollback().await?,
            _ => change.commit().await?,
        }
        Ok(new)
    }
}

/// [`Store::record`] within a change. `entries` has the battles' entries, by number. Gives each
/// battle's number, unless it was passed over.
pub async fn record(
    change: &mut AnyConnection,
    battles: &[PlayedBattle],
    entries: &[Entry],
) -> Result<Vec<Option<BattleNumber>>, StoreError> {
    let mut rows = Vec::new();
    for battle in battles {
        rows.push(NewRow::new(battle, entries)?);
    }
    let numbers = number_new(change, battles).await?;
    let numbered = rows.into_iter().zip(&numbers);
    let numbered = numbered.filter_map(|(row, &number)| {
        Some(NewRow {
            number: number?,
            ..row
        })
    });
    let mut rows: Vec<_> = numbered.collect();
    find_setups(change, &mut rows).await?;
    insert(change, &rows).await?;
    let new: Vec<_> = rows.iter().map(|row| row.battle).collect();
    tallies::add(change, &new).await?;
    query("UPDATE jarena_league SET battles = battles + $1, last_battle = last_battle + $1")
        .bind(new.len() as i64)
        .execute(change)
        .await?;
    Ok(numbers)
}

/// Gives a stored battle the result of another run. It keeps its number.
pub async fn replace(
    change: &mut AnyConnection,
    old: &StoredBattle,
    new: &PlayedBattle,
    entries: &[Entry],
) -> Result<(), StoreError> {
    let mut rows = [NewRow::new(new, entries)?];
    find_setups(change, &mut rows).await?;
    query("UPDATE battles SET setup = $1, outcome = $2 WHERE number = $3")
        .bind(rows[0].setup)
        .bind(rows[0].outcome.as_slice())
        .bind(old.number)
        .execute(&mut *change)
        .await?;
    failures::forget(change, &[old.number]).await?;
    tallies::add(change, &[new]).await?;
    tallies::take_out(change, &[&old.battle]).await
}

/// Removes battles that were read in this change. Their numbers are never used again.
pub async fn withdraw(
    change: &mut AnyConnection,
    battles: &[StoredBattle],
) -> Result<(), StoreError> {
    let numbers: Vec<_> = battles.iter().map(|stored| stored.number).collect();
    for rows in ["appearances WHERE battle", "battles WHERE number"] {
        let sql = format!("DELETE FROM {rows} IN ({})", list(&numbers));
        let delete = query(AssertSqlSafe(sql)).persistent(false);
        delete.execute(&mut *change).await?;
    }
    failures::forget(change, &numbers).await?;
    let played: Vec<_> = battles.iter().map(|stored| &stored.battle).collect();
    tallies::take_out(change, &played).await?;
    let count = query("UPDATE jarena_league SET battles = battles - $1");
    count.bind(battles.len() as i64).execute(change).await?;
    Ok(())
}

/// For each line-up and seed, the number of such a battle if one is stored.
pub async fn stored_numbers(
    connection: &mut AnyConnection,
    battles: &[(&[EntryNumber], Seed)],
) -> Result<Vec<Option<BattleNumber>>, StoreError> {
    let mut with_seed = Vec::new();
    for battles in battles.chunks(LIST_LENGTH) {
        let seeds: Vec<_> = battles.iter().map(|&(_, seed)| seed).collect();
        let sql = format!(
            "SELECT number, seed FROM battles WHERE seed IN ({})",
            list(&seeds)
        );
        let select = query_as::<_, (BattleNumber, Seed)>(AssertSqlSafe(sql)).persistent(false);
        with_seed.extend(select.fetch_all(&mut *connection).await?);
    }
    let numbers: Vec<_> = with_seed.iter().map(|&(number, _)| number).collect();
    let lineups = lineups(connection, &numbers).await?;
    let stored = (with_seed.iter())
        .filter_map(|&(number, seed)| Some(((&lineups.get(&number)?[..], seed), number)));
    let stored: HashMap<_, _> = stored.collect();
    Ok(battles.iter().map(|key| stored.get(key).copied()).collect())
}

/// The number of the battle that was stored last, or 0.
pub async fn last_battle(connection: &mut AnyConnection) -> Result<BattleNumber, StoreError> {
    let select = query_scalar("SELECT last_battle FROM jarena_league");
    Ok(select.fetch_one(connection).await?)
}

impl<'a> NewRow<'a> {
    /// The numbers of the battle and of its setup are left for the transaction to fill in.
    fn new(battle: &'a PlayedBattle, entries: &[Entry]) -> Result<Self, StoreError> {
        let seed = battle.result.seed;
        let bad = |cause| StoreError::BadBattle { seed, cause };
        if battle.entries.len() < 2 || battle.entries.len() != battle.result.results.len() {
            return Err(bad("it needs two or more entries, and a result for each"));
        }
        for (index, number) in battle.entries.iter().enumerate() {
            if find(entries, *number)?.division != battle.division {
                return Err(bad("an entry is from another division"));
            } else if battle.entries[..index].contains(number) {
                return Err(bad("an entry meets itself"));
            }
        }
        Ok(NewRow {
            battle,
            number: BattleNumber::default(),
            setup: 0,
            played: unix_seconds(),
            outcome: pack(&battle.result).ok_or(bad("a hash is not 16 hexadecimal digits"))?,
        })
    }
}

async fn find_setups(
    connection: &mut AnyConnection,
    rows: &mut [NewRow<'_>],
) -> Result<(), StoreError> {
    let mut seen: Vec<(Setup, i64)> = Vec::new();
    for row in rows {
        let setup = Setup::of(row.battle);
        if let Some((_, number)) = seen.iter().find(|(known, _)| *known == setup) {
            row.setup = *number;
            continue;
        }
        let json = serde_json::to_string(&setup).expect("a setup is plain data");
        let known = query_scalar("SELECT number FROM setups WHERE setup = $1").bind(&json);
        row.setup = match known.fetch_optional(&mut *connection).await? {
            Some(number) => number,
            None => {
                let sql = "INSERT INTO setups VALUES \
                           ((SELECT COALESCE(MAX(number), 0) + 1 FROM setups), $1) RETURNING number";
                let added = query_scalar(sql).bind(&json);
                added.fetch_all(&mut *connection).await?[0]
            }
        };
        seen.push((setup, row.setup));
    }
    Ok(())
}

/// Numbers the battles that are not stored yet, without gaps. No other writer can store one
/// meanwhile, because changes take turns.
async fn number_new(
    change: &mut AnyConnection,
    battles: &[PlayedBattle],
) -> Result<Vec<Option<BattleNumber>>, StoreError> {
    let keys = battles
        .iter()
        .map(|one| (&one.entries[..], Seed(one.result.seed)));
    let keys: Vec<_> = keys.collect();
    let stored = stored_numbers(change, &keys).await?;
    let (mut last, mut seen) = (last_battle(change).await?, HashSet::new());
    let numbers = keys.into_iter().zip(stored).map(|(key, stored)| {
        (stored.is_none() && seen.insert(key)).then(|| {
            last = last.next();
            last
        })
    });
    Ok(numbers.collect())
}

async fn insert(change: &mut AnyConnection, rows: &[NewRow<'_>]) -> Result<(), StoreError> {
    let written = BATTLES.run(change, rows, |sql, row| {
        sql.bind(row.number)
            .bind(row.battle.result.seed)
            .bind(row.setup)
            .bind(row.played)
            .bind(row.outcome.as_slice())
    });
    written.await?;
    let mut appearances = Vec::new();
    for row in rows {
        let places = row.battle.entries.iter().zip(0_i64..);
        appearances.extend(places.map(|(&entry, place)| (entry, row.number, place)));
    }
    appearances.sort_unstable();
    let written = APPEARANCES.run(change, &appearances, |sql, &(entry, battle, place)| {
        sql.bind(entry).bind(battle).bind(place)
    });
    written.await.map(drop)
}
