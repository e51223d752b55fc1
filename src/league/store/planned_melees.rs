//! The melees that a league's run has planned and not yet played, kept for the next run.

use sqlx::{AnyConnection, query, query_as};

use super::StoreError;
use super::rows::Insert;

const PLANNED_MELEES: Insert = Insert {
    table: "planned_melees",
    columns: 3,
    conflict: "ON CONFLICT DO NOTHING",
};

/// What it takes to make a fixture again.
pub struct PlannedBattle {
    /// Their numbers, in any order.
    pub entries: Vec<i64>,
    pub meeting: u32,
    pub seed: i64,
}

/// The earliest meetings first.
pub async fn all(connection: &mut AnyConnection) -> Result<Vec<PlannedBattle>, StoreError> {
    let select = query_as("SELECT seed, entry, meeting FROM planned_melees ORDER BY meeting, seed");
    let rows: Vec<(i64, i64, i64)> = select.fetch_all(connection).await?;
    let melees = rows.chunk_by(|a, b| a.0 == b.0).map(|rows| PlannedBattle {
        entries: rows.iter().map(|row| row.1).collect(),
        meeting: rows[0].2 as u32,
        seed: rows[0].0,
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
pub async fn remove(change: &mut AnyConnection, seed: i64) -> Result<(), StoreError> {
    let delete = query("DELETE FROM planned_melees WHERE seed = $1").bind(seed);
    Ok(delete.execute(change).await.map(drop)?)
}

pub async fn clear(change: &mut AnyConnection) -> Result<(), StoreError> {
    let delete = query("DELETE FROM planned_melees");
    Ok(delete.execute(change).await.map(drop)?)
}
