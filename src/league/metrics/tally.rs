//! What is kept of the battles between two robots.

use std::ops::{AddAssign, SubAssign};

use crate::statistics::{RISK, Sample, StandardError};

/// 100% in fixed point. A pairing's sums have room for 92 million battles.
const WHOLE: i64 = 100_000_000_000;
const HALF: i64 = WHOLE / 2;

/// What an error must know of the battles, beyond their scores.
#[derive(Clone, Copy, Debug)]
pub struct BattleSize {
    /// The most that any has.
    pub contestants: usize,
    /// The fewest that any has.
    pub rounds: u32,
}

/// What a robot took from one battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Points {
    pub robot: u32,
    pub score: i64,
    pub firsts: u32,
}

/// Sums over the battles of one pairing, seen from the robot with the lower number.
///
/// They are integers, so the order of battles changes nothing, and a battle can be taken out again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub battles: i64,
    /// Of this robot's share of the two scores.
    pub share: i64,
    /// Of the square of that share's distance from a half, which is the same for both robots.
    pub squares: i64,
    /// Of the share of rounds won, by this robot and by its opponent.
    pub survival: [i64; 2],
}

impl Tally {
    /// One tally for every two rows of a battle, with the lower number first. Copies of one robot
    /// make no pairing with each other, and each counts as a battle against the other robots.
    pub fn all_of(rounds: u32, points: &[Points]) -> impl Iterator<Item = ((u32, u32), Tally)> {
        points.iter().flat_map(move |own| {
            let others = points.iter().filter(|other| own.robot < other.robot);
            others.map(move |other| ((own.robot, other.robot), Tally::of(rounds, own, other)))
        })
    }

    fn of(rounds: u32, own: &Points, other: &Points) -> Tally {
        let [ours, theirs] = [own, other].map(|points| i128::from(points.score.max(0)));
        let lead = rounded_ratio((ours - theirs) * i128::from(HALF), ours + theirs);
        let survival = |points: &Points| {
            // A team's firsts are summed over its members, so they are not bounded by the rounds.
            let firsts = i128::from(points.firsts.min(rounds));
            rounded_ratio(firsts * i128::from(WHOLE), rounds.into())
        };
        Tally {
            battles: 1,
            share: HALF + lead,
            squares: rounded_ratio(i128::from(lead).pow(2), WHOLE.into()),
            survival: [survival(own), survival(other)],
        }
    }

    /// The same battles, seen from the other robot.
    pub fn reversed(self) -> Tally {
        Tally {
            share: self.battles * WHOLE - self.share,
            survival: [self.survival[1], self.survival[0]],
            ..self
        }
    }

    /// The pairing score: the mean share, in percent.
    pub fn score(&self) -> f64 {
        score_of(self.lead() as f64)
    }

    /// Half the width of the score's 95% confidence interval. It takes two battles.
    pub fn error(&self, size: BattleSize) -> Option<f64> {
        Some(margin(
            self.sample().standard_error()?,
            self.battles as f64,
            size,
        ))
    }

    /// The mean share of rounds won, in percent.
    pub fn survival_percent(&self) -> f64 {
        percent(self.survival[0] as f64 / self.battles.max(1) as f64)
    }

    /// The mean share's distance from a half, in fixed point. Dividing towards zero drops what
    /// rounding has added up, so an even pairing gives exactly 0.
    pub(super) fn lead(&self) -> i64 {
        (self.share - self.battles * HALF) / self.battles.max(1)
    }

    /// The shares, in percent.
    pub(super) fn sample(&self) -> Sample {
        let squares = 100.0 * percent(self.squares as f64);
        let lead = percent(self.lead() as f64);
        Sample {
            count: self.battles as usize,
            mean: self.score(),
            // Rounding can take it below zero, when all battles ended alike.
            squares: (squares - self.battles as f64 * lead * lead).max(0.0),
        }
    }
}

/// From fixed point.
pub(super) fn percent(fixed: f64) -> f64 {
    fixed / (WHOLE / 100) as f64
}

/// The score in percent that goes with a lead.
pub(super) fn score_of(lead: f64) -> f64 {
    percent(HALF as f64 + lead)
}

/// Half the width of the 95% confidence interval of a mean over so many battles.
pub(super) fn margin(error: StandardError, battles: f64, size: BattleSize) -> f64 {
    error
        .over_rounds(f64::from(size.rounds) * battles)
        .margin(RISK)
}

/// Rounds away from zero at a half, so that both robots are treated alike. 0/0 is 0.
fn rounded_ratio(dividend: i128, divisor: i128) -> i64 {
    ((dividend + dividend.signum() * (divisor / 2)) / divisor.max(1)) as i64
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.battles += other.battles;
        self.share += other.share;
        self.squares += other.squares;
        self.survival[0] += other.survival[0];
        self.survival[1] += other.survival[1];
    }
}

impl SubAssign for Tally {
    fn sub_assign(&mut self, other: Tally) {
        self.battles -= other.battles;
        self.share -= other.share;
        self.squares -= other.squares;
        self.survival[0] -= other.survival[0];
        self.survival[1] -= other.survival[1];
    }
}
