//! Which battles a division plays next: the pairings with the fewest battles first.

/// This many robots take on each opponent in a row, so that workers find their classes loaded.
pub(super) const BAND: usize = 8;

/// How many melees are scheduled on trial, in order to count them.
const MOST_COUNTED: u64 = 20_000;

/// A line-up that is to play.
pub struct Meeting {
    /// In ascending order.
    pub robots: Vec<u32>,
    /// How many battles the least played of its pairings has had before.
    pub number: u32,
}

/// A number of battles. Very many melees are estimated, since only scheduling them would tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BattleCount {
    pub battles: u64,
    pub is_exact: bool,
}

impl BattleCount {
    pub fn exactly(battles: u64) -> BattleCount {
        BattleCount {
            battles,
            is_exact: true,
        }
    }

    pub fn plus(self, other: BattleCount) -> BattleCount {
        BattleCount {
            battles: self.battles + other.battles,
            is_exact: self.is_exact && other.is_exact,
        }
    }
}

/// How many battles each pairing has, played or handed out. Robots are numbered from 0.
#[derive(Clone, Debug, Default)]
pub struct Schedule {
    lineup_size: usize,
    /// By robot and opponent. A robot has `u32::MAX` against itself, so that is never due.
    counts: Vec<Vec<u32>>,
    /// Each robot's least played pairing: its count, and the opponent.
    least_played: Vec<(u32, usize)>,
    /// Each robot's counts, summed.
    totals: Vec<u64>,
}

impl Schedule {
    /// `counts` has the battles played so far, with a pairing's two robots in either order.
    pub fn new(
        robots: usize,
        contestants_per_battle: usize,
        counts: impl Iterator<Item = ((u32, u32), u32)>,
    ) -> Schedule {
        let mut schedule = Schedule {
            lineup_size: contestants_per_battle.min(robots),
            counts: vec![vec![0; robots]; robots],
            least_played: vec![(0, 0); robots],
            totals: vec![0; robots],
        };
        for ((a, b), battles) in counts {
            schedule.count(a as usize, b as usize, battles);
            schedule.count(b as usize, a as usize, battles);
        }
        for robot in 0..robots {
            schedule.counts[robot][robot] = u32::MAX;
            schedule.find_least_played(robot);
        }
        schedule
    }

    /// Up to `batch` meetings, which from now on count as played. There are fewer only when every
    /// pairing has `target` battles. They depend on the counts alone.
    pub fn next(&mut self, batch: usize, target: u32) -> Vec<Meeting> {
        let meetings = std::iter::from_fn(|| self.next_meeting(target));
        meetings.take(batch).collect()
    }

    /// Counts a battle of these robots.
    pub fn add(&mut self, robots: &[u32]) {
        for &robot in robots {
            for &opponent in robots.iter().filter(|&&opponent| opponent != robot) {
                self.count(robot as usize, opponent as usize, 1);
            }
            if robots.contains(&(self.least_played[robot as usize].1 as u32)) {
                self.find_least_played(robot as usize);
            }
        }
    }

    pub fn is_complete(&self, target: u32) -> bool {
        self.least_played.iter().all(|&(count, _)| count >= target)
    }

    /// How many more meetings it takes to give every pairing `target` battles.
    pub fn remaining(&self, target: u32) -> BattleCount {
        let shortfall = self.shortfall(target);
        if self.lineup_size <= 2 {
            return BattleCount::exactly(shortfall);
        }
        let mut trial = self.clone();
        let meetings = (0..MOST_COUNTED).map_while(|_| trial.next_meeting(target));
        let meetings = meetings.count() as u64;
        match trial.shortfall(target) {
            0 => BattleCount::exactly(meetings),
            rest => BattleCount {
                battles: shortfall.saturating_mul(meetings) / (shortfall - rest),
                is_exact: false,
            },
        }
    }

    /// The battles that each pairing lacks, summed.
    fn shortfall(&self, target: u32) -> u64 {
        let counts = self.counts.iter().flatten();
        let both_ways = counts.map(|&count| u64::from(target.saturating_sub(count)));
        both_ways.sum::<u64>() / 2
    }

    fn next_meeting(&mut self, target: u32) -> Option<Meeting> {
        let (fewest, _, opponent, robot) = (self.least_played.iter().enumerate())
            .map(|(robot, &(count, opponent))| (count, robot / BAND, opponent, robot))
            .min()
            .filter(|&(fewest, ..)| fewest < target)?;
        let mut lineup = vec![robot, opponent];
        if self.lineup_size > lineup.len() {
            self.fill(&mut lineup, fewest, target);
        }
        let mut robots: Vec<_> = lineup.into_iter().map(|robot| robot as u32).collect();
        robots.sort_unstable();
        self.add(&robots);
        Some(Meeting {
            robots,
            number: fewest,
        })
    }

