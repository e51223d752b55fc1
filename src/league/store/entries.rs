//! The robots and teams of each division, and how they stand with the league.

use serde::{Deserialize, Serialize};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Row, query, query_scalar};

use super::{Store, StoreError, failures, unix_seconds};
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
    /// Puts a new entry on probation. An id that is entered again with the same jar stays as it
    /// is. Another jar takes its place only if it was deactivated before it played.
    pub async fn enter(&self, new: NewEntry) -> Result<Entry, StoreError> {
        let division = new.division;
        if !self.settings.divisions.contains(&division) {
            return Err(StoreError::NoDivision(division));
        }
        self.retry(|| async {
            let mut change = self.change().await?;
            let (entry, is_new) = enter_within(&mut change, &new).await?;
            match is_new {
                true => change.commit().await?,
                false => change.rollback().await?,
            }
            Ok(entry)
        })
        .await
    }

    /// With `retire_older`, the other active versions of that name leave the division in the
    /// same step.
    pub async fn activate(&self, number: i64, retire_older: bool) -> Result<(), StoreError> {
        let retire = "UPDATE entries SET state = 'retired' WHERE state = 'active' \
                      AND (division, name) = (SELECT division, name FROM entries WHERE number = $1)";
        self.retry(|| async {
            let mut change = self.change().await?;
            if retire_older {
                query(retire).bind(number).execute(&mut *change).await?;
            }
            set_state(&mut change, number, EntryState::Active, None).await?;
            Ok(change.commit().await?)
        })
        .await
    }

    pub async fn deactivate(&self, number: i64, message: &str) -> Result<(), StoreError> {
        self.retry(|| async {
            let mut change = self.change().await?;
            set_state(&mut change, number, EntryState::Deactivated, Some(message)).await?;
            Ok(change.commit().await?)
        })
        .await
    }

    pub async fn retire(&self, number: i64) -> Result<(), StoreError> {
        self.retry(|| async {
            let mut change = self.change().await?;
            set_state(&mut change, number, EntryState::Retired, None).await?;
            Ok(change.commit().await?)
        })
        .await
    }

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

/// [`Store::enter`] as a part of a change. It also says whether the entry is new.
pub(crate) async fn enter_within(
    change: &mut AnyConnection,
    new: &NewEntry,
) -> Result<(Entry, bool), StoreError> {
    let division = new.division;
    let id = storable(&new.id);
    let known = query("SELECT * FROM entries WHERE division = $1 AND id = $2");
    let known = known.bind(division.name()).bind(&id);
    let known = known.fetch_optional(&mut *change).await?;
    if let Some(known) = known.as_ref().map(read).transpose()? {
        if known.jar == new.jar {
            return Ok((known, false));
        }
        if known.state != EntryState::Deactivated || has_played(change, &known).await? {
            return Err(StoreError::OtherJar { id, division });
        }
        failures::forgive(change, known.number).await?;
    }
    let sql = "INSERT INTO entries VALUES ((SELECT COALESCE(MAX(number), 0) + 1 FROM entries), \
                   $1, $2, $3, $4, $5, $6, 'probation', NULL, $7) \
                   ON CONFLICT (division, id) DO UPDATE SET jar = $4, author = $5, codesize = $6, \
                   state = 'probation', message = NULL, entered = $7 RETURNING *";
    let rows = query(sql)
        .bind(division.name())
        .bind(&id)
        .bind(storable(&new.name))
        .bind(&new.jar)
        .bind(new.author.as_deref().map(storable))
        .bind(new.codesize.map(i64::from))
        .bind(unix_seconds())
        .fetch_all(&mut *change)
        .await?;
    Ok((read(rows.first().ok_or(sqlx::Error::RowNotFound)?)?, true))
}

/// Looks in entries that are sorted by number.
pub fn find(entries: &[Entry], number: i64) -> Result<&Entry, StoreError> {
    let index = entries.binary_search_by_key(&number, |entry| entry.number);
    Ok(&entries[index.map_err(|_| StoreError::NoEntry(number))?])
}

async fn has_played(connection: &mut AnyConnection, entry: &Entry) -> Result<bool, StoreError> {
    let battles = query_scalar("SELECT COUNT(*) FROM appearances WHERE entry = $1");
    let battles: i64 = battles.bind(entry.number).fetch_one(connection).await?;
    Ok(battles > 0)
}

pub(crate) async fn set_state(
    connection: &mut AnyConnection,
    number: i64,
    state: EntryState,
    message: Option<&str>,
) -> Result<(), StoreError> {
    let update = query("UPDATE entries SET state = $1, message = $2 WHERE number = $3");
    let update = update.bind(state.name()).bind(message.map(storable));
    let updated = update.bind(number).execute(connection).await?;
    match updated.rows_affected() {
        0 => Err(StoreError::NoEntry(number)),
        _ => Ok(()),
    }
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
    let state = EntryState::ALL.into_iter().find(|one| one.name() == state);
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
