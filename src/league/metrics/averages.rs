//! The metrics that need only a robot's own pairings.

use std::ops::Add;

use serde::Serialize;

use super::tally::{BattleSize, Tally, margin, score_of};
use crate::statistics::{Sample, StandardError};

/// They mean what a [`Row`](super::Row)'s do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Averages {
    pub aps: f64,
    pub aps_error: Option<f64>,
    pub pwin: f64,
    pub survival: f64,
    pub battles: i64,
}

impl Averages {
    /// From one tally for each opponent, seen from the robot. Without any, the percentages are 0.
    pub fn of(tallies: impl ExactSizeIterator<Item = Tally>, size: BattleSize) -> Averages {
        let pairings = tallies.len();
        let (mut battles, mut leads, mut half_wins, mut survival) = (0, 0, 0, 0.0);
        let mut samples = Vec::with_capacity(pairings);
        for tally in tallies {
            let lead = tally.lead();
            battles += tally.battles;
            leads += lead;
            half_wins += lead.signum() + 1;
            survival += tally.survival_percent();
            samples.push(tally.sample());
        }
        let mean = |sum: f64| sum / pairings.max(1) as f64;
        Averages {
            aps: match pairings {
                0 => 0.0,
                _ => score_of(mean(leads as f64)),
            },
            aps_error: aps_error(&samples, battles as f64, size),
            pwin: mean(50.0 * half_wins as f64),
            survival: mean(survival),
            battles,
        }
    }
}

/// A pairing with a single battle is taken to scatter as the others do on average. The pairings of
/// one melee share the robot's luck in it, so they count as no more than one battle.
fn aps_error(pairings: &[Sample], battles: f64, size: BattleSize) -> Option<f64> {
    let opponents = (size.contestants - 1).min(pairings.len()) as f64;
    let own = pairings.iter().filter_map(Sample::standard_error);
    let repeated = own.clone().count() as f64;
    let of_one_battle = |one: &Sample| Some(StandardError::new(one.variance()?, one.freedom()));
    let variances = pairings.iter().filter_map(of_one_battle).reduce(Add::add)?;
    let others = variances.times(((pairings.len() as f64 - repeated) / repeated).sqrt());
    let sum = own.fold(others, Add::add);
    let error = sum.times(opponents.sqrt() / pairings.len() as f64);
    Some(margin(error, battles / opponents, size))
}
