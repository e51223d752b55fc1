//! The running sums of each pairing, so that ranking never reads a battle.

use std::collections::BTreeMap;

use sqlx::{AnyConnection, AssertSqlSafe, query, query_as};

use super::rows::{Insert, list};
use super::{EntryNumber, PlayedBattle, Store, StoreError};
use crate::jar::Division;
use crate::league::metrics::{Points, Tally};

const PAIRINGS: Insert = Insert {
    table: "pairings",
    columns: 7,
    conflict: "ON CONFLICT (low, high) DO UPDATE SET \
               battles = pairings.battles + excluded.battles, \
               share = pairings.share + excluded.share, \
               squares = pairings.squares + excluded.squares, \
               low_survival = pairings.low_survival + excluded.low_survival, \
               high_survival = pairings.high_survival + excluded.high_survival",
};

impl Store {
    /// Every pairing that has had a battle, whatever its entries' states, sorted by their
    /// numbers. The lower number comes first, and the tally is seen from it.
    pub async fn tallies(
        &self,
        division: Division,
    ) -> Result<Vec<((EntryNumber, EntryNumber), Tally)>, StoreError> {
        self.retry(|| async { read(&mut *self.pool.acquire().await?, "pairings", division).await })
            .await
    }
}

/// How many battles each pairing has had.
pub async fn battle_counts(
    connection: &mut AnyConnection,
    division: Division,
) -> Result<Vec<((EntryNumber, EntryNumber), u32)>, StoreError> {
    let tallies = read(connection, "pairings", division).await?.into_iter();
    Ok((tallies.map(|(pair, tally)| (pair, tally.battles as u32))).collect())
}

/// The tallies as they were when a rumble last published its rankings.
pub async fn published_tallies(
    connection: &mut AnyConnection,
    division: Division,
) -> Result<Vec<((EntryNumber, EntryNumber), Tally)>, StoreError> {
    read(connection, "published_pairings", division).await
}

async fn read(
    connection: &mut AnyConnection,
    table: &str,
    division: Division,
) -> Result<Vec<((EntryNumber, EntryNumber), Tally)>, StoreError> {
    // The database sends one row of text for each entry, because fetching a row costs far more
    // than parsing one.
    let sql = format!(
        "SELECT number, COALESCE((SELECT string_agg(high || ' ' || battles || ' ' || share || ' ' \
         || squares || ' ' || low_survival || ' ' || high_survival, ',') \
         FROM {table} WHERE low = entries.number), '') FROM entries WHERE division = $1"
    );
    let select = query_as::<_, (EntryNumber, String)>(AssertSqlSafe(sql)).bind(division);
    let mut tallies = Vec::new();
    for (low, pairings) in select.fetch_all(connection).await? {
        let damaged = || StoreError::Damaged(format!("the pairings of entry {low}"));
        for pairing in pairings.split_terminator(',') {
            let (high, tally) = parse(pairing).ok_or_else(damaged)?;
            tallies.push(((low, high), tally));
        }
    }
    tallies.sort_unstable_by_key(|&(pair, _)| pair);
    Ok(tallies)
}

fn parse(pairing: &str) -> Option<(EntryNumber, Tally)> {
    let mut figures = pairing.split_ascii_whitespace();
    let mut next = || figures.next()?.parse::<i64>().ok();
    let high = EntryNumber(next()?);
    let tally = Tally {
        battles: next()?,
        share: next()?,
        squares: next()?,
        survival: [next()?, next()?],
    };
    Some((high, tally))
}

pub async fn add(
    connection: &mut AnyConnection,
    battles: &[&PlayedBattle],
) -> Result<(), StoreError> {
    write(connection, &sum(battles)).await
}

/// A pairing that is left without a battle disappears.
pub async fn take_out(
    connection: &mut AnyConnection,
    battles: &[&PlayedBattle],
) -> Result<(), StoreError> {
    let mut sums = sum(battles);
    for (_, tally) in &mut sums {
        let taken = std::mem::take(tally);
        *tally -= taken;
    }
    write(connection, &sums).await?;
    for pairings in sums.chunk_by(same_low) {
        let highs: Vec<i64> = pairings.iter().map(|one| one.0.1.into()).collect();
        let (low, highs) = (pairings[0].0.0, list(&highs));
        let sql =
            format!("DELETE FROM pairings WHERE low = {low} AND high IN ({highs}) AND battles = 0");
        query(AssertSqlSafe(sql))
            .persistent(false)
            .execute(&mut *connection)
            .await?;
    }
    Ok(())
}

type Sum = ((u32, u32), Tally);

fn same_low(a: &Sum, b: &Sum) -> bool {
    a.0.0 == b.0.0
}

async fn write(connection: &mut AnyConnection, sums: &[Sum]) -> Result<(), StoreError> {
    let written = PAIRINGS.run(connection, sums, |sql, &((low, high), tally)| {
        sql.bind(i64::from(low))
            .bind(i64::from(high))
            .bind(tally.battles)
            .bind(tally.share)
            .bind(tally.squares)
            .bind(tally.survival[0])
            .bind(tally.survival[1])
    });
    written.await.map(drop)
}

/// PostgreSQL lets a statement update a row only once.
fn sum(battles: &[&PlayedBattle]) -> Vec<Sum> {
    let mut sums = BTreeMap::<_, Tally>::new();
    for battle in battles {
        let rows = battle.entries.iter().zip(&battle.result.results);
        let points = rows.map(|(&entry, row)| Points {
            robot: entry.0 as u32,
            score: row.score,
            firsts: row.firsts,
        });
        let points: Vec<Points> = points.collect();
        for (pair, tally) in Tally::all_of(battle.result.rounds, &points) {
            *sums.entry(pair).or_default() += tally;
        }
    }
    sums.into_iter().collect()
}
