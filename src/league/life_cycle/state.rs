//! Writing an entry's state, together with its cause.

use sqlx::{AnyConnection, Row, query};

use crate::league::store::{Entry, EntryState, StoreError, entry_numbered, storable};

/// What gave an entry its state, as far as that can be undone later.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cause {
    /// The volunteer on whose word the entry passed or was deactivated.
    pub judge: Option<i64>,
    /// The newer version that has replaced it.
    pub successor: Option<i64>,
    /// The state in which a takedown found it.
    pub taken_from: Option<EntryState>,
}

impl Cause {
    pub fn judged_by(judge: Option<i64>) -> Cause {
        Cause {
            judge,
            ..Cause::default()
        }
    }

    pub async fn of(connection: &mut AnyConnection, entry: i64) -> Result<Cause, StoreError> {
        let select = query("SELECT * FROM entry_causes WHERE entry = $1").bind(entry);
        let Some(row) = select.fetch_optional(connection).await? else {
            return Ok(Cause::default());
        };
        let taken_from: Option<String> = row.try_get("taken_from")?;
        Ok(Cause {
            judge: row.try_get("judge")?,
            successor: row.try_get("successor")?,
            taken_from: taken_from.as_deref().and_then(EntryState::named),
        })
    }

    /// Stores this cause in place of the entry's earlier one.
    pub async fn save(self, change: &mut AnyConnection, entry: i64) -> Result<(), StoreError> {
        let delete = query("DELETE FROM entry_causes WHERE entry = $1");
        delete.bind(entry).execute(&mut *change).await?;
        if self != Cause::default() {
            query("INSERT INTO entry_causes VALUES ($1, $2, $3, $4)")
                .bind(entry)
                .bind(self.judge)
                .bind(self.successor)
                .bind(self.taken_from.map(EntryState::name))
                .execute(change)
                .await?;
        }
        Ok(())
    }
}

/// A state to be written. Only a deactivated entry has a message.
pub enum NewState<'a> {
    Probation,
    Active,
    Deactivated(&'a str),
    Retired,
}

/// Gives an entry a state and a cause, and returns it as it then is.
pub async fn set(
    change: &mut AnyConnection,
    number: i64,
    state: NewState<'_>,
    cause: Cause,
) -> Result<Entry, StoreError> {
    let (state, message) = match state {
        NewState::Probation => (EntryState::Probation, None),
        NewState::Active => (EntryState::Active, None),
        NewState::Deactivated(why) => (EntryState::Deactivated, Some(storable(why))),
        NewState::Retired => (EntryState::Retired, None),
    };
    query("UPDATE entries SET state = $1, message = $2 WHERE number = $3")
        .bind(state.name())
        .bind(message)
        .bind(number)
        .execute(&mut *change)
        .await?;
    cause.save(change, number).await?;
    entry_numbered(change, number).await
}
