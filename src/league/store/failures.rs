//! What counts against an entry: its failed battles, and the workers that it has killed.

use std::collections::HashMap;

use sqlx::{AnyConnection, AssertSqlSafe, query, query_as, query_scalar};

use super::entries::entries_among;
use super::rows::list;
use super::{
    AccountNumber, BattleNumber, EntryNumber, EntryState, PlayedBattle, StoreError, lineups,
    storable,
};
use crate::battle::Format;
use crate::league::failing::{Appearance, is_majority, keeps_failing, keeps_killing};
use crate::probation::conduct::failures;

/// An SQL condition for the appearances of the entry `$1` since its record was last cleared.
const ON_RECORD: &str = "entry = $1 AND battle > \
    (SELECT COALESCE(MAX(start.battle), 0) FROM record_starts AS start WHERE start.entry = $1)";

/// Notes the failures in a new battle, and gives their entries. Those that a volunteer sends do
/// not count until they are confirmed.
pub async fn add_battle(
    change: &mut AnyConnection,
    number: BattleNumber,
    battle: &PlayedBattle,
    sender: Option<AccountNumber>,
) -> Result<Vec<EntryNumber>, StoreError> {
    let mut failed = Vec::new();
    for failure in failures(&battle.result) {
        let entry = battle.entries[failure.contestant];
        query("INSERT INTO failed_battles VALUES ($1, $2, $3, $4, $5, $6, NULL)")
            .bind(entry)
            .bind(number)
            .bind(storable(&failure.cause))
            .bind(i64::from(failure.evicted))
            .bind(i64::from(sender.is_none()))
            .bind(sender)
            .execute(&mut *change)
            .await?;
        failed.push(entry);
    }
    Ok(failed)
}

/// Takes another volunteer's run of a stored battle. The failures that it has too now count, in
/// its words, and their entries are given. Those that it lacks are dropped.
pub async fn confirm(
    change: &mut AnyConnection,
    number: BattleNumber,
    again: &PlayedBattle,
    witness: AccountNumber,
) -> Result<Vec<EntryNumber>, StoreError> {
    let mut confirmed = Vec::new();
    for failure in failures(&again.result) {
        let sql = "UPDATE failed_battles SET counts = 1, witness = $1, cause = $2, evicted = $3 \
                   WHERE entry = $4 AND battle = $5 AND witness IS NULL RETURNING entry";
        let update = query_scalar::<_, EntryNumber>(sql)
            .bind(witness)
            .bind(storable(&failure.cause))
            .bind(i64::from(failure.evicted))
            .bind(again.entries[failure.contestant])
            .bind(number);
        confirmed.extend(update.fetch_all(&mut *change).await?);
    }
    let refute = query("DELETE FROM failed_battles WHERE battle = $1 AND witness IS NULL");
    refute.bind(number).execute(change).await?;
    Ok(confirmed)
}

/// A death with the id of a known one is passed over.
pub async fn add_death(
    change: &mut AnyConnection,
    id: i64,
    entry: EntryNumber,
    witness: Option<AccountNumber>,
) -> Result<(), StoreError> {
    let insert = query("INSERT INTO worker_deaths VALUES ($1, $2, $3) ON CONFLICT DO NOTHING");
    let insert = insert.bind(id).bind(entry).bind(witness);
    Ok(insert.execute(change).await.map(drop)?)
}

