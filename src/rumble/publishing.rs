//! The rankings that a rumble shows: a copy of the tallies, made at intervals, from which every
//! server works out the same tables.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use sqlx::{AnyConnection, Executor, query, query_as};
use utoipa::ToSchema;

use super::{Result, Rumble};
use crate::league::standings::{Standings, Tallies};
use crate::league::store::{Entry, EntryState, StoreError, parse_pairing, unix_seconds};

const COPY: &str = "INSERT INTO published_entries SELECT number, \
    CASE WHEN state = 'active' THEN 1 ELSE 0 END, codesize, \
    COALESCE((SELECT string_agg(high || ' ' || battles || ' ' || share || ' ' || squares || ' ' \
    || low_survival || ' ' || high_survival, ',') FROM pairings WHERE low = entries.number), '') \
    FROM entries";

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
    pub last_battle: i64,
}

#[derive(Clone)]
pub struct Published {
    pub publication: Publication,
    pub standings: Arc<Standings>,
}

/// An entry's number, whether it is ranked, its codesize and its pairings.
type Copied = (i64, i64, Option<i64>, String);

/// Its number is 0 before the first refresh.
pub async fn latest(rumble: &Rumble) -> Result<Publication> {
    read(rumble, &mut *rumble.store.pool().acquire().await?).await
}

async fn read(rumble: &Rumble, connection: &mut AnyConnection) -> Result<Publication> {
    let select = query_as("SELECT number, made, battles, last_battle FROM publication");
    let (number, made, battles, last_battle): (i64, i64, i64, i64) =
        select.fetch_one(connection).await?;
    let due = made.saturating_add_unsigned(rumble.options.refresh.as_secs().max(1));
    Ok(Publication {
        number,
        made,
        due,
        battles,
        last_battle,
    })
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
    copying.execute("DELETE FROM published_entries").await?;
    copying.execute(COPY).await?;
    copying.commit().await?;
    tracing::info!("Refreshed the rankings");
    Ok(true)
}

/// Ranks the latest copy, which can take seconds.
pub async fn load(rumble: &Rumble) -> Result<Published> {
    let (publication, copied) = loop {
        let publication = latest(rumble).await?;
        let sql = "SELECT entry, ranked, codesize, pairings FROM published_entries ORDER BY entry";
        let copied: Vec<Copied> = query_as(sql).fetch_all(rumble.store.pool()).await?;
        if latest(rumble).await? == publication {
            break (publication, copied);
        }
    };
    let (entries, store) = (rumble.store.entries().await?, rumble.store.clone());
    let ranking = tokio::task::spawn_blocking(move || {
        let divisions = store.settings().divisions.iter();
        let mut tallies: BTreeMap<_, _> = divisions.map(|&one| (one, Tallies::new())).collect();
        let entries = entries.into_iter().filter_map(|entry| {
            let place = copied
                .binary_search_by_key(&entry.number, |copy| copy.0)
                .ok()?;
            let tallies = tallies.entry(entry.division).or_default();
            Some(restore(entry, &copied[place], tallies))
        });
        let entries = entries.collect::<Result<_>>()?;
        for tallies in tallies.values_mut() {
            tallies.sort_unstable_by_key(|&(pair, _)| pair);
        }
        Result::Ok(Standings::of(entries, tallies))
    });
    let standings = Arc::new(ranking.await??);
    Ok(Published {
        publication,
        standings,
    })
}

/// The entry as far as it bore on the tables then. Its pairings are added to `tallies`.
fn restore(
    entry: Entry,
    (low, ranked, codesize, pairings): &Copied,
    tallies: &mut Tallies,
) -> Result<Entry> {
    let damaged = || StoreError::Damaged(format!("the published pairings of entry {low}"));
    for pairing in pairings.split_terminator(',') {
        let (high, tally) = parse_pairing(pairing).ok_or_else(damaged)?;
        tallies.push(((*low, high), tally));
    }
    Ok(Entry {
        state: if *ranked == 1 {
            EntryState::Active
        } else {
            EntryState::Retired
        },
        codesize: codesize.and_then(|size| size.try_into().ok()),
        ..entry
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
            store.remove(&[2]).await.unwrap();
            admit(store, robot(store, Duel, "a.New 1").await).await;
            assert!(!refresh_if_due(&rumble).await.unwrap());
            let Published {
                publication,
                standings,
            } = load(&rumble).await.unwrap();
            assert_eq!(tables(&standings), first);
            assert_eq!((publication.number, publication.last_battle), (1, 2));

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
