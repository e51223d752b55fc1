//! The robots and teams of each division, and how they stand with the league.

use serde::{Deserialize, Serialize};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Row, query};

use super::{Store, StoreError};
use crate::jar::Division;

/// One version of a robot or team, in one division.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Entry {
    /// From 1, in the order of entering, across all divisions.
    pub number: i64,
    pub division: Division,
    /// The name and the version: `pkg.Class 1.0`.
    pub id: String,
    /// What its versions share: `pkg.Class`.
    pub name: String,
    /// The jar's SHA-256.
    pub jar: String,
    pub author: Option<String>,
    pub codesize: Option<u32>,
    pub state: EntryState,
    /// Why it was deactivated.
    pub message: Option<String>,
    /// In Unix seconds.
    pub entered: i64,
}

/// The part of an [`Entry`] that its author decides. The jar must be in the store.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewEntry {
    pub division: Division,
    pub id: String,
    pub name: String,
    pub jar: String,
    pub author: Option<String>,
    pub codesize: Option<u32>,
}

impl NewEntry {
    /// What the versions of the robot with this id share.
    pub(crate) fn name_in(id: &str) -> &str {
        id.split(' ').next().unwrap_or(id)
    }
}

/// Only an active entry plays and is ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EntryState {
    Probation,
    Active,
    Deactivated,
    Retired,
}

impl EntryState {
    const ALL: [EntryState; 4] = [
        Self::Probation,
        Self::Active,
        Self::Deactivated,
        Self::Retired,
    ];

    pub(crate) fn named(name: &str) -> Option<EntryState> {
        Self::ALL.into_iter().find(|state| state.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Probation => "probation",
            Self::Active => "active",
            Self::Deactivated => "deactivated",
            Self::Retired => "retired",
        }
    }
}

impl Store {
    /// In every state, by number.
    pub async fn entries(&self) -> Result<Vec<Entry>, StoreError> {
        self.retry(|| async {
            let rows = query("SELECT * FROM entries ORDER BY number").fetch_all(&self.pool);
            rows.await?.iter().map(read).collect()
        })
        .await
    }
}

/// The entries that have these numbers, by number.
pub async fn entries_among(
    connection: &mut AnyConnection,
    numbers: &[i64],
) -> Result<Vec<Entry>, StoreError> {
    let list = super::rows::list(numbers);
    let sql = format!("SELECT * FROM entries WHERE number IN ({list}) ORDER BY number");
    let rows = query(AssertSqlSafe(sql))
        .persistent(false)
        .fetch_all(connection);
    rows.await?.iter().map(read).collect()
}

pub async fn entry_numbered(
    connection: &mut AnyConnection,
    number: i64,
) -> Result<Entry, StoreError> {
    let select = query("SELECT * FROM entries WHERE number = $1").bind(number);
    let row = select.fetch_optional(connection).await?;
    read(&row.ok_or(StoreError::NoEntry(number))?)
}

pub async fn with_id(
    connection: &mut AnyConnection,
    division: Division,
    id: &str,
) -> Result<Option<Entry>, StoreError> {
    let select = query("SELECT * FROM entries WHERE division = $1 AND id = $2");
    let row = select
        .bind(division.name())
        .bind(id)
        .fetch_optional(connection);
    row.await?.as_ref().map(read).transpose()
}

pub async fn active_in(
    connection: &mut AnyConnection,
    division: Division,
) -> Result<Vec<Entry>, StoreError> {
    let select = query("SELECT * FROM entries WHERE division = $1 AND state = 'active'");
    let rows = select.bind(division.name()).fetch_all(connection);
    rows.await?.iter().map(read).collect()
}

/// The entries of a jar in all divisions, by number.
pub async fn with_jar(connection: &mut AnyConnection, jar: &str) -> Result<Vec<Entry>, StoreError> {
    let select = query("SELECT * FROM entries WHERE jar = $1 ORDER BY number");
    let rows = select.bind(jar).fetch_all(connection);
    rows.await?.iter().map(read).collect()
}

/// The entries of a name in all divisions, the newest version last.
pub async fn versions(
    connection: &mut AnyConnection,
    name: &str,
) -> Result<Vec<Entry>, StoreError> {
    let select = query("SELECT * FROM entries WHERE name = $1 ORDER BY entering_order");
    let rows = select.bind(storable(name)).fetch_all(connection);
    rows.await?.iter().map(read).collect()
}

/// Looks in entries that are sorted by number.
pub fn find(entries: &[Entry], number: i64) -> Result<&Entry, StoreError> {
    let index = entries.binary_search_by_key(&number, |entry| entry.number);
    Ok(&entries[index.map_err(|_| StoreError::NoEntry(number))?])
}

pub async fn has_played(connection: &mut AnyConnection, entry: i64) -> Result<bool, StoreError> {
    let any = query("SELECT battle FROM appearances WHERE entry = $1 LIMIT 1");
    Ok(any.bind(entry).fetch_optional(connection).await?.is_some())
}

/// PostgreSQL's text cannot hold NUL, which a robot can put in its messages.
pub fn storable(text: &str) -> String {
    text.replace('\0', "\u{fffd}")
}

pub(crate) fn read(row: &AnyRow) -> Result<Entry, StoreError> {
    let number = row.try_get("number")?;
    let damaged = || StoreError::Damaged(format!("entry {number}"));
    let division: String = row.try_get("division")?;
    let state: String = row.try_get("state")?;
    let state = EntryState::named(&state);
    let codesize: Option<i64> = row.try_get("codesize")?;
    Ok(Entry {
        number,
        division: division.parse().map_err(|_| damaged())?,
        id: row.try_get("id")?,
        name: row.try_get("name")?,
        jar: row.try_get("jar")?,
        author: row.try_get("author")?,
        codesize: (codesize.map(u32::try_from).transpose()).map_err(|_| damaged())?,
        state: state.ok_or_else(damaged)?,
        message: row.try_get("message")?,
        entered: row.try_get("entered")?,
    })
}
