//! Scores and their errors.

use serde::{Serialize, Serializer};

use super::results::{Played, Points};
use crate::formats::Style;
use crate::statistics::{RISK, Sample, StandardError};

/// The share of a robot where neither has anything.
const EVEN: f64 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub score: f64,
    /// It takes two battles. In JSON it is the [`margin`](Self::margin).
    #[serde(serialize_with = "as_margin")]
    error: Option<StandardError>,
}

fn as_margin<S: Serializer>(error: &Option<StandardError>, to: S) -> Result<S::Ok, S::Error> {
    error.map(|error| error.margin(RISK)).serialize(to)
}

/// Both are missing until a battle is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Score {
    /// From the sums over all battles, as RoboRunner scores.
    pub pooled: Option<Estimate>,
    /// The mean of each battle's own score, as the rumble scores.
    pub mean: Option<Estimate>,
}

/// Each battle's part and whole, against one opponent.
pub(super) type Fractions = Vec<(f64, f64)>;

impl Score {
    /// The mean over opponents who were all met in the same battles, of so many rounds each. They
    /// may form so many chains that have saved different data.
    pub(super) fn against(opponents: &[Fractions], rounds: u32, chains: Option<usize>) -> Score {
        let estimate = |values_of: fn(&[(f64, f64)]) -> Vec<f64>| {
            let values: Vec<_> = opponents.iter().map(|one| values_of(one)).collect();
            let battles = 0..values.first()?.len();
            let means = battles.map(|battle| Sample::of(values.iter().map(|one| one[battle])).mean);
            Estimate::of_battles(&Vec::from_iter(means), rounds, chains)
        };
        Score {
            pooled: estimate(pooled_values),
            mean: estimate(|battles| battles.iter().map(|&(a, b)| ratio(a, b)).collect()),
        }
    }

    /// The mean of independent scores. Those without a battle are left out.
    pub(super) fn mean_of(scores: impl Iterator<Item = Score> + Clone) -> Score {
        Score {
            pooled: Estimate::mean_of(scores.clone().filter_map(|one| one.pooled).collect()),
            mean: Estimate::mean_of(scores.filter_map(|one| one.mean).collect()),
        }
    }

    /// RoboRunner rounds groups to two decimals before it averages them.
    pub(super) fn with_pooled_rounded(mut self) -> Score {
        if let Some(pooled) = &mut self.pooled {
            pooled.score = (pooled.score * 100.0).round() / 100.0;
        }
        self
    }
}

impl Played {
    /// The challenger's score against each opponent.
    pub fn scores(&self, style: Style, rounds: u32) -> impl Iterator<Item = f64> {
        let against = move |other| fraction(style, &self.challenger, other, rounds);
        (self.opponents.iter().map(against)).map(|(part, whole)| ratio(part, whole))
    }

    /// The mean of these.
    pub fn score(&self, style: Style, rounds: u32) -> f64 {
        Sample::of(self.scores(style, rounds)).mean
    }
}

impl Estimate {
    /// Half the width of the 95% confidence interval.
    pub fn margin(&self) -> Option<f64> {
        self.error.map(|error| error.margin(RISK))
    }

    fn of_battles(values: &[f64], rounds: u32, chains: Option<usize>) -> Option<Estimate> {
        let sample = Sample::of(values.iter().copied());
        let error = sample.standard_error().map(|error| {
            let error = chains.map_or(error, |chains| error.along_chains(values, chains));
            error.over_rounds(f64::from(rounds) * values.len() as f64)
        });
        let score = sample.mean;
        (sample.count > 0).then_some(Estimate { score, error })
    }

    fn mean_of(parts: Vec<Estimate>) -> Option<Estimate> {
        let errors: Option<Vec<_>> = parts.iter().map(|part| part.error).collect();
        (!parts.is_empty()).then(|| Estimate {
            score: Sample::of(parts.iter().map(|part| part.score)).mean,
            error: errors.and_then(StandardError::of_mean),
        })
    }
}

/// A value for each battle, such that their mean is the ratio of the sums, and their spread gives
/// that ratio's error (the delta method).
fn pooled_values(battles: &[(f64, f64)]) -> Vec<f64> {
    let parts: f64 = battles.iter().map(|battle| battle.0).sum();
    let wholes: f64 = battles.iter().map(|battle| battle.1).sum();
    let pooled = ratio(parts, wholes);
    let weight = if wholes > 0.0 {
        battles.len() as f64 / wholes
    } else {
        0.0
    };
    let value = |&(part, whole): &(f64, f64)| pooled + (part - pooled * whole) * weight;
    battles.iter().map(value).collect()
}

fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { EVEN }
}

/// A battle's score against one opponent, as a part and the whole that it is divided by.
pub(super) fn fraction(style: Style, own: &Points, other: &Points, rounds: u32) -> (f64, f64) {
    let share = |own: f64, other: f64| (100.0 * own, own + other);
    let rounds = f64::from(rounds);
    match style {
        Style::PercentScore => share(own.score as f64, other.score as f64),
        Style::SurvivalFirsts => share(own.firsts.into(), other.firsts.into()),
        Style::SurvivalScore => share(own.survival as f64, other.survival as f64),
        Style::BulletDamage => (own.bullet_damage as f64, rounds),
        Style::MovementChallenge => (100.0 * rounds - other.bullet_damage as f64, rounds),
    }
}
