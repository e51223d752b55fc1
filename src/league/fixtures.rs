//! The battles that a league still has to play, and their seeds.
//!
//! Workers finish out of order, so a killed run leaves gaps. Seeds tell which battles of a plan
//! are stored, and the next run plays exactly the others.

use std::collections::{HashMap, HashSet};
use std::iter;
use std::sync::Arc;

use super::schedule::Schedule;
use super::store::{Entry, EntryState, Store, StoreError, battle_counts};
use crate::battle::{Format, derive_seed};
use crate::jar::Division;

/// How many line-ups are scheduled, or battles read, at a time.
const BATCH: usize = 1024;

/// A battle that is yet to be played.
pub struct Fixture {
    pub division: Division,
    /// In entry order.
    pub entries: Vec<Arc<Entry>>,
    pub seed: i64,
}

/// What it takes to give every pairing of active entries `target` battles.
pub async fn outstanding(store: &Store, target: u32) -> Result<Vec<Fixture>, StoreError> {
    let entries = store.entries().await?;
    let mut fixtures = Vec::new();
    for &division in &store.settings().divisions {
        let mut planner = Planner::new(store.settings().seed, division, &entries, target);
        let counts =
            || async { battle_counts(&mut *store.pool().acquire().await?, division).await };
        planner.count(store.retry(counts).await?);
        if planner.is_complete() {
            continue;
        }
        fixtures.extend(match division {
            Division::Melee => planner.melees(store).await?,
            _ => planner.duels(store).await?,
        });
    }
    Ok(fixtures)
}

/// The line-ups and seeds of one division.
pub(crate) struct Planner {
    /// What the seeds come from.
    base: i64,
    division: Division,
    target: u32,
    /// Sorted by id, so that the order in which they entered changes nothing.
    robots: Vec<Arc<Entry>>,
    /// Each robot's place, by its entry number.
    places: HashMap<i64, u32>,
    counts: HashMap<(u32, u32), u32>,
}

impl Planner {
    /// `seed` is the league's. No pairing has a battle yet.
    pub fn new(seed: i64, division: Division, entries: &[Entry], target: u32) -> Planner {
        let plays = |one: &&Entry| one.division == division && one.state == EntryState::Active;
        let mut robots: Vec<_> = entries
            .iter()
            .filter(plays)
            .cloned()
            .map(Arc::new)
            .collect();
        robots.sort_by(|a, b| a.id.cmp(&b.id));
        let places: HashMap<_, _> = robots.iter().map(|one| one.number).zip(0u32..).collect();
        let ids = robots.iter().map(|one| one.id.as_str());
        let base = match division {
            Division::Melee => derive_seed(seed, ids, target.into()),
            _ => derive_seed(seed, [division.name()], 0),
        };
        Planner {
            counts: HashMap::new(),
            base,
            division,
            target,
            robots,
            places,
        }
    }

    /// Adds battles to pairings, which are given by their entry numbers.
    pub fn count(&mut self, pairings: Vec<((i64, i64), u32)>) {
        self.counts.reserve(pairings.len());
        for ((a, b), battles) in pairings {
            if let (Some(&a), Some(&b)) = (self.places.get(&a), self.places.get(&b)) {
                *self.counts.entry((a.min(b), a.max(b))).or_default() += battles;
            }
        }
    }

    /// The next line-ups, each with the battles that its least played pairing has had before it.
    pub fn meetings(&mut self, most: usize) -> Vec<(Vec<u32>, u32)> {
        let mut meetings = Vec::new();
        for lineup in self.lineups().take(most) {
            let mut fewest = u32::MAX;
            for pair in pairs(&lineup) {
                let count = self.counts.entry(pair).or_default();
                fewest = fewest.min(*count);
                *count += 1;
            }
            meetings.push((lineup, fewest));
        }
        meetings
    }

    fn is_complete(&self) -> bool {
        let done = self.counts.values().filter(|&&count| count >= self.target);
        done.count() == self.robots.len() * self.robots.len().saturating_sub(1) / 2
    }

    /// A pairing's seeds depend on its two ids alone, and it plays the first that are not stored.
    async fn duels(&self, store: &Store) -> Result<Vec<Fixture>, StoreError> {
        let mut taken = HashSet::new();
        for (&(a, b), &count) in self.counts.iter().filter(|(_, n)| **n < self.target) {
            let [a, b] = [a, b].map(|place| self.robots[place as usize].number);
            let stored = store.battles_between(a, b, 0, count as _).await?;
            taken.extend(stored.iter().map(|one| one.battle.result.seed));
        }
        let fixtures = self.lineups().filter_map(|lineup| {
            let mut all = (0..).map(|meeting| self.fixture(&lineup, meeting));
            all.find(|fixture| taken.insert(fixture.seed))
        });
        Ok(fixtures.collect())
    }

    /// Line-ups depend on the counts, so the plan is made again from those that it began with.
    async fn melees(&mut self, store: &Store) -> Result<Vec<Fixture>, StoreError> {
        let stored = self.take_back(store).await?;
        let mut meetings = HashMap::new();
        let fixtures = self.lineups().map(|lineup| {
            let meeting = meetings.entry(lineup.clone()).and_modify(|n| *n += 1);
            self.fixture(&lineup, *meeting.or_insert(0))
        });
        Ok(fixtures.filter(|one| !stored.contains(&one.seed)).collect())
    }

