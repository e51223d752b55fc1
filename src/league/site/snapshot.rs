//! The league at one moment. Pages are made from a finished snapshot, and never wait for the next.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use tokio::runtime::Handle;
use tokio::sync::watch;

use crate::jar::Division;
use crate::league::standings::Standings;
use crate::league::store::{BattleNumber, Entry, EntryNumber, Settings, Store, StoreError};

const POLL: Duration = Duration::from_secs(1);
/// Loading a large league again and again would take a core from its battles.
const REST_PER_LOAD: u32 = 3;

/// When a public rumble's rankings were made, and when the next are due, in Unix seconds.
#[derive(Clone, Copy, Serialize)]
pub struct LastRefresh {
    pub made: i64,
    pub due: i64,
    /// Later battles are not shown yet.
    #[serde(skip)]
    pub last_battle: BattleNumber,
}

pub struct Snapshot {
    pub settings: Settings,
    pub standings: Arc<Standings>,
    pub battles: i64,
    /// Only a public rumble has one. Its entries may be newer than its standings.
    pub last_refresh: Option<LastRefresh>,
    revision: i64,
    entries: BTreeMap<EntryNumber, Entry>,
    numbers: HashMap<Division, HashMap<String, EntryNumber>>,
}

impl Snapshot {
    pub async fn load(store: &Store) -> Result<Snapshot, StoreError> {
        // Read first, so that a change during the load leads to another.
        let revision = store.revision().await?;
        let battles = store.battle_count().await?;
        let standings = Arc::new(Standings::load(store).await?);
        let entries = standings.entries().to_vec();
        let snapshot = Snapshot::of(store.settings(), standings, entries, battles, None);
        Ok(Snapshot {
            revision,
            ..snapshot
        })
    }

    pub fn of(
        settings: &Settings,
        standings: Arc<Standings>,
        entries: Vec<Entry>,
        battles: i64,
        last_refresh: Option<LastRefresh>,
    ) -> Snapshot {
        let mut numbers: HashMap<_, HashMap<_, _>> = HashMap::new();
        for entry in &entries {
            let division = numbers.entry(entry.division).or_default();
            division.insert(entry.id.clone(), entry.number);
        }
        Snapshot {
            settings: settings.clone(),
            standings,
            battles,
            last_refresh,
            revision: 0,
            entries: entries.into_iter().map(|one| (one.number, one)).collect(),
            numbers,
        }
    }

    /// Loads a snapshot, and replaces it in the background whenever the league changes.
    pub async fn follow(
        store: Store,
        notify: fn(&str),
    ) -> Result<watch::Receiver<Arc<Snapshot>>, StoreError> {
        let (sender, receiver) = watch::channel(Arc::new(Snapshot::load(&store).await?));
        tokio::spawn(async move {
            let mut last_fault = None;
            while !sender.is_closed() {
                let started = Instant::now();
                let (store, sender) = (store.clone(), sender.clone());
                // Ranking is seconds of arithmetic, which would hold up requests on this thread.
                let refresh = move || Handle::current().block_on(refresh(&store, &sender));
                let fault = match tokio::task::spawn_blocking(refresh).await {
                    Ok(outcome) => outcome.err().map(|error| error.to_string()),
                    Err(error) => Some(error.to_string()),
                };
                if let Some(fault) = fault.as_ref().filter(|_| fault != last_fault) {
                    notify(&format!("warning: showing older results: {fault}"));
                }
                last_fault = fault;
                tokio::time::sleep(POLL.max(started.elapsed() * REST_PER_LOAD)).await;
            }
        });
        Ok(receiver)
    }

    pub fn entry(&self, number: EntryNumber) -> Option<&Entry> {
        self.entries.get(&number)
    }

    pub fn named(&self, division: Division, id: &str) -> Option<&Entry> {
        self.entry(*self.numbers.get(&division)?.get(id)?)
    }

    /// In the order in which they entered.
    pub fn entries_of(&self, division: Division) -> impl Iterator<Item = &Entry> {
        (self.entries.values()).filter(move |entry| entry.division == division)
    }

    /// Two different entries of one division.
    pub fn rivals(&self, a: EntryNumber, b: EntryNumber) -> Option<[&Entry; 2]> {
        let (a, b) = (self.entry(a)?, self.entry(b)?);
        (a.number != b.number && a.division == b.division).then_some([a, b])
    }
}

async fn refresh(store: &Store, latest: &watch::Sender<Arc<Snapshot>>) -> Result<(), StoreError> {
    let revision = store.revision().await?;
    if revision != latest.borrow().revision {
        // The old one is freed here, after the lock is released.
        drop(latest.send_replace(Arc::new(Snapshot::load(store).await?)));
    }
    Ok(())
}
