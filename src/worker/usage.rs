//! The processor time and the memory that each robot has used in one battle, from samples.

use std::collections::BTreeMap;
use std::time::Duration;

/// A robot's pace is measured over each such part of the time limit.
const PARTS_OF_THE_LIMIT: u32 = 9;
/// A robot is slow if such a part lasts it fewer turns. That is 4 ms a turn by default, about what
/// classic allows. The heaviest live robots pass the limit in a long battle, at under half that.
const FEWEST_TURNS: u64 = 2500;

#[derive(Default)]
pub struct Usage(BTreeMap<usize, Share>);

#[derive(Default)]
struct Share {
    time: Duration,
    /// Its time and the battle's turns when its pace was last measured.
    measured: (Duration, u64),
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

    /// Whether a robot has used the limit and is still slow, after so many turns of the battle.
    /// Its time is then forgotten.
    pub fn take_overtime(&mut self, robot: usize, limit: Duration, turns: u64) -> bool {
        let share = self.0.entry(robot).or_default();
        let (time_before, turns_before) = share.measured;
        if share.time - time_before < limit / PARTS_OF_THE_LIMIT {
            return false;
        }
        let is_over = share.time >= limit && turns - turns_before < FEWEST_TURNS;
        if is_over {
            share.time = Duration::ZERO;
        }
        share.measured = (share.time, turns);
        is_over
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

    /// The seconds after which a robot is sent off from a battle of 100,000 turns, if it is.
    fn stopped_after(milliseconds_in_turn: impl Fn(u64) -> u64) -> Option<u64> {
        let (mut usage, mut total) = (Usage::default(), Duration::ZERO);
        (0..100_000).find_map(|turn| {
            let time = Duration::from_millis(milliseconds_in_turn(turn));
            total += time;
            usage.charge(0, time, 0);
            (usage.take_overtime(0, Duration::from_secs(90), turn)).then_some(total.as_secs())
        })
    }

    #[test]
    fn a_slow_robot_is_stopped_at_the_limit_whenever_it_starts() {
        assert_eq!(stopped_after(|_| 5), Some(90));
        assert_eq!(
            stopped_after(|turn| 50 * u64::from(turn > 90_000)),
            Some(90)
        );
    }

    #[test]
    fn a_long_battle_stops_only_a_robot_that_becomes_slow() {
        assert_eq!(stopped_after(|_| 3), None);
        assert_eq!(
            stopped_after(|turn| if turn < 75_000 { 2 } else { 50 }),
            Some(160)
        );
    }

    #[test]
    fn growth_is_added_up_for_each_robot() {
        let mut usage = Usage::default();
        for (robot, growth) in [(0, 7), (1, 5), (1, 5)] {
            usage.charge(robot, Duration::ZERO, growth);
        }
        assert_eq!(usage.largest(), Some(1));
    }
}
