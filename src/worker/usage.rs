//! The processor time and the memory that each robot has used in one battle, from samples.

use std::collections::BTreeMap;
use std::time::Duration;

/// The time limit covers this many rounds.
const COVERED_ROUNDS: u32 = 35;
/// Each further round adds this share of it.
const SHARE_OF_A_ROUND: u32 = 9;

#[derive(Default)]
pub struct Usage(BTreeMap<usize, Share>);

#[derive(Default)]
struct Share {
    time: Duration,
    /// By how many bytes the process's peak memory has grown while the robot ran.
    growth: u64,
}

impl Usage {
    /// Adds what was used since the last sample to the robot that is running now.
    pub fn charge(&mut self, robot: usize, time: Duration, growth: u64) {
        let share = self.0.entry(robot).or_default();
        share.time += time;
        share.growth += growth;
    }

    /// Returns a robot that has had more than its time by this round, and forgets that time.
    pub fn take_overtime(&mut self, limit: Duration, round: u32) -> Option<usize> {
        let further = (round + 1).saturating_sub(COVERED_ROUNDS);
        let allowed = limit.saturating_add((limit / SHARE_OF_A_ROUND).saturating_mul(further));
        let (&robot, share) = self.0.iter_mut().find(|(_, share)| share.time > allowed)?;
        share.time = Duration::ZERO;
        Some(robot)
    }

    /// The robot that has made the process grow the most.
    pub fn largest(&self) -> Option<usize> {
        let largest = self.0.iter().max_by_key(|(_, share)| share.growth);
        largest.map(|(&robot, _)| robot)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_for_each_robot_and_grows_after_35_rounds() {
        let seconds = Duration::from_secs;
        let mut usage = Usage::default();
        usage.charge(0, seconds(89), 7);
        usage.charge(1, seconds(50), 5);
        assert_eq!(usage.take_overtime(seconds(90), 0), None);
        usage.charge(1, seconds(49), 5);
        assert_eq!(usage.take_overtime(seconds(90), 35), None);
        assert_eq!(usage.take_overtime(seconds(90), 34), Some(1));
        assert_eq!(usage.take_overtime(seconds(90), 34), None);
        assert_eq!(usage.largest(), Some(1));
    }
}
