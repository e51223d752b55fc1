//! Reading battles back.

use std::ops::RangeInclusive;

use jarena_rules::{BattleResult, Rules};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Row, query, query_scalar};

use super::entries::{entries_among, find};
use super::packing::{Setup, unpack};
use super::rows::list;
use super::{Entry, Store, StoreError};
use crate::jar::Division;

const SELECT: &str = "SELECT battles.number, lineup, seed, played, outcome, setups.setup \
                      FROM battles JOIN setups ON setups.number = battles.setup";

/// A finished battle, with all that it takes to play it again.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayedBattle {
    pub division: Division,
    /// Entry numbers, in the order of the result's rows.
    pub entries: Vec<i64>,
    pub rules: Rules,
    pub work_limit: u64,
    pub result: BattleResult,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StoredBattle {
    /// From 1, in the order of recording. A withdrawn battle leaves a gap.
    pub number: i64,
    /// When it was recorded, in Unix seconds.
    pub played: i64,
    /// The hash of each entry's jar.
    pub jars: Vec<String>,
    pub battle: PlayedBattle,
}

impl Store {
    pub async fn battle(&self, number: i64) -> Result<Option<StoredBattle>, StoreError> {
        let sql = format!("{SELECT} WHERE battles.number = $1");
        Ok(self.battles(&sql, &[number]).await?.pop())
    }

    /// The battles in which both entries played, newest first.
    pub async fn battles_between(
        &self,
        a: i64,
        b: i64,
        offset: u32,
        limit: u32,
    ) -> Result<Vec<StoredBattle>, StoreError> {
        let sql = format!(
            "{SELECT} WHERE battles.number IN (SELECT a.battle FROM appearances a \
             JOIN appearances b ON b.battle = a.battle WHERE a.entry = $1 AND b.entry = $2 \
             ORDER BY a.battle DESC LIMIT $3 OFFSET $4) ORDER BY battles.number DESC"
        );
        let values = [a, b, limit.into(), offset.into()];
        self.battles(&sql, &values).await
    }

    /// An entry's battles among those with these numbers, oldest first.
    pub(crate) async fn battles_of(
        &self,
        entry: i64,
        numbers: RangeInclusive<i64>,
        limit: u32,
    ) -> Result<Vec<StoredBattle>, StoreError> {
        let sql = format!(
            "{SELECT} WHERE battles.number IN (SELECT battle FROM appearances WHERE entry = $1 \
             AND battle BETWEEN $2 AND $3 ORDER BY battle LIMIT $4) ORDER BY battles.number"
        );
        let values = [entry, *numbers.start(), *numbers.end(), limit.into()];
        self.battles(&sql, &values).await
    }

    /// Oldest first. Start from 0.
    pub async fn battles_after(
        &self,
        number: i64,
        limit: u32,
    ) -> Result<Vec<StoredBattle>, StoreError> {
        let sql = format!("{SELECT} WHERE battles.number > $1 ORDER BY battles.number LIMIT $2");
        self.battles(&sql, &[number, limit.into()]).await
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
            let select = (values.iter()).fold(query(AssertSqlSafe(sql)), |select, value| {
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
    numbers: &[i64],
) -> Result<Vec<StoredBattle>, StoreError> {
    let list = list(numbers);
    let sql = format!("{SELECT} WHERE battles.number IN ({list}) ORDER BY battles.number");
    let rows = query(AssertSqlSafe(sql))
        .persistent(false)
        .fetch_all(&mut *connection)
        .await?;
    read_all(connection, rows).await
}

async fn read_all(
    connection: &mut AnyConnection,
    rows: Vec<AnyRow>,
) -> Result<Vec<StoredBattle>, StoreError> {
    let lineups: Vec<Vec<i64>> = rows.iter().map(lineup).collect::<Result<_, _>>()?;
    let entries = entries_among(connection, &lineups.concat()).await?;
    let battles = rows.iter().zip(lineups);
    (battles.map(|(row, lineup)| read(row, lineup, &entries))).collect()
}

fn damaged(row: &AnyRow) -> StoreError {
    match row.try_get::<i64, _>("number") {
        Ok(number) => StoreError::Damaged(format!("battle {number}")),
        Err(error) => error.into(),
    }
}

/// Never empty.
fn lineup(row: &AnyRow) -> Result<Vec<i64>, StoreError> {
    let text: String = row.try_get("lineup")?;
    let numbers = text.split(' ').map(str::parse);
    numbers.collect::<Result<_, _>>().map_err(|_| damaged(row))
}

fn read(row: &AnyRow, lineup: Vec<i64>, entries: &[Entry]) -> Result<StoredBattle, StoreError> {
    let setup: String = row.try_get("setup")?;
    let setup: Setup = serde_json::from_str(&setup).map_err(|_| damaged(row))?;
    let outcome: Vec<u8> = row.try_get("outcome")?;
    let result = unpack(&outcome, row.try_get("seed")?, &setup);
    let result = result.filter(|result| result.results.len() == lineup.len());
    let jar = |&number: &i64| find(entries, number).map(|entry| entry.jar.clone());
    Ok(StoredBattle {
        number: row.try_get("number")?,
        played: row.try_get("played")?,
        jars: lineup.iter().map(jar).collect::<Result<_, _>>()?,
        battle: PlayedBattle {
            division: find(entries, lineup[0])?.division,
            entries: lineup,
            rules: setup.rules,
            work_limit: setup.work_limit,
            result: result.ok_or_else(|| damaged(row))?,
        },
    })
}