    /// Fills a melee, each time with the robot that brings the most pairings with the `fewest`
    /// battles. Ties go to the one whose pairings are furthest from the target, and then to the one
    /// that has played least.
    fn fill(&self, lineup: &mut Vec<usize>, fewest: u32, target: u32) {
        // A pairing above the fewest costs more than any sum of counts.
        const NOT_DUE: u64 = 1 << 48;
        let mut costs = vec![0_u64; self.counts.len()];
        let mut costed = 0;
        while lineup.len() < self.lineup_size {
            for &chosen in &lineup[costed..] {
                for (cost, &count) in costs.iter_mut().zip(&self.counts[chosen]) {
                    *cost += u64::from(count > fewest) * NOT_DUE + u64::from(count.min(target));
                }
                costs[chosen] = u64::MAX / 2;
            }
            costed = lineup.len();
            let cheapest = (0..costs.len()).min_by_key(|&robot| (costs[robot], self.totals[robot]));
            lineup.extend(cheapest);
        }
    }

    fn count(&mut self, robot: usize, opponent: usize, battles: u32) {
        let count = &mut self.counts[robot][opponent];
        *count = count.saturating_add(battles);
        self.totals[robot] += u64::from(battles);
    }

    fn find_least_played(&mut self, robot: usize) {
        let counts = &self.counts[robot];
        let fewest = counts.iter().copied().min().unwrap_or(u32::MAX);
        let opponent = counts.iter().position(|&count| count == fewest);
        self.least_played[robot] = (fewest, opponent.unwrap_or(robot));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use proptest::prelude::*;

    use super::*;

    fn pairs(robots: &[u32]) -> impl Iterator<Item = (u32, u32)> {
        let later = |(i, &a): (usize, &u32)| robots[i + 1..].iter().map(move |&b| (a, b));
        robots.iter().enumerate().flat_map(later)
    }

    fn fresh(robots: usize, lineup_size: usize) -> Schedule {
        Schedule::new(robots, lineup_size, std::iter::empty())
    }

    proptest! {
        #[test]
        fn every_battle_serves_a_least_played_pairing_until_all_reach_the_target(
            robots in 0..16_u32,
            lineup_size in prop::sample::select(vec![2_usize, 10]),
            played in prop::collection::vec(0..5_u32, 105),
            batch in 1..20_usize,
            target in 0..4_u32,
        ) {
            let all: Vec<_> = (0..robots).collect();
            let mut counts: BTreeMap<_, _> = pairs(&all).zip(played).collect();
            let mut schedule = Schedule::new(all.len(), lineup_size, counts.clone().into_iter());
            let (expected, mut scheduled) = (schedule.remaining(target), 0);
            loop {
                let lineups = schedule.next(batch, target);
                scheduled += lineups.len() as u64;
                for Meeting { robots: lineup, number } in &lineups {
                    prop_assert_eq!(lineup.len(), lineup_size.min(all.len()));
                    prop_assert!(lineup.is_sorted_by(|a, b| a < b));
                    let fewest = *counts.values().min().unwrap();
                    prop_assert!(fewest < target && fewest == *number);
                    prop_assert!(pairs(lineup).any(|pair| counts[&pair] == fewest));
                    pairs(lineup).for_each(|pair| *counts.get_mut(&pair).unwrap() += 1);
                }
                prop_assert!(lineups.len() <= batch);
                if lineups.len() < batch {
                    break;
                }
            }
            prop_assert_eq!(expected, BattleCount::exactly(scheduled));
            prop_assert!(schedule.is_complete(target));
            prop_assert!(counts.values().all(|&count| count >= target));
        }
    }

    #[test]
    fn duels_in_a_row_share_few_robots() {
        let lineups = fresh(100, 2).next(usize::MAX, 1);
        assert_eq!(lineups.len(), 4950);
        for stretch in lineups.chunks(64) {
            let robots: BTreeSet<_> = stretch.iter().flat_map(|one| &one.robots).collect();
            assert!(robots.len() <= 32, "{robots:?}");
        }
    }

    #[test]
    fn melees_cover_all_pairings_with_little_waste() {
        // 4,950 pairings at 45 a battle would take 110 if none came up twice.
        let battles = fresh(100, 10).next(usize::MAX, 1).len();
        assert!((110..190).contains(&battles), "{battles}");
    }

    #[test]
    fn very_many_melees_are_estimated() {
        let BattleCount { battles, is_exact } = fresh(3, 10).remaining(1_000_000);
        assert_eq!((battles, is_exact), (1_000_000, false));
    }

    #[test]
    fn a_newcomer_meets_nine_new_opponents_in_each_melee() {
        let veterans: Vec<_> = (0..27).collect();
        let mut schedule = Schedule::new(28, 10, pairs(&veterans).map(|pair| (pair, 3)));
        assert_eq!(schedule.next(usize::MAX, 1).len(), 3);
    }
}
