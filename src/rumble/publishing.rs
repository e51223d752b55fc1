//! The rankings that a rumble shows: a copy of the tallies, made at intervals, from which every
//! server works out the same tables.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use sqlx::{Executor, query, query_as};
use utoipa::ToSchema;

use super::{Result, Rumble};
use crate::league::standings::Standings;
use crate::league::store::columns::{flag, from_row, optional_unsigned};
use crate::league::store::{
    BattleNumber, Entry, EntryNumber, EntryState, find_entry, published_tallies, unix_seconds,
};

/// Replaces the copy of the entries and their pairings.
const COPY: &str = "DELETE FROM published_entries; DELETE FROM published_pairings; \
    INSERT INTO published_entries \
    SELECT number, CASE WHEN state = 'active' THEN 1 ELSE 0 END, codesize FROM entries; \
    INSERT INTO published_pairings SELECT * FROM pairings";

/// One refresh of the rankings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Publication {
    /// From 1.
    pub number: i64,
    /// In Unix seconds.
    pub made: i64,
    /// When the next is due.
    pub due: i64,
    /// How many battles count.
    pub battles: i64,
    /// Later battles neither count nor are shown.
    #[schema(value_type = i64)]
    pub last_battle: BattleNumber,
}

#[derive(Clone)]
pub struct Published {
    pub publication: Publication,
    pub standings: Arc<Standings>,
}

from_row!(Publication { number, made, battles, last_battle; due });

/// What the tables needed of an entry when they were published.
struct PublishedEntry {
    entry: EntryNumber,
    ranked: bool,
    codesize: Option<u32>,
}

from_row!(PublishedEntry { entry, ranked = flag, codesize = optional_unsigned });

/// Its number is 0 before the first refresh.
pub async fn latest(rumble: &Rumble) -> Result<Publication> {
    let select = query_as("SELECT * FROM publication");
    let mut latest: Publication = select.fetch_one(rumble.store.pool()).await?;
    latest.due = (latest.made).saturating_add_unsigned(rumble.options.refresh.as_secs().max(1));
    Ok(latest)
}

/// Whether it was this server that refreshed them.
pub async fn refresh_if_due(rumble: &Rumble) -> Result<bool> {
    let last = latest(rumble).await?;
    let is_due = last.number == 0 || last.due <= unix_seconds();
    Ok(is_due && refresh(rumble, last.number).await?)
}

pub async fn refresh_now(rumble: &Rumble) -> Result<Publication> {
    refresh(rumble, i64::MAX).await?;
    latest(rumble).await
}

/// Does nothing if there is a later publication than `last`.
async fn refresh(rumble: &Rumble, last: i64) -> Result<bool> {
    let mut copying;
    if rumble.store.is_postgres() {
        // It sees one moment, from after the lock, while results go on coming in.
        copying = rumble.store.begin().await?;
        copying
            .execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            .await?;
        copying
            .execute("LOCK TABLE publication IN EXCLUSIVE MODE")
            .await?;
    } else {
        copying = rumble.store.change().await?;
    }
    let sql = "UPDATE publication SET number = number + 1, made = $1, (battles, last_battle) = \
               (SELECT battles, last_battle FROM jarena_league) WHERE number <= $2";
    let update = query(sql).bind(unix_seconds()).bind(last);
    if update.execute(&mut *copying).await?.rows_affected() == 0 {
        copying.rollback().await?;
        return Ok(false);
    }
    copying.execute(COPY).await?;
    copying.commit().await?;
    tracing::info!("Refreshed the rankings");
    Ok(true)
}

/// Ranks the latest copy, which can take seconds.
pub async fn load(rumble: &Rumble) -> Result<Published> {
    let store = &rumble.store;
    let (publication, copies, tallies) = loop {
        let publication = latest(rumble).await?;
        let select = query_as("SELECT * FROM published_entries ORDER BY entry");
        let copies: Vec<PublishedEntry> = select.fetch_all(store.pool()).await?;
        let mut tallies = BTreeMap::new();
        for &division in &store.settings().divisions {
            let mut connection = store.pool().acquire().await?;
            tallies.insert(
                division,
                published_tallies(&mut connection, division).await?,
            );
        }
        if latest(rumble).await? == publication {
            break (publication, copies, tallies);
        }
    };
    let entries = store.entries().await?;
    let entries = copies.iter().map(|copy| {
        Ok(Entry {
            state: if copy.ranked {
                EntryState::Active
            } else {
                EntryState::Retired
            },
            codesize: copy.codesize,
            ..find_entry(&entries, copy.entry)?.clone()
        })
    });
    let entries = entries.collect::<Result<_>>()?;
    let settings = store.settings().clone();
    let ranking = tokio::task::spawn_blocking(move || Standings::of(&settings, entries, tallies));
    Ok(Published {
        publication,
        standings: Arc::new(ranking.await?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jar::Division::Duel;
    use crate::league::store::tests::{admit, battle, league, on_both, robot};
    use crate::rumble::Options;

    fn tables(standings: &Standings) -> String {
        let rows: Vec<_> = standings
            .tables()
            .iter()
            .map(|one| one.ranking.rows())
            .collect();
        serde_json::to_string(&rows).unwrap()
    }

    on_both!(
        async fn the_tables_change_only_with_a_refresh_which_one_server_makes(place: &str) {
            let rumble = Rumble::new(league(place, Duel, 3).await, Options::default());
            let store = &rumble.store;
            let battles = [[(1, 30), (2, 10)], [(3, 20), (2, 25)], [(3, 90), (1, 5)]];
            let battles = battles.map(|scores| battle(Duel, 1, &scores));
            store.record(&battles[..2]).await.unwrap();
            let made = tokio::try_join!(refresh_if_due(&rumble), refresh_if_due(&rumble)).unwrap();
            assert_ne!(made.0, made.1);
            let first = tables(&Standings::load(store).await.unwrap());

            store.record(&battles[2..]).await.unwrap();
            store.remove(&[EntryNumber(2)]).await.unwrap();
            admit(store, robot(store, Duel, "a.New 1").await).await;
            assert!(!refresh_if_due(&rumble).await.unwrap());
            let Published {
                publication,
                standings,
            } = load(&rumble).await.unwrap();
            assert_eq!(tables(&standings), first);
            assert_eq!((publication.number, publication.last_battle.0), (1, 2));

            let age = query("UPDATE publication SET made = made - 24 * 60 * 60");
            age.execute(store.pool()).await.unwrap();
            assert!(refresh_if_due(&rumble).await.unwrap());
            let second = tables(&load(&rumble).await.unwrap().standings);
            assert_eq!(second, tables(&Standings::load(store).await.unwrap()));
            assert_ne!(second, first);
            assert_eq!(refresh_now(&rumble).await.unwrap().number, 3);
        }
    );
}
