//! The steps between an entry's states that a league's commands take. A rumble shares some.

use sqlx::{AnyConnection, query};

use super::entries::{entries_among, find, read, set_state};
use super::{Entry, EntryState, NewEntry, Store, StoreError, failures, jars, storable};
use crate::jar::Division;

impl Store {
    /// Ranks an entry in place of its other versions, except those with the `spared` ids. With an
    /// objection it deactivates the entry instead. If the entry's state has changed since it was
    /// read, as by a removal, nothing happens. Gives the entry as it then is.
    pub(crate) async fn conclude(
        &self,
        entry: &Entry,
        objection: Option<&str>,
        spared: &[String],
    ) -> Result<Entry, StoreError> {
        self.retry(|| async {
            let (mut change, number) = (self.change().await?, entry.number);
            let now = entry_within(&mut change, number).await?;
            if (now.state, &now.jar) != (entry.state, &entry.jar) {
                return Ok(now);
            }
            if objection.is_some() {
                set_state(&mut change, number, EntryState::Deactivated, objection).await?;
            } else {
                for other in versions(&mut change, &entry.name).await? {
                    if other.division == entry.division && !spared.contains(&other.id) {
                        supersede(&mut change, &other, number).await?;
                    }
                }
                set_state(&mut change, number, EntryState::Active, None).await?;
            }
            let concluded = entry_within(&mut change, number).await?;
            change.commit().await?;
            Ok(concluded)
        })
        .await
    }

    /// Takes an entry out for good, and gives it as it then is.
    pub(crate) async fn remove(&self, number: i64) -> Result<Entry, StoreError> {
        self.retry(|| async {
            let mut change = self.change().await?;
            let removed = remove(&mut change, number).await?;
            change.commit().await?;
            Ok(removed)
        })
        .await
    }

    /// [`reopen`] for each of these robots, or for none of them.
    pub(crate) async fn reopen(
        &self,
        robots: &[String],
        division: Option<Division>,
    ) -> Result<Vec<Entry>, StoreError> {
        self.retry(|| async {
            let (mut change, mut entries) = (self.change().await?, Vec::new());
            for robot in robots {
                entries.extend(reopen(&mut change, robot, division).await?);
            }
            change.commit().await?;
            entries.sort_by_key(|entry| entry.number);
            entries.dedup();
            Ok(entries)
        })
        .await
    }
}

/// [`Store::remove`] as a part of a change.
pub async fn remove(change: &mut AnyConnection, number: i64) -> Result<Entry, StoreError> {
    match entry_within(change, number).await?.state {
        EntryState::Active => set_state(change, number, EntryState::Retired, None).await?,
        // A retired entry counts as one that has passed.
        EntryState::Probation => {
            let message = Some("it was removed during its probation");
            set_state(change, number, EntryState::Deactivated, message).await?
        }
        EntryState::Retired | EntryState::Deactivated => {}
    }
    forget_cause(change, number).await?;
    entry_within(change, number).await
}

/// Puts a robot's entries that are deactivated or on probation on a new probation, with a clean
/// record, and gives them. A name without a version means the latest version in each division.
pub async fn reopen(
    change: &mut AnyConnection,
    robot: &str,
    division: Option<Division>,
) -> Result<Vec<Entry>, StoreError> {
    let refuse = |why: String| StoreError::CannotRetry {
        robot: robot.to_owned(),
        why,
    };
    let mut versions = versions(change, NewEntry::name_in(robot)).await?;
    versions.retain(|entry| division.is_none_or(|only| only == entry.division));
    let (mut reopened, mut obstacle) = (Vec::new(), "there is no such entry".to_owned());
    for (index, entry) in versions.iter().enumerate() {
        let mut later = (versions[index + 1..].iter()).filter(|one| one.division == entry.division);
        if entry.id != robot && (entry.name != robot || later.next().is_some()) {
            continue;
        }
        if matches!(entry.state, EntryState::Active | EntryState::Retired) {
            obstacle = format!("{} is {}", entry.id, entry.state.name());
        } else if let Some(notice) = jars::takedown_notice(&mut *change, &entry.jar).await? {
            obstacle = notice;
        } else if let Some(ranked) = later.find(|one| one.state == EntryState::Active) {
            obstacle = format!("{} has replaced it", ranked.id);
        } else {
            set_state(change, entry.number, EntryState::Probation, None).await?;
            forget_cause(change, entry.number).await?;
            failures::forgive(change, entry.number).await?;
            reopened.push(entry_within(change, entry.number).await?);
        }
    }
    match reopened.is_empty() {
        true => Err(refuse(obstacle)),
        false => Ok(reopened),
    }
}

/// Retires an entry that is active. One that is taken down stays out when its jar is restored.
async fn supersede(
    change: &mut AnyConnection,
    entry: &Entry,
    successor: i64,
) -> Result<(), StoreError> {
    match entry.state {
        EntryState::Active => set_state(change, entry.number, EntryState::Retired, None).await,
        _ => supersede_taken_down(change, entry.number, successor).await,
    }
}

/// If an entry is taken down, notes that another version has replaced it.
pub async fn supersede_taken_down(
    change: &mut AnyConnection,
    entry: i64,
    successor: i64,
) -> Result<(), StoreError> {
    let sql = "UPDATE entry_causes SET successor = COALESCE(successor, $1) \
               WHERE entry = $2 AND taken_from IS NOT NULL";
    let update = query(sql).bind(successor).bind(entry);
    Ok(update.execute(change).await.map(drop)?)
}

/// Undoing what gave the entry its state will no longer bring it back.
pub async fn forget_cause(change: &mut AnyConnection, entry: i64) -> Result<(), StoreError> {
    let forget = query("DELETE FROM entry_causes WHERE entry = $1");
    forget.bind(entry).execute(change).await?;
    Ok(())
}

/// The entries of a name in all divisions, in the order in which they were last entered.
pub async fn versions(
    connection: &mut AnyConnection,
    name: &str,
) -> Result<Vec<Entry>, StoreError> {
    let sql = "SELECT * FROM entries e WHERE name = $1 ORDER BY entered, \
               (SELECT COALESCE(MAX(s.number), 0) FROM submissions s WHERE s.entry = e.number), number";
    let rows = query(sql).bind(storable(name)).fetch_all(connection);
    rows.await?.iter().map(read).collect()
}

async fn entry_within(connection: &mut AnyConnection, number: i64) -> Result<Entry, StoreError> {
    find(&entries_among(connection, &[number]).await?, number).cloned()
}
