//! The figures of an entry that is no longer in its table.
//!
//! They rest on the last version that it met of each other robot. Those are as a rule the robots
//! of the last table in which it stood, and they stay the same whoever enters afterwards.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::metrics::{Averages, BattleSize, Tally};
use super::standings::Tallies;
use super::store::{Entry, EntryNumber, EntryState};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Record {
    #[serde(flatten)]
    pub averages: Averages,
    /// The opponents that count, by number.
    pub opponents: Vec<EntryNumber>,
}

impl Record {
    /// Of each entry that is not active and has played.
    pub fn all_of(
        entries: &[Entry],
        tallies: &Tallies,
        size: BattleSize,
    ) -> HashMap<EntryNumber, Record> {
        let entries: HashMap<_, _> = entries.iter().map(|one| (one.number, one)).collect();
        let mut met = HashMap::<_, BTreeMap<&str, (EntryNumber, Tally)>>::new();
        for &((low, high), tally) in tallies {
            for (own, other, tally) in [(low, high, tally), (high, low, tally.reversed())] {
                if entries
                    .get(&own)
                    .is_some_and(|own| own.state != EntryState::Active)
                    && let Some(opponent) = entries.get(&other)
                {
                    let own = met.entry(own).or_default();
                    let last = own.entry(&opponent.name).or_insert((other, tally));
                    if opponent.entering_order > entries[&last.0].entering_order {
                        *last = (other, tally);
                    }
                }
            }
        }
        let records = met
            .into_iter()
            .map(|(own, met)| (own, Record::of(&met, size)));
        records.collect()
    }

    fn of(met: &BTreeMap<&str, (EntryNumber, Tally)>, size: BattleSize) -> Record {
        let mut opponents: Vec<_> = met.values().map(|&(number, _)| number).collect();
        opponents.sort_unstable();
        Record {
            averages: Averages::of(met.values().map(|&(_, tally)| tally), size),
            opponents,
        }
    }

    /// The entry's place by APS, in a table of it and the opponents that count.
    pub fn rank(&self, own: EntryNumber, tallies: &Tallies) -> usize {
        let robots = self.opponents.iter().chain([&own]);
        let mut sums: HashMap<_, _> = robots.map(|&number| (number, (0.0, 0.0))).collect();
        for ((low, high), tally) in tallies {
            if sums.contains_key(low) && sums.contains_key(high) {
                for (number, tally) in [(*low, *tally), (*high, tally.reversed())] {
                    let (scores, pairings) = sums.entry(number).or_default();
                    (*scores, *pairings) = (*scores + tally.score(), *pairings + 1.0);
                }
            }
        }
        let aps = |&(scores, pairings): &(f64, f64)| scores / pairings;
        let own = aps(&sums[&own]);
        1 + sums.values().filter(|other| aps(other) > own).count()
    }
}