    /// Takes the stored battles of this plan out of the counts, and gives their seeds.
    async fn take_back(&mut self, store: &Store) -> Result<HashSet<i64>, StoreError> {
        let (mut seeds, mut after) = (HashSet::new(), 0);
        loop {
            let page = store.battles_after(after, BATCH as _).await?;
            let Some(last) = page.last() else {
                return Ok(seeds);
            };
            after = last.number;
            for battle in page.into_iter().map(|stored| stored.battle) {
                let places = battle.entries.iter().map(|n| self.places.get(n).copied());
                let Some(mut lineup) = places.collect::<Option<Vec<_>>>() else {
                    continue;
                };
                lineup.sort_unstable();
                let seed = battle.result.seed;
                if (0..self.target).any(|meeting| self.fixture(&lineup, meeting).seed == seed) {
                    seeds.insert(seed);
                    for pair in pairs(&lineup) {
                        let count = self.counts.entry(pair).or_default();
                        *count = count.saturating_sub(1);
                    }
                }
            }
        }
    }

    fn lineups(&self) -> impl Iterator<Item = Vec<u32>> + use<> {
        let (size, target) = (Format::of(self.division).contestants, self.target);
        let counts = self.counts.iter().map(|(&pair, &count)| (pair, count));
        let mut schedule = Schedule::new(self.robots.len(), size, counts);
        let batches = iter::repeat_with(move || schedule.next(BATCH, target));
        batches.take_while(|batch| !batch.is_empty()).flatten()
    }

    /// The battle of an ascending line-up that has met so many times before.
    pub fn fixture(&self, lineup: &[u32], meeting: u32) -> Fixture {
        let robot = |&place: &u32| self.robots[place as usize].clone();
        let mut entries: Vec<_> = lineup.iter().map(robot).collect();
        let ids = entries.iter().map(|one| one.id.as_str());
        let seed = derive_seed(self.base, ids, meeting.into());
        // No robot is always entered first.
        entries.rotate_left(meeting as usize % lineup.len());
        Fixture {
            division: self.division,
            entries,
            seed,
        }
    }
}

/// Every two of a line-up, in its order.
pub(crate) fn pairs<T: Copy>(lineup: &[T]) -> impl Iterator<Item = (T, T)> {
    let later = move |(index, &a): (usize, &T)| lineup[index + 1..].iter().map(move |&b| (a, b));
    lineup.iter().enumerate().flat_map(later)
}

#[cfg(test)]
mod tests {
    use super::super::store::{NewEntry, PlayedBattle, Settings};
    use super::*;
    use crate::league::wait;
    use crate::test_support::made_up_result;

    async fn enter(store: &Store, robots: std::ops::Range<u32>) {
        let jar = store.put_jar(b"jar").await.unwrap();
        for (robot, division) in robots.flat_map(|n| [(n, Division::Duel), (n, Division::Melee)]) {
            let entry = store.enter(NewEntry {
                division,
                id: format!("a.R{robot} 1"),
                name: format!("a.R{robot}"),
                jar: jar.clone(),
                author: None,
                codesize: None,
            });
            store.pass(&entry.await.unwrap(), &[]).await.unwrap();
        }
    }

    async fn record(store: &Store, fixtures: impl Iterator<Item = &Fixture>) {
        let played = fixtures.map(|fixture| PlayedBattle {
            division: fixture.division,
            entries: fixture.entries.iter().map(|one| one.number).collect(),
            rules: Format::of(fixture.division).rules,
            work_limit: 1000,
            result: made_up_result(fixture.seed, fixture.entries.iter().map(|one| &*one.id)),
        });
        store.record(&played.collect::<Vec<_>>()).await.unwrap();
    }

    fn seeds<'a>(fixtures: impl Iterator<Item = &'a Fixture>) -> HashSet<i64> {
        fixtures.map(|fixture| fixture.seed).collect()
    }

    #[test]
    fn a_plan_with_gaps_is_finished_as_it_was_begun() {
        let folder = tempfile::tempdir().unwrap();
        let place = folder.path().join("league.db");
        let settings = Settings {
            name: String::new(),
            divisions: vec![Division::Duel, Division::Melee],
            seed: -5,
            rounds: None,
            work_limit: 1000,
        };
        wait(async {
            let store = &Store::create(place.to_str().unwrap(), &settings)
                .await
                .unwrap();
            // The second plan begins with the battles of the first.
            for (newcomers, target) in [(0..13, 2), (13..17, 3)] {
                enter(store, newcomers).await;
                let plan = outstanding(store, target).await.unwrap();
                assert_eq!(seeds(plan.iter()).len(), plan.len());
                assert!(plan.iter().all(|one| (0..1 << 53).contains(&one.seed)));
                record(store, plan.iter().skip(1).step_by(2)).await;
                let rest = outstanding(store, target).await.unwrap();
                assert_eq!(seeds(rest.iter()), seeds(plan.iter().step_by(2)));
                record(store, rest.iter()).await;
                assert!(outstanding(store, target).await.unwrap().is_empty());
            }
        });
    }
}
