//! Reading battles back.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use jarena_rules::{BattleResult, Rules};
use sqlx::{AnyConnection, AssertSqlSafe, query_as, query_scalar};

use super::columns::from_row;
use super::entries::{entries_among, find};
use super::packing::{Setup, unpack};
use super::rows::{LIST_LENGTH, list};
use super::{BattleNumber, Entry, EntryNumber, JarHash, Seed, Store, StoreError};
use crate::jar::Division;

const SELECT: &str = "SELECT battles.number, seed, played, outcome, setups.setup \
                      FROM battles JOIN setups ON setups.number = battles.setup";

/// A finished battle, with all that it takes to play it again.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayedBattle {
    pub division: Division,
    /// Entry numbers, in the order of the result's rows.
    pub entries: Vec<EntryNumber>,
    pub rules: Rules,
    pub work_limit: u64,
    pub result: BattleResult,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StoredBattle {
    /// A withdrawn battle leaves a gap.
    pub number: BattleNumber,
    /// When it was recorded, in Unix seconds.
    pub played: i64,
    /// The hash of each entry's jar.
    pub jars: Vec<JarHash>,
    pub battle: PlayedBattle,
}

impl Store {
    pub async fn battle(&self, number: BattleNumber) -> Result<Option<StoredBattle>, StoreError> {
        let sql = format!("{SELECT} WHERE battles.number = $1");
        Ok(self.battles(&sql, &[number.0]).await?.pop())
    }

    /// The battles in which both entries played, newest first.
    pub async fn battles_between(
        &self,
        a: EntryNumber,
        b: EntryNumber,
        offset: u32,
        limit: u32,
    ) -> Result<Vec<StoredBattle>, StoreError> {
        let sql = format!(
            "{SELECT} WHERE battles.number IN (SELECT a.battle FROM appearances a \
             JOIN appearances b ON b.battle = a.battle WHERE a.entry = $1 AND b.entry = $2 \
             ORDER BY a.battle DESC LIMIT $3 OFFSET $4) ORDER BY battles.number DESC"
        );
        let values = [a.0, b.0, limit.into(), offset.into()];
        self.battles(&sql, &values).await
    }

    /// An entry's battles among those with these numbers, oldest first.
    pub(crate) async fn battles_of(
        &self,
        entry: EntryNumber,
        numbers: RangeInclusive<BattleNumber>,
        limit: u32,
    ) -> Result<Vec<StoredBattle>, StoreError> {
        let sql = format!(
            "{SELECT} WHERE battles.number IN (SELECT battle FROM appearances WHERE entry = $1 \
             AND battle BETWEEN $2 AND $3 ORDER BY battle LIMIT $4) ORDER BY battles.number"
        );
        let values = [entry.0, numbers.start().0, numbers.end().0, limit.into()];
        self.battles(&sql, &values).await
    }

    /// Oldest first. Start from the default number.
    pub async fn battles_after(
        &self,
        number: BattleNumber,
        limit: u32,
    ) -> Result<Vec<StoredBattle>, StoreError> {
        let sql = format!("{SELECT} WHERE battles.number > $1 ORDER BY battles.number LIMIT $2");
        self.battles(&sql, &[number.0, limit.into()]).await
    }

    pub async fn battle_count(&self) -> Result<i64, StoreError> {
        self.retry(|| async {
            let count = query_scalar("SELECT battles FROM jarena_league");
            Ok(count.fetch_one(&self.pool).await?)
        })
        .await
    }

    async fn battles(&self, sql: &str, values: &[i64]) -> Result<Vec<StoredBattle>, StoreError> {
        self.retry(|| async {
            let select = (values.iter()).fold(query_as(AssertSqlSafe(sql)), |select, value| {
                select.bind(*value)
            });
            let mut connection = self.pool.acquire().await?;
            let rows = select.fetch_all(&mut *connection).await?;
            read_all(&mut connection, rows).await
        })
        .await
    }
}

/// The battles that have these numbers, by number.
pub async fn battles_among(
    connection: &mut AnyConnection,
    numbers: &[BattleNumber],
) -> Result<Vec<StoredBattle>, StoreError> {
    let list = list(numbers);
    let sql = format!("{SELECT} WHERE battles.number IN ({list}) ORDER BY battles.number");
    let rows = query_as(AssertSqlSafe(sql))
        .persistent(false)
        .fetch_all(&mut *connection)
        .await?;
    read_all(connection, rows).await
}

/// The entries of each of these battles, in their order. A battle that is not stored has none.
pub async fn lineups(
    connection: &mut AnyConnection,
    battles: &[BattleNumber],
) -> Result<HashMap<BattleNumber, Vec<EntryNumber>>, StoreError> {
    let mut lineups = HashMap::<_, Vec<_>>::new();
    for battles in battles.chunks(LIST_LENGTH) {
        let sql = format!(
            "SELECT battle, entry FROM appearances WHERE battle IN ({}) ORDER BY battle, place",
            list(battles)
        );
        let select = query_as(AssertSqlSafe(sql)).persistent(false);
        for Appearance { battle, entry } in select.fetch_all(&mut *connection).await? {
            lineups.entry(battle).or_default().push(entry);
        }
    }
    Ok(lineups)
}

struct Appearance {
    battle: BattleNumber,
    entry: EntryNumber,
}

from_row!(Appearance { battle, entry });

struct BattleRow {
    number: BattleNumber,
    seed: Seed,
    played: i64,
    outcome: Vec<u8>,
    /// As JSON.
    setup: String,
}

from_row!(BattleRow {
    number,
    seed,
    played,
    outcome,
    setup
});

async fn read_all(
    connection: &mut AnyConnection,
    rows: Vec<BattleRow>,
) -> Result<Vec<StoredBattle>, StoreError> {
    let numbers: Vec<_> = rows.iter().map(|row| row.number).collect();
    let mut lineups = lineups(connection, &numbers).await?;
    let entries: Vec<_> = lineups.values().flatten().copied().collect();
    let entries = entries_among(connection, &entries).await?;
    // A battle that has just been withdrawn has no line-up.
    let battles =
        (rows.iter()).filter_map(|row| Some(row.unpack(lineups.remove(&row.number)?, &entries)));
    battles.collect()
}

impl BattleRow {
    fn unpack(
        &self,
        lineup: Vec<EntryNumber>,
        entries: &[Entry],
    ) -> Result<StoredBattle, StoreError> {
        let damaged = || StoreError::Damaged(format!("battle {}", self.number));
        let setup: Setup = serde_json::from_str(&self.setup).map_err(|_| damaged())?;
        let result = unpack(&self.outcome, self.seed.0, &setup);
        let result = result.filter(|result| result.results.len() == lineup.len());
        let jar = |&number| find(entries, number).map(|entry| entry.jar.clone());
        Ok(StoredBattle {
            number: self.number,
            played: self.played,
            jars: lineup.iter().map(jar).collect::<Result<_, _>>()?,
            battle: PlayedBattle {
                division: find(entries, lineup[0])?.division,
                entries: lineup,
                rules: setup.rules,
                work_limit: setup.work_limit,
                result: result.ok_or_else(damaged)?,
            },
        })
    }
}
