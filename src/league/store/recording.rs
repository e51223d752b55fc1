//! Keeping finished battles, each exactly once, and taking them back.

use std::collections::BTreeMap;
use std::slice;

use sqlx::{AnyConnection, AssertSqlSafe, query, query_as, query_scalar};

use super::entries::{entries_among, find};
use super::packing::{Setup, pack};
use super::rows::{Insert, list};
use super::{
    Entry, PlayedBattle, Store, StoreError, StoredBattle, failures, tallies, unix_seconds,
};

const BATTLES: Insert = Insert {
    table: "battles",
    columns: 6,
    conflict: "ON CONFLICT (lineup, seed) DO NOTHING",
};
const APPEARANCES: Insert = Insert {
    table: "appearances",
    columns: 2,
    conflict: "",
};

struct BattleRow<'a> {
    battle: &'a PlayedBattle,
    number: i64,
    lineup: String,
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
        let numbers: Vec<i64> = (battles.iter().flat_map(|one| one.entries.clone())).collect();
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
) -> Result<Vec<Option<i64>>, StoreError> {
    let mut rows = Vec::new();
    for battle in battles {
        rows.push(BattleRow::new(battle, entries)?);
    }
    find_setups(change, &mut rows).await?;
    let numbers = insert_new(change, rows).await?;
    let (mut appearances, mut new) = (Vec::new(), Vec::new());
    for (battle, &number) in battles.iter().zip(&numbers) {
        if let Some(number) = number {
            appearances.extend(battle.entries.iter().map(|&entry| (entry, number)));
            new.push(battle);
        }
    }
    appearances.sort_unstable();
    APPEARANCES
        .run(change, &appearances, |sql, row| sql.bind(row.0).bind(row.1))
        .await?;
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
    let mut rows = [BattleRow::new(new, entries)?];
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
    let mut appearances = BTreeMap::<i64, Vec<i64>>::new();
    for stored in battles {
        for &entry in &stored.battle.entries {
            appearances.entry(entry).or_default().push(stored.number);
        }
    }
    for (entry, numbers) in appearances {
        let list = list(&numbers);
        let sql = format!("DELETE FROM appearances WHERE entry = {entry} AND battle IN ({list})");
        query(AssertSqlSafe(sql))
            .persistent(false)
            .execute(&mut *change)
            .await?;
    }
    let numbers: Vec<i64> = battles.iter().map(|stored| stored.number).collect();
    let sql = format!("DELETE FROM battles WHERE number IN ({})", list(&numbers));
    query(AssertSqlSafe(sql))
        .persistent(false)
        .execute(&mut *change)
        .await?;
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
    battles: &[(Vec<i64>, i64)],
) -> Result<Vec<Option<i64>>, StoreError> {
    let mut stored = vec![None; battles.len()];
    let values = battles
        .iter()
        .enumerate()
        .map(|(index, (entries, seed))| format!("({index}, '{}', {seed})", lineup_text(entries)));
    for values in values.collect::<Vec<_>>().chunks(500) {
        let sql = format!(
            "SELECT CAST(column1 AS BIGINT), \
             (SELECT number FROM battles WHERE lineup = column2 AND seed = column3) \
             FROM (VALUES {}) AS asked",
            values.join(", ")
        );
        let found = query_as::<_, (i64, Option<i64>)>(AssertSqlSafe(sql)).persistent(false);
        for (index, number) in found.fetch_all(&mut *connection).await? {
            stored[index as usize] = number;
        }
    }
    Ok(stored)
}

/// The number of the battle that was stored last, or 0.
pub async fn last_battle(connection: &mut AnyConnection) -> Result<i64, StoreError> {
    let select = query_scalar("SELECT last_battle FROM jarena_league");
    Ok(select.fetch_one(connection).await?)
}

/// Entry numbers as they are stored.
pub fn lineup_text(entries: &[i64]) -> String {
    let numbers: Vec<String> = entries.iter().map(i64::to_string).collect();
    numbers.join(" ")
}

impl<'a> BattleRow<'a> {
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
        Ok(BattleRow {
            battle,
            number: 0,
            lineup: lineup_text(&battle.entries),
            setup: 0,
            played: unix_seconds(),
            outcome: pack(&battle.result).ok_or(bad("a hash is not 16 hexadecimal digits"))?,
        })
    }
}

async fn find_setups(
    connection: &mut AnyConnection,
    rows: &mut [BattleRow<'_>],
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

/// Inserts the battles that are not kept yet, numbered without gaps, and gives their numbers.
async fn insert_new(
    connection: &mut AnyConnection,
    mut rows: Vec<BattleRow<'_>>,
) -> Result<Vec<Option<i64>>, StoreError> {
    let last = last_battle(connection).await?;
    for (row, number) in rows.iter_mut().zip(last + 1..) {
        row.number = number;
    }
    if insert(connection, &rows).await? == rows.len() {
        return Ok(rows.iter().map(|row| Some(row.number)).collect());
    }
    // Repeats are rare, so only now is it worth a statement for each battle to find them.
    let undo = query("DELETE FROM battles WHERE number > $1").bind(last);
    undo.execute(&mut *connection).await?;
    let (mut numbers, mut next) = (Vec::new(), last + 1);
    for mut row in rows {
        row.number = next;
        let is_new = insert(connection, slice::from_ref(&row)).await? == 1;
        numbers.push(is_new.then_some(next));
        next += i64::from(is_new);
    }
    Ok(numbers)
}

async fn insert(
    connection: &mut AnyConnection,
    rows: &[BattleRow<'_>],
) -> Result<usize, StoreError> {
    let written = BATTLES.run(connection, rows, |sql, row| {
        sql.bind(row.number)
            .bind(row.lineup.as_str())
            .bind(row.battle.result.seed)
            .bind(row.setup)
            .bind(row.played)
            .bind(row.outcome.as_slice())
    });
    written.await
}
