//! Every table of a league, as of one moment.

use std::collections::{BTreeMap, HashMap};

use super::metrics::{BattleSize, Pairings, Ranking, Tally};
use super::record::Record;
use super::store::{Entry, EntryNumber, EntryState, Settings, Store, StoreError};
use crate::battle::Format;
use crate::jar::{Division, WeightClass};

/// Sorted by the two entries' numbers, of which the lower comes first.
pub type Tallies = Vec<((EntryNumber, EntryNumber), Tally)>;

/// The ranking of a division's active entries, or of those that are small enough for a class.
pub struct Table {
    pub division: Division,
    /// Nano, micro or mini. The table of the whole division has none.
    pub class: Option<WeightClass>,
    pub ranking: Ranking,
}

pub struct Standings {
    entries: Vec<Entry>,
    tables: Vec<Table>,
    tallies: BTreeMap<Division, Tallies>,
    records: HashMap<EntryNumber, Record>,
}

impl Standings {
    pub async fn load(store: &Store) -> Result<Standings, StoreError> {
        let mut tallies = BTreeMap::new();
        for &division in &store.settings().divisions {
            tallies.insert(division, store.tallies(division).await?);
        }
        // Read last, so that they include everyone whom a tally names.
        let entries = store.entries().await?;
        Ok(Standings::of(store.settings(), entries, tallies))
    }

    /// The entries must be sorted by number.
    pub fn of(
        settings: &Settings,
        entries: Vec<Entry>,
        tallies: BTreeMap<Division, Tallies>,
    ) -> Standings {
        let size = |division| BattleSize {
            contestants: Format::of(division).contestants,
            rounds: settings.rules(division).rounds,
        };
        let tables = (tallies.iter())
            .flat_map(|(&division, tallies)| tables_of(division, size(division), &entries, tallies))
            .collect();
        let records = (tallies.iter())
            .flat_map(|(&division, tallies)| Record::all_of(&entries, tallies, size(division)));
        Standings {
            records: records.collect(),
            entries,
            tables,
            tallies,
        }
    }

    /// Each division's own table, followed by its classes from the heaviest down.
    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    pub fn table(&self, division: Division, class: Option<WeightClass>) -> Option<&Table> {
        (self.tables.iter()).find(|table| (table.division, table.class) == (division, class))
    }

    /// In every state, by number.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn entry(&self, division: Division, id: &str) -> Option<&Entry> {
        (self.entries.iter()).find(|entry| entry.division == division && entry.id == id)
    }

    /// Nothing for an entry that is in its table, or has not played.
    pub fn record(&self, number: EntryNumber) -> Option<&Record> {
        self.records.get(&number)
    }

    /// An entry's [rank](Record::rank) among the opponents of its record.
    pub fn rank_on_record(&self, entry: &Entry) -> Option<usize> {
        let tallies = self.tallies.get(&entry.division)?;
        Some(self.record(entry.number)?.rank(entry.number, tallies))
    }

    /// Everyone that an entry has met, by number, with the tally seen from that entry. Either
    /// of them may have left the table.
    pub fn scores_of(&self, number: EntryNumber) -> Vec<(EntryNumber, Tally)> {
        let tallies = self.tallies.values().flatten();
        let own = tallies.filter_map(|&((low, high), tally)| match number {
            _ if number == low => Some((high, tally)),
            _ if number == high => Some((low, tally.reversed())),
            _ => None,
        });
        own.collect()
    }
}

fn tables_of(
    division: Division,
    size: BattleSize,
    entries: &[Entry],
    tallies: &Tallies,
) -> Vec<Table> {
    let is_ranked =
        |entry: &&Entry| (entry.division, entry.state) == (division, EntryState::Active);
    let ranked: Vec<&Entry> = entries.iter().filter(is_ranked).collect();
    // Both count upwards, so a tally is still seen from the lower of its two robots.
    let robots: HashMap<EntryNumber, u32> =
        ranked.iter().map(|entry| entry.number).zip(0..).collect();
    let mut pairings = Pairings::new(ranked.iter().map(|entry| entry.id.clone()).collect());
    for ((low, high), tally) in tallies {
        if let (Some(&low), Some(&high)) = (robots.get(low), robots.get(high)) {
            pairings.add((low, high), *tally);
        }
    }
    let classes: &[WeightClass] = match division {
        Division::Duel | Division::Melee => {
            &[WeightClass::Mini, WeightClass::Micro, WeightClass::Nano]
        }
        Division::Team | Division::TwinDuel => &[],
    };
    let table = |class, pairings| Table {
        division,
        class,
        ranking: Ranking::of(pairings, size),
    };
    let class_table = |&class: &WeightClass| {
        let small_enough = pairings.among(|robot| fits(ranked[robot as usize], class));
        table(Some(class), small_enough)
    };
    let mut tables: Vec<Table> = classes.iter().map(class_table).collect();
    tables.insert(0, table(None, pairings));
    tables
}

/// As in the rumble, a codesize that is unknown or 0 gives no class.
pub fn fits(entry: &Entry, class: WeightClass) -> bool {
    (entry.codesize).is_some_and(|size| size > 0 && WeightClass::of(size.into()) <= class)
}