/// Why an active entry is to be deactivated, if it is.
pub async fn reason_to_deactivate(
    change: &mut AnyConnection,
    number: EntryNumber,
) -> Result<Option<String>, StoreError> {
    let entry = entries_among(change, &[number]).await?.pop();
    let Some(entry) = entry.filter(|entry| entry.state == EntryState::Active) else {
        return Ok(None);
    };
    let witnesses = query_scalar("SELECT witness FROM worker_deaths WHERE entry = $1");
    let witnesses = witnesses.bind(number).fetch_all(&mut *change).await?;
    if keeps_killing(&witnesses) {
        let times = witnesses.len();
        return Ok(Some(format!("it killed its battle's worker {times} times")));
    }

    let sql = format!(
        "SELECT COUNT(*) FILTER (WHERE counts = 1), \
         (SELECT COUNT(*) FROM appearances WHERE {ON_RECORD}) - COUNT(*) FILTER (WHERE counts = 0), \
         (SELECT COUNT(*) - 1 FROM entries WHERE division = $2 AND state = 'active') \
         FROM failed_battles WHERE entry = $1"
    );
    let counts = query_as(AssertSqlSafe(sql))
        .bind(number)
        .bind(entry.division);
    let (failed, battles, rivals): (i64, i64, i64) = counts.fetch_one(&mut *change).await?;
    let opponents = Format::of(entry.division).contestants - 1;
    // The counts come first, since a sound entry can have very many battles to read.
    if !is_majority(failed as usize, battles as usize)
        || !keeps_failing(
            &appearances(change, number).await?,
            rivals as usize,
            opponents,
        )
    {
        return Ok(None);
    }
    let sql = "SELECT cause FROM failed_battles WHERE entry = $1 AND counts = 1 \
               ORDER BY battle DESC LIMIT 1";
    let cause: String = query_scalar(sql).bind(number).fetch_one(change).await?;
    Ok(Some(format!(
        "it failed in {failed} of its {battles} battles. In the last, {cause}"
    )))
}

/// An entry's battles, without those whose failure does not count.
async fn appearances(
    connection: &mut AnyConnection,
    entry: EntryNumber,
) -> Result<Vec<Appearance>, StoreError> {
    let sql = format!(
        "SELECT battle, evicted FROM appearances LEFT JOIN failed_battles USING (entry, battle) \
         WHERE {ON_RECORD} AND COALESCE(counts, 1) = 1"
    );
    let select = query_as(AssertSqlSafe(sql)).bind(entry);
    let evictions: HashMap<BattleNumber, Option<i64>> =
        HashMap::from_iter(select.fetch_all(&mut *connection).await?);
    let battles: Vec<_> = evictions.keys().copied().collect();
    let lineups = lineups(connection, &battles).await?.into_iter();
    let appearances = lineups.map(|(battle, lineup)| Appearance {
        opponents: lineup.into_iter().filter(|&other| other != entry).collect(),
        failed: evictions[&battle].is_some(),
        evicted: evictions[&battle] == Some(1),
    });
    Ok(appearances.collect())
}

/// Clears an entry's record: nothing that it has done so far counts any more.
pub async fn clear_record(
    change: &mut AnyConnection,
    entry: EntryNumber,
) -> Result<(), StoreError> {
    for sql in [
        "DELETE FROM record_starts WHERE entry = $1",
        "INSERT INTO record_starts SELECT $1, last_battle FROM jarena_league",
        "DELETE FROM failed_battles WHERE entry = $1",
        "DELETE FROM worker_deaths WHERE entry = $1",
    ] {
        query(sql).bind(entry).execute(&mut *change).await?;
    }
    Ok(())
}

/// Drops the failures of battles that are withdrawn or corrected.
pub async fn forget(
    change: &mut AnyConnection,
    battles: &[BattleNumber],
) -> Result<(), StoreError> {
    let battles = list(battles);
    let sql = format!("DELETE FROM failed_battles WHERE battle IN ({battles})");
    query(AssertSqlSafe(sql))
        .persistent(false)
        .execute(change)
        .await?;
    Ok(())
}

/// Takes back all that rests on a volunteer's word, and gives the entries that it counted against.
pub async fn withdraw_reports(
    change: &mut AnyConnection,
    volunteer: AccountNumber,
) -> Result<Vec<EntryNumber>, StoreError> {
    let mut entries = Vec::new();
    for sql in [
        "UPDATE failed_battles SET counts = 0, witness = NULL \
         WHERE counts = 1 AND $1 IN (sender, witness) RETURNING entry",
        "DELETE FROM worker_deaths WHERE witness = $1 RETURNING entry",
    ] {
        let withdrawn = query_scalar::<_, EntryNumber>(sql).bind(volunteer);
        entries.extend(withdrawn.fetch_all(&mut *change).await?);
    }
    Ok(entries)
}
