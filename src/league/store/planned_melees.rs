//! The melees that a league's run has planned and not yet played, kept for the next run.

use sqlx::{AnyConnection, query, query_as};

use super::columns::{from_row, unsigned};
use super::rows::Insert;
use super::{EntryNumber, Seed, StoreError};

const PLANNED_MELEES: Insert = Insert {
    table: "planned_melees",
    columns: 3,
    conflict: "ON CONFLICT DO NOTHING",
};

/// What it takes to make a fixture again.
pub struct PlannedBattle {
    /// Their numbers, in any order.
    pub entries: Vec<EntryNumber>,
    pub meeting: u32,
    pub seed: Seed,
}

struct MeleeRow {
    seed: Seed,
    entry: EntryNumber,
    meeting: u32,
}

from_row!(MeleeRow { seed, entry, meeting = unsigned });

/// The earliest meetings first.
pub async fn all(connection: &mut AnyConnection) -> Result<Vec<PlannedBattle>, StoreError> {
    let select = query_as("SELECT * FROM planned_melees ORDER BY meeting, seed");
    let rows: Vec<MeleeRow> = select.fetch_all(connection).await?;
    let melees = rows
        .chunk_by(|a, b| a.seed == b.seed)
        .map(|rows| PlannedBattle {
            entries: rows.iter().map(|row| row.entry).collect(),
            meeting: rows[0].meeting,
            seed: rows[0].seed,
        });
    Ok(melees.collect())
}

pub async fn add(
    change: &mut AnyConnection,
    melees: impl Iterator<Item = PlannedBattle>,
) -> Result<(), StoreError> {
    let mut rows = Vec::new();
    for melee in melees {
        rows.extend((melee.entries.iter()).map(|&entry| (melee.seed, entry, melee.meeting)));
    }
    let written = PLANNED_MELEES.run(change, &rows, |sql, &(seed, entry, meeting)| {
        sql.bind(seed).bind(entry).bind(i64::from(meeting))
    });
    written.await.map(drop)
}

/// Removes a melee that has been played.
pub async fn remove(change: &mut AnyConnection, seed: Seed) -> Result<(), StoreError> {
    let delete = query("DELETE FROM planned_melees WHERE seed = $1").bind(seed);
    Ok(delete.execute(change).await.map(drop)?)
}

pub async fn clear(change: &mut AnyConnection) -> Result<(), StoreError> {
    let delete = query("DELETE FROM planned_melees");
    Ok(delete.execute(change).await.map(drop)?)
}
