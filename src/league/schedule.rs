//! Which battles a division plays next: the pairings with the fewest battles first.

/// This many robots take on each opponent in a row, so that workers find their classes loaded.
const BAND: usize = 8;

/// How many battles each pairing has, played or handed out. Robots are numbered from 0.
#[derive(Clone, Debug)]
pub struct Schedule {
    seats: usize,
    /// By robot and opponent. A robot has `u32::MAX` against itself, so that is never due.
    counts: Vec<Vec<u32>>,
    /// Each robot's least played pairing: its count, and the opponent.
    neediest: Vec<(u32, usize)>,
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
            seats: contestants_per_battle.min(robots),
            counts: vec![vec![0; robots]; robots],
            neediest: vec![(0, 0); robots],
            totals: vec![0; robots],
        };
        for ((a, b), battles) in counts {
            schedule.count(a as usize, b as usize, battles);
            schedule.count(b as usize, a as usize, battles);
        }
        for robot in 0..robots {
            schedule.counts[robot][robot] = u32::MAX;
            schedule.find_neediest(robot);
        }
        schedule
    }

    /// Up to `batch` line-ups, each in ascending order, which from now on count as played. There
    /// are fewer only when every pairing has `target` battles.
    pub fn next(&mut self, batch: usize, target: u32) -> Vec<Vec<u32>> {
        let lineups = std::iter::from_fn(|| self.next_lineup(target));
        lineups.take(batch).collect()
    }

    fn next_lineup(&mut self, target: u32) -> Option<Vec<u32>> {
        let (fewest, _, opponent, robot) = (self.neediest.iter().enumerate())
            .map(|(robot, &(count, opponent))| (count, robot / BAND, opponent, robot))
            .min()
            .filter(|&(fewest, ..)| fewest < target)?;
        let mut lineup = vec![robot, opponent];
        if self.seats > lineup.len() {
            self.fill(&mut lineup, fewest, target);
        }
        for &robot in &lineup {
            for &opponent in lineup.iter().filter(|&&opponent| opponent != robot) {
                self.count(robot, opponent, 1);
            }
            if lineup.contains(&self.neediest[robot].1) {
                self.find_neediest(robot);
            }
        }
        lineup.sort_unstable();
        Some(lineup.into_iter().map(|robot| robot as u32).collect())
    }

    /// Gives each free seat of a melee to the robot that brings the most pairings with the `fewest`
    /// battles. Ties go to the one whose pairings are furthest from the target, and then to the one
    /// that has played least.
    fn fill(&self, lineup: &mut Vec<usize>, fewest: u32, target: u32) {
        // A pairing above the fewest costs more than any sum of counts.
        const NOT_DUE: u64 = 1 << 48;
        let mut costs = vec![0_u64; self.counts.len()];
        let mut costed = 0;
        while lineup.len() < self.seats {
            for &seated in &lineup[costed..] {
                for (cost, &count) in costs.iter_mut().zip(&self.counts[seated]) {
                    *cost += u64::from(count > fewest) * NOT_DUE + u64::from(count.min(target));
                }
                costs[seated] = u64::MAX / 2;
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

    fn find_neediest(&mut self, robot: usize) {
        let counts = &self.counts[robot];
        let fewest = counts.iter().copied().min().unwrap_or(u32::MAX);
        let opponent = counts.iter().position(|&count| count == fewest);
        self.neediest[robot] = (fewest, opponent.unwrap_or(robot));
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

    fn fresh(robots: usize, seats: usize) -> Schedule {
        Schedule::new(robots, seats, std::iter::empty())
    }

    proptest! {
        #[test]
        fn every_battle_serves_a_least_played_pairing_until_all_reach_the_target(
            robots in 0..16_u32,
            seats in prop::sample::select(vec![2_usize, 10]),
            played in prop::collection::vec(0..5_u32, 105),
            batch in 1..20_usize,
            target in 0..4_u32,
        ) {
            let all: Vec<_> = (0..robots).collect();
            let mut counts: BTreeMap<_, _> = pairs(&all).zip(played).collect();
            let mut schedule = Schedule::new(all.len(), seats, counts.clone().into_iter());
            loop {
                let lineups = schedule.next(batch, target);
                for lineup in &lineups {
                    prop_assert_eq!(lineup.len(), seats.min(all.len()));
                    prop_assert!(lineup.is_sorted_by(|a, b| a < b));
                    let fewest = *counts.values().min().unwrap();
                    prop_assert!(fewest < target);
                    prop_assert!(pairs(lineup).any(|pair| counts[&pair] == fewest));
                    pairs(lineup).for_each(|pair| *counts.get_mut(&pair).unwrap() += 1);
                }
                prop_assert!(lineups.len() <= batch);
                if lineups.len() < batch {
                    break;
                }
            }
            prop_assert!(counts.values().all(|&count| count >= target));
        }
    }

    #[test]
    fn duels_in_a_row_share_few_robots() {
        let lineups = fresh(100, 2).next(usize::MAX, 1);
        assert_eq!(lineups.len(), 4950);
        for stretch in lineups.chunks(64) {
            let robots: BTreeSet<_> = stretch.iter().flatten().collect();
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
    fn a_newcomer_meets_nine_new_opponents_in_each_melee() {
        let veterans: Vec<_> = (0..27).collect();
        let mut schedule = Schedule::new(28, 10, pairs(&veterans).map(|pair| (pair, 3)));
        assert_eq!(schedule.next(usize::MAX, 1).len(), 3);
    }
}
