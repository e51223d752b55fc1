//! The site as files, with a chosen set of rounds to watch.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use super::address::{File, Round, SCRIPT, STYLE};
use super::folder::Folder;
use super::scope::Scope;
use super::snapshot::Snapshot;
use super::views::{Site, View};
use super::{SiteError, pages, replays};
use crate::league::repeat::Replayer;
use crate::league::store::{EntryNumber, Store};

/// Which rounds an export carries.
pub struct Recordings {
    pub replayer: Arc<Replayer>,
    /// Each pairing among this many leaders of a division brings one round.
    pub top: usize,
    pub rounds: Vec<Round>,
}

pub struct Exported {
    pub files: usize,
    pub recordings: usize,
    /// Why a leaders' round is missing, for each that is.
    pub left_out: Vec<SiteError>,
}

/// Writes the site, and removes what is left of an earlier export to the same folder.
pub async fn export(
    store: &Store,
    path: &Path,
    recordings: Option<&Recordings>,
) -> Result<Exported, SiteError> {
    let league = &Snapshot::load(store).await?;
    let (mut rounds, mut replays, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
    if let Some(recordings) = recordings {
        for (round, entries) in recordings.choose(store, league).await? {
            let replayer = recordings.replayer.clone();
            match tokio::task::spawn_blocking(move || replays::play(&replayer, round)).await? {
                Ok(page) => {
                    rounds.push((round, entries));
                    replays.push((File::Replay(round), page));
                }
                Err(error) if recordings.rounds.contains(&round) => return Err(error),
                // A robot that does not repeat is no reason to go without a site.
                Err(error) => left_out.push(error),
            }
        }
    }
    let scope = &Scope::of_export(league, rounds);
    let mut files = BTreeSet::from([File::Style, File::Script]);
    files.extend(replays.iter().map(|(file, _)| *file));
    files.extend((scope.addresses()).flat_map(|at| [File::Page(at), File::Json(at)]));

    let folder = Folder::claim(path, files)?;
    folder.write(File::Style, STYLE)?;
    folder.write(File::Script, SCRIPT)?;
    for (file, page) in &replays {
        folder.write(*file, page)?;
    }
    let site = Site { league, scope };
    for address in scope.addresses() {
        if let Some(view) = View::at(site, store, address).await? {
            folder.write(File::Page(address), &pages::render(site, address, &view))?;
            folder.write(File::Json(address), &view.json())?;
        }
    }
    Ok(Exported {
        files: folder.finish()?,
        recordings: replays.len(),
        left_out,
    })
}

impl Recordings {
    /// The rounds, with the entries that played them.
    async fn choose(
        &self,
        store: &Store,
        league: &Snapshot,
    ) -> Result<BTreeMap<Round, Vec<EntryNumber>>, SiteError> {
        let mut chosen = BTreeMap::new();
        for &round in &self.rounds {
            let stored = store.battle(round.battle).await?;
            let stored = stored.filter(|stored| round.round < stored.battle.result.rounds);
            let stored = stored.ok_or(SiteError::NoSuchRound(round))?;
            chosen.insert(round, stored.battle.entries);
        }
        for table in league.standings.tables() {
            if table.class.is_some() {
                continue;
            }
            let rows = table.ranking.rows().iter().take(self.top);
            let leaders = rows.filter_map(|row| league.named(table.division, &row.id));
            let leaders: Vec<_> = leaders.map(|entry| entry.number).collect();
            for (index, &a) in leaders.iter().enumerate() {
                for &b in &leaders[..index] {
                    for stored in store.battles_between(a, b, 0, 1).await? {
                        let battle = stored.number;
                        chosen.insert(Round { battle, round: 0 }, stored.battle.entries);
                    }
                }
            }
        }
        Ok(chosen)
    }
}
