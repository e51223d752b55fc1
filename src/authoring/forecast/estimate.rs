//! A robot's APS, from its scores against some opponents and the published APS of all.
//!
//! A curve gives the score to expect against an opponent of any APS. Opponents that were met count
//! with their real scores, and the others with the curve's (a regression estimator).

use crate::statistics::{RISK, Sample, StandardError};

/// The most parts into which the jackknife cuts the battles.
const PARTS: usize = 50;
/// How pairings scatter around the curve in the live rumble, and the opponents that this is worth.
const PRIOR_SCATTER: (f64, f64) = (10.0, 2.0);
/// How strongly the curve's level and its slope are drawn towards an average robot's. This keeps the
/// fit finite, and its slope sane if the opponents are all alike.
const RIDGE: [f64; 2] = [0.01, 0.3];
/// The error of correcting for a sample that is weaker or stronger than the table, as a share of that.
const CORRECTION_ERROR: f64 = 0.25;

/// The opponents of a battle, by their places in the table, each with the score against it.
pub type Scores = Vec<(usize, f64)>;

pub struct Estimate {
    pub aps: f64,
    /// It holds the APS with a chance of 95%, whichever opponents were chosen.
    pub interval: [f64; 2],
    /// Those that were met, in the table's order.
    pub pairings: Vec<Pairing>,
}

#[derive(Clone, Copy)]
pub struct Pairing {
    pub opponent: usize,
    pub battles: usize,
    pub score: f64,
    pub expected: f64,
}

impl Estimate {
    /// Nothing without a score. The table may differ from jarena's battles by a standard `gap`.
    pub fn of(published: &[f64], battles: &[Scores], gap: f64) -> Option<Estimate> {
        let log_odds = |aps: &f64| libm::log((aps + 0.5) / (100.5 - aps));
        let strengths: Vec<_> = published.iter().map(log_odds).collect();
        let (aps, pairings) = fit(&strengths, battles.iter())?;
        let error = standard_error(&strengths, battles, &pairings);
        let correction = aps - Sample::of(pairings.iter().map(|one| one.score)).mean;
        let other = (CORRECTION_ERROR * correction).powi(2) + gap * gap;
        let other = StandardError::new(other, f64::INFINITY);
        let margin = error.map_or(100.0, |error| (error + other).margin(RISK));
        Some(Estimate {
            aps,
            interval: [(aps - margin).max(0.0), (aps + margin).min(100.0)],
            pairings,
        })
    }
}

/// Leaving out battles shows their own noise, and the choice of those opponents that it takes away
/// (the jackknife). The choice of opponents that were met more than once is added.
fn standard_error(
    strengths: &[f64],
    battles: &[Scores],
    pairings: &[Pairing],
) -> Option<StandardError> {
    let parts = PARTS.min(battles.len());
    let without = |part: usize| {
        let kept = battles.iter().enumerate();
        let kept = kept.filter(|(place, _)| place * parts / battles.len() != part);
        Some(fit(strengths, kept.map(|(_, battle)| battle))?.0)
    };
    let estimates = Sample::of((0..parts).map(without).collect::<Option<Vec<_>>>()?);
    let noise = StandardError::new(
        estimates.squares * estimates.freedom() / parts as f64,
        estimates.freedom(),
    );

    let (met, all) = (pairings.len() as f64, strengths.len() as f64);
    let repeated = pairings.iter().filter(|one| one.battles > 1).count() as f64;
    let squares = Sample::of(pairings.iter().map(|one| one.score - one.expected)).squares;
    let (scatter, worth) = PRIOR_SCATTER;
    let freedom = worth + (met - 2.0).max(0.0);
    let variance = (worth * scatter * scatter + squares) / freedom;
    let choice = repeated / met * (1.0 / met - 1.0 / all) * variance;
    Some(match choice > 0.0 {
        true => noise + StandardError::new(choice, freedom),
        false => noise,
    })
}

/// The APS, and the pairings.
fn fit<'a>(
    strengths: &[f64],
    battles: impl Iterator<Item = &'a Scores>,
) -> Option<(f64, Vec<Pairing>)> {
    let mut sums = vec![(0, 0.0); strengths.len()];
    for &(opponent, score) in battles.flatten() {
        sums[opponent] = (sums[opponent].0 + 1, sums[opponent].1 + score);
    }
    let met = sums.iter().enumerate().filter(|(_, (count, _))| *count > 0);
    let met: Vec<_> = met
        .map(|(place, &(count, sum))| (place, count, sum / count as f64))
        .collect();
    let curve = Curve::through(&Vec::from_iter(
        met.iter()
            .map(|&(place, _, score)| (strengths[place], score)),
    ));
    let pairing = |&(opponent, battles, score): &(usize, usize, f64)| Pairing {
        opponent,
        battles,
        score,
        expected: curve.at(strengths[opponent]),
    };
    let pairings: Vec<_> = met.iter().map(pairing).collect();
    let expected = Sample::of(strengths.iter().map(|&strength| curve.at(strength))).mean;
    let surplus = Sample::of(pairings.iter().map(|one| one.score - one.expected)).mean;
    (!pairings.is_empty()).then_some(((expected + surplus).clamp(0.0, 100.0), pairings))
}

/// The log-odds of the score, as a straight line in those of the opponent's APS.
struct Curve {
    level: f64,
    slope: f64,
}

