//! Scores and their errors.

use jarena_rules::BattleResult;
use serde::Serialize;

use super::journal::Points;
use crate::formats::Style;
use crate::statistics::CONFIDENCE;

/// The share of a robot where neither has anything.
const EVEN: f64 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub score: f64,
    /// Half the width of the 95% confidence interval. It takes two battles.
    pub error: Option<f64>,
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
    /// The mean over opponents who were all met in the same battles.
    pub(super) fn against(opponents: &[Fractions]) -> Score {
        let estimate = |values_of: fn(&[(f64, f64)]) -> Vec<f64>| {
            let values: Vec<_> = opponents.iter().map(|one| values_of(one)).collect();
            let battles = 0..values.first()?.len();
            let means = battles.map(|battle| mean(values.iter().map(|one| one[battle])));
            Estimate::of_sample(&means.collect::<Option<Vec<_>>>()?)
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

/// The first contestant's score in one battle, as the mean over its opponents.
pub fn battle_score(style: Style, result: &BattleResult) -> f64 {
    let own = Points::of(&result.results[0]);
    let others = result.results[1..].iter().map(Points::of);
    let fractions = others.map(|other| fraction(style, &own, &other, result.rounds));
    mean(fractions.map(|(part, whole)| ratio(part, whole))).unwrap_or(EVEN)
}

impl Estimate {
    fn of_sample(values: &[f64]) -> Option<Estimate> {
        let score = mean(values.iter().copied())?;
        let spread = mean(values.iter().map(|value| (value - score) * (value - score)))?;
        let freedom = values.len() as f64 - 1.0;
        let error = (freedom > 0.0).then(|| CONFIDENCE * (spread / freedom).sqrt());
        Some(Estimate { score, error })
    }

    fn mean_of(parts: Vec<Estimate>) -> Option<Estimate> {
        let squares = parts
            .iter()
            .map(|part| part.error.map(|error| error * error));
        Some(Estimate {
            score: mean(parts.iter().map(|part| part.score))?,
            error: squares
                .sum::<Option<f64>>()
                .map(|sum| sum.sqrt() / parts.len() as f64),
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

fn mean(values: impl ExactSizeIterator<Item = f64>) -> Option<f64> {
    let count = values.len();
    (count > 0).then(|| values.sum::<f64>() / count as f64)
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
