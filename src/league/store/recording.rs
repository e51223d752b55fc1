//! Keeping finished battles, each exactly once.

use std::slice;

use sqlx::{AnyConnection, query, query_scalar};

use super::entries::find;
use super::packing::{Setup, pack};
use super::rows::Insert;
use super::{Entry, PlayedBattle, Store, StoreError, tallies, unix_seconds};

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
    /// Gives the number of new battles.
    pub async fn record(&self, battles: &[PlayedBattle]) -> Result<usize, StoreError> {
        let numbers: Vec<i64> = (battles.iter().flat_map(|one| one.entries.clone())).collect();
        let entries = self.entries_among(numbers.into_iter()).await?;
        let mut rows = Vec::new();
        for battle in battles {
            rows.push(BattleRow::new(battle, &entries)?);
        }

        let mut change = self.change().await?;
        find_setups(&mut change, &mut rows).await?;
        let new = insert_new(&mut change, rows).await?;
        if new.is_empty() {
            change.rollback().await?;
            return Ok(0);
        }
        let (mut appearances, mut played) = (Vec::new(), Vec::new());
        for row in &new {
            appearances.extend(row.battle.entries.iter().map(|&entry| (entry, row.number)));
            played.push(row.battle);
        }
        appearances.sort_unstable();
        APPEARANCES
            .run(&mut change, &appearances, |sql, row| {
                sql.bind(row.0).bind(row.1)
            })
            .await?;
        tallies::add(&mut change, &played).await?;
        query("UPDATE jarena_league SET battles = battles + $1, last_battle = last_battle + $1")
            .bind(new.len() as i64)
            .execute(&mut *change)
            .await?;
        change.commit().await?;
        Ok(new.len())
    }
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
        let lineup: Vec<String> = battle.entries.iter().map(i64::to_string).collect();
        Ok(BattleRow {
            battle,
            number: 0,
            lineup: lineup.join(" "),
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
        let sql = "INSERT INTO setups VALUES ((SELECT COALESCE(MAX(number), 0) + 1 FROM setups), $1) \
                   ON CONFLICT DO NOTHING";
        query(sql).bind(&json).execute(&mut *connection).await?;
        let number = query_scalar("SELECT number FROM setups WHERE setup = $1").bind(&json);
        row.setup = number.fetch_one(&mut *connection).await?;
        seen.push((setup, row.setup));
    }
    Ok(())
}

/// Inserts the battles that are not kept yet, numbered without gaps, and gives them back.
async fn insert_new<'a>(
    connection: &mut AnyConnection,
    mut rows: Vec<BattleRow<'a>>,
) -> Result<Vec<BattleRow<'a>>, StoreError> {
    let last = query_scalar("SELECT last_battle FROM jarena_league");
    let last: i64 = last.fetch_one(&mut *connection).await?;
    for (row, number) in rows.iter_mut().zip(last + 1..) {
        row.number = number;
    }
    if insert(connection, &rows).await? == rows.len() {
        return Ok(rows);
    }
    // Repeats are rare, so only now is it worth a statement for each battle to find them.
    let undo = query("DELETE FROM battles WHERE number > $1").bind(last);
    undo.execute(&mut *connection).await?;
    let mut new = Vec::new();
    for mut row in rows {
        row.number = last + 1 + new.len() as i64;
        if insert(connection, slice::from_ref(&row)).await? == 1 {
            new.push(row);
        }
    }
    Ok(new)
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