impl Curve {
    const AVERAGE: Curve = Curve {
        level: 0.0,
        slope: -1.0,
    };

    /// Logistic regression by Newton's method, from strengths and scores.
    fn through(points: &[(f64, f64)]) -> Curve {
        let mut curve = Curve::AVERAGE;
        for _ in 0..30 {
            let mut pull = [
                RIDGE[0] * (Curve::AVERAGE.level - curve.level),
                RIDGE[1] * (Curve::AVERAGE.slope - curve.slope),
            ];
            let (mut weights, mut first, mut second) = (RIDGE[0], 0.0, RIDGE[1]);
            for &(strength, score) in points {
                let share = curve.at(strength) / 100.0;
                let (gap, weight) = (score / 100.0 - share, share * (1.0 - share));
                pull = [pull[0] + gap, pull[1] + gap * strength];
                weights += weight;
                first += weight * strength;
                second += weight * strength * strength;
            }
            let determinant = weights * second - first * first;
            let step = [
                second * pull[0] - first * pull[1],
                weights * pull[1] - first * pull[0],
            ]
            .map(|part| part / determinant);
            // A long step can overshoot where the curve is flat.
            let length = step[0].abs().max(step[1].abs());
            curve.level += step[0] / length.max(1.0);
            curve.slope += step[1] / length.max(1.0);
            if length < 1e-6 {
                break;
            }
        }
        curve
    }

    fn at(&self, strength: f64) -> f64 {
        100.0 / (1.0 + libm::exp(-(self.level + self.slope * strength)))
    }
}

#[cfg(test)]
mod tests {
    use jarena_rules::Random;

    use super::super::sample::tests::sample;
    use super::*;
    use crate::statistics::tests::bell;

    /// In 200 forecasts, how often the interval holds the APS, and its mean half-width. A tenth of
    /// the jars is missing, and all opponents of a battle share some of its luck.
    fn forecasts(robots: usize, shape: (usize, usize)) -> (f64, f64) {
        let mut random = Random::new(1);
        let published =
            Vec::from_iter((0..robots).map(|place| 85.0 - 70.0 * place as f64 / robots as f64));
        let runs = (0..200).map(|seed| {
            let truths = published
                .iter()
                .map(|aps| 90.0 - 0.7 * aps + 9.0 * bell(&mut random));
            let truths: Vec<_> = truths.collect();
            let battle = |lineup: Vec<usize>| {
                let luck = 3.0 * bell(&mut random);
                let score = |one: usize| (one, truths[one] + luck + 3.0 * bell(&mut random));
                lineup.into_iter().map(score).collect()
            };
            let battles: Vec<_> = sample(robots, shape, seed)
                .into_iter()
                .map(battle)
                .collect();
            let [low, high] = Estimate::of(&published, &battles, 0.0).unwrap().interval;
            (
                f64::from((low..=high).contains(&Sample::of(truths).mean)),
                (high - low) / 2.0,
            )
        });
        let (held, widths): (Vec<_>, Vec<_>) = runs.unzip();
        (Sample::of(held).mean, Sample::of(widths).mean)
    }

    #[test]
    fn the_interval_covers_the_choice_of_opponents_and_is_not_much_wider() {
        for (robots, shape, widest) in [
            (300, (60, 1), 3.0),
            (300, (8, 1), 12.0),
            (30, (40, 1), 3.5),
            (10, (90, 1), 3.2),
            (100, (30, 9), 2.0),
        ] {
            let (held, width) = forecasts(robots, shape);
            // An exact interval holds in 95% of the runs, give or take 1.5.
            assert!(
                held >= 0.92 && width < widest,
                "{robots}, {shape:?}: {held}, {width}"
            );
        }
    }

    #[test]
    fn a_sample_of_weak_opponents_is_corrected() {
        let published = Vec::from_iter((10..=90).map(f64::from));
        let weak = Vec::from_iter((0..20).map(|place| vec![(place, 100.0 - published[place])]));
        assert!((Estimate::of(&published, &weak, 0.0).unwrap().aps - 50.0).abs() < 1.0);
    }

    #[test]
    fn opponents_that_are_all_alike_give_a_sane_forecast_with_a_wide_interval() {
        let published = Vec::from_iter((0..1000).map(|place| 5.0 + 0.09 * f64::from(place)));
        // By chance, the scores rise with the opponents' APS.
        let battles = Vec::from_iter((0..20).map(|place| vec![(place, 85.0 + 0.5 * place as f64)]));
        let Estimate { aps, interval, .. } = Estimate::of(&published, &battles, 0.0).unwrap();
        assert!(
            (30.0..55.0).contains(&aps) && interval[1] - interval[0] > 30.0,
            "{aps} {interval:?}"
        );
    }

    #[test]
    fn perfect_scores_and_a_single_battle_give_finite_figures() {
        let all = [0, 1, 2].map(|place| vec![(place, 100.0)]);
        assert_eq!(
            Estimate::of(&[100.0, 50.0, 0.0], &all, 0.0).unwrap().aps,
            100.0
        );
        assert_eq!(
            Estimate::of(&[50.0; 2], &all[..1], 0.0).unwrap().interval,
            [0.0, 100.0]
        );
        assert!(Estimate::of(&[50.0], &[], 0.0).is_none());
    }
}
