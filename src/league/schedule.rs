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
