//! A sequential test of the mean difference, stratified by lineup, and which pairs to play next.
//!
//! The estimate is the mean of the lineups' mean differences, and its standard error comes from the
//! scatter within each. The interval is a confidence sequence: it holds all values that a mixture
//! of Wald's likelihood ratios has not refuted, so it is right at all looks together.

use std::f64::consts::FRAC_1_SQRT_2;

use serde::Serialize;

use crate::statistics::{Sample, StandardError};

/// The shifts that the mixture looks for, in margins, and their weights. A difference of one margin
/// takes the most battles, so it has the most weight.
const SHIFTS_IN_MARGINS: [(f64, f64); 3] = [(0.25, 0.002), (1.0, 0.96), (3.0, 0.028)];
/// More of them, in points. The weights of both lists add up to 1.
const SHIFTS_IN_POINTS: [(f64, f64); 3] = [(7.0, 0.007), (18.0, 0.002), (50.0, 0.001)];

/// How a difference is taken to scatter in a battle of one round, before any has been seen.
const PRIOR_SCATTER: f64 = 30.0;
/// The pairs that this guess is worth.
const PRIOR_PAIRS: f64 = 3.0;
/// The pairs that all lineups' scatter is worth, as a guess at that of one.
const POOLED_PAIRS: f64 = 3.0;

/// "No different" must hold even if a rare battle that costs this many points has yet to show.
const RARE_LOSS: f64 = 52.0;
/// The battles that each chain of a robot that learns must have before "better" or "worse", and
/// before "no different".
const LEAST_CHAIN_LENGTHS: [usize; 2] = [2, 4];
/// A large bed gives "better" or "worse" after so many pairs, however short its chains are.
const ENOUGH_PAIRS: usize = 100;

/// The fewest pairs between two looks, and the share of the pairs so far if that is more.
const LEAST_STEP: usize = 8;
const STEP_SHARE: usize = 16;
/// Evidence that crosses the bound between two looks goes unused, so the bound can be lower.
/// Siegmund's correction is 0.58. The rest of it pays for the scatter being an estimate.
const UNWATCHED: f64 = 0.17;
/// The widest that a difference is taken to be, either way.
pub const MAX_DIFFERENCE: f64 = 100.0;

/// What a verdict must live up to.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Standard {
    /// The difference, in points, below which two versions count as no different.
    pub margin: f64,
    /// The highest chance of "better" or "worse" for versions that are equal.
    pub alpha: f64,
    /// The highest chance of "no different" for versions that differ by the margin or more.
    pub beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Better,
    Worse,
    NoDifferent,
    Undecided,
}

impl Verdict {
    /// What an interval says of the direction alone.
    pub(super) fn by_sign(interval: [f64; 2]) -> Verdict {
        match interval {
            [low, _] if low > 0.0 => Verdict::Better,
            [_, high] if high < 0.0 => Verdict::Worse,
            _ => Verdict::Undecided,
        }
    }
}

/// New minus old against one lineup, season by season.
#[derive(Clone, Default)]
pub struct Differences {
    pub values: Vec<f64>,
    /// The number of its chains, if they have saved different data.
    pub unequal_chains: Option<usize>,
    /// The number of its chains if either version has saved data itself, and otherwise 0.
    pub learning_chains: usize,
}

pub struct Test {
    pub standard: Standard,
    pub rounds: u32,
    /// Whether the number of battles was set beforehand, so that there is only one look.
    pub is_fixed: bool,
}

pub struct Assessment {
    pub verdict: Verdict,
    pub interval: [f64; 2],
    /// The interval of each lineup.
    pub lineups: Vec<[f64; 2]>,
    /// The seasons that a robot which learns needs, if only that holds back a verdict.
    pub seasons_to_learn: Option<usize>,
    /// Whether the battles so far show no difference, though a rare loss still could.
    seems_no_different: bool,
}

impl Test {
    /// There is at least one lineup, and each has a pair.
    pub fn assess(&self, lineups: &[Differences]) -> Assessment {
        let Standard {
            margin,
            alpha,
            beta,
        } = self.standard;
        let scatter = Scatter::of(lineups, self.rounds);
        let pairs = count_pairs(lineups);
        let half_width = |error, risk| self.half_width(error, scatter.freedom, pairs, risk);
        let around = |mean: f64, error| {
            let (half_width, most) = (half_width(error, alpha), MAX_DIFFERENCE.max(mean.abs()));
            [
                (mean - half_width).max(-most),
                (mean + half_width).min(most),
            ]
        };
        let errors = (lineups.iter().zip(&scatter.samples)).map(|(lineup, sample)| {
            let squared = scatter.variance(sample) / sample.count as f64;
            let error = StandardError::new(squared, sample.freedom() + POOLED_PAIRS);
            (lineup.unequal_chains)
                .map_or(error, |chains| error.along_chains(&lineup.values, chains))
        });
        let errors: Vec<_> = errors.collect();
        let error = StandardError::of_mean(errors.iter().copied()).expect("there is a lineup");
        let difference = Sample::of(scatter.samples.iter().map(|one| one.mean)).mean;
        let interval = around(difference, error);

        // A difference can lie beyond only one end of the margin, so each end has all of beta.
        let is_within_margin = |error| difference.abs() + half_width(error, 2.0 * beta) < margin;
        // Wide scatter has room for a rare loss already, so only half of it is added.
        let rare_loss = RARE_LOSS / even_pairs(lineups);
        let with_rare_loss =
            error.times(FRAC_1_SQRT_2) + StandardError::new(rare_loss * rare_loss, f64::INFINITY);
        let seems_no_different = is_within_margin(error);
        let (verdict, chain_length) = match seems_no_different && is_within_margin(with_rare_loss) {
            true => (Verdict::NoDifferent, LEAST_CHAIN_LENGTHS[1]),
            false if self.is_fixed || pairs >= ENOUGH_PAIRS => (Verdict::by_sign(interval), 0),
            false => (Verdict::by_sign(interval), LEAST_CHAIN_LENGTHS[0]),
        };
        let needed = |one: &Differences| {
            Some(chain_length * one.learning_chains).filter(|&needed| one.values.len() < needed)
        };
        let seasons_to_learn = lineups.iter().filter_map(needed).max();
        let each = scatter.samples.iter().zip(errors);
        Assessment {
            verdict: seasons_to_learn.map_or(verdict, |_| Verdict::Undecided),
            interval,
            lineups: each.map(|(own, error)| around(own.mean, error)).collect(),
            seasons_to_learn: seasons_to_learn.filter(|_| verdict != Verdict::Undecided),
            seems_no_different,
        }
    }

    /// How many pairs each lineup should have at the next look, with at most `most` in all. Each
    /// further pair goes where it lowers the error most.
    pub fn next_step(&self, lineups: &[Differences], most: usize) -> Vec<usize> {
        let scatter = Scatter::of(lineups, self.rounds);
        let pairs = count_pairs(lineups);
        // A rare loss hides best in the lineup with the fewest pairs, however little that scatters.
        let is_even = pairs == 0 || self.assess(lineups).seems_no_different;
        let variance = |own| if is_even { 1.0 } else { scatter.variance(own) };
        let variances: Vec<_> = scatter.samples.iter().map(variance).collect();
        let mut counts: Vec<_> = lineups.iter().map(|one| one.values.len().max(1)).collect();
        // Equals take turns in an order that spreads over the bed, which may be sorted.
        let turn = |place: usize| (place as u32).reverse_bits();
        for _ in counts.iter().sum()..most.min(pairs + step_after(pairs)) {
            let gain = |place: usize| {
                let count = counts[place];
                let is_learning = count < LEAST_CHAIN_LENGTHS[1] * lineups[place].learning_chains;
                // Chains that are still short grow evenly, and first.
                let variance = if is_learning {
                    f32::MAX.into()
                } else {
                    variances[place]
                };
                variance / (count * (count + 1)) as f64
            };
            let best = (0..counts.len())
                .max_by(|&a, &b| gain(a).total_cmp(&gain(b)).then(turn(b).cmp(&turn(a))));
            counts[best.expect("there is a lineup")] += 1;
        }
        counts
    }

    fn half_width(&self, error: StandardError, freedom: f64, pairs: usize, risk: f64) -> f64 {
        let (variance, freedom) = (error.squared(), error.freedom().min(freedom));
        if self.is_fixed {
            // Half of the freedom, as for any estimate that is put together from small samples.
            return StandardError::new(variance, freedom / 2.0).margin(risk);
        }
        let step = step_after(pairs) as f64;
        let unwatched = UNWATCHED * (step / (pairs as f64 + step)).sqrt();
        let normal = self.refuting_distance(variance, risk) / variance.sqrt() - unwatched;
        // Wallace's formula for Student's t with the same tail.
        (variance * freedom * libm::expm1(normal * normal / (freedom - 0.5))).sqrt()
    }

    /// How far an estimate must lie from a value to refute it, with half the risk on each side.
    fn refuting_distance(&self, variance: f64, risk: f64) -> f64 {
        let in_points =
            SHIFTS_IN_MARGINS.map(|(shift, weight)| (shift * self.standard.margin, weight));
        let evidence = |distance: f64| {
            let ratio = |&(shift, weight): &(f64, f64)| {
                weight * libm::exp(shift * (distance - shift / 2.0) / variance)
            };
            in_points
                .iter()
                .chain(&SHIFTS_IN_POINTS)
                .map(ratio)
                .sum::<f64>()
        };
        let (mut near, mut far) = (0.0, 10.0 * MAX_DIFFERENCE);
        while far - near > 1e-5 {
            let middle = (near + far) / 2.0;
            match evidence(middle) >= 2.0 / risk {
                true => far = middle,
                false => near = middle,
            }
        }
        far
    }
}

/// Something that happens in this share of the battles shows in these pairs, but for this risk.
pub fn rarest_seen(lineups: &[Differences], risk: f64) -> f64 {
    1.0 - libm::pow(risk, 1.0 / even_pairs(lineups))
}

/// The pairs of the whole seasons. Lineups count equally, so further ones rule out nothing more.
fn even_pairs(lineups: &[Differences]) -> f64 {
    let fewest = lineups.iter().map(|lineup| lineup.values.len()).min();
    (lineups.len() * fewest.unwrap_or(0)) as f64
}

fn count_pairs(lineups: &[Differences]) -> usize {
    lineups.iter().map(|lineup| lineup.values.len()).sum()
}

fn step_after(pairs: usize) -> usize {
    LEAST_STEP.max(pairs / STEP_SHARE)
}

/// How the differences scatter. A few pairs say little about that, so each lineup's variance is
/// drawn towards that of all, and that towards a guess.
struct Scatter {
    samples: Vec<Sample>,
    pooled: f64,
    freedom: f64,
}

impl Scatter {
    fn of(lineups: &[Differences], rounds: u32) -> Scatter {
        let sample = |lineup: &Differences| Sample::of(lineup.values.iter().copied());
        let samples: Vec<_> = lineups.iter().map(sample).collect();
        // After one season, only the scatter between lineups is known. It includes that within.
        let between = [Sample::of(samples.iter().map(|one| one.mean))];
        let known = match samples.iter().any(|one| one.count > 1) {
            true => &samples[..],
            false => &between,
        };
        let prior = PRIOR_SCATTER * PRIOR_SCATTER / f64::from(rounds);
        let squares = PRIOR_PAIRS * prior + known.iter().map(|one| one.squares).sum::<f64>();
        let freedom = PRIOR_PAIRS + known.iter().map(Sample::freedom).sum::<f64>();
        Scatter {
            pooled: squares / freedom,
            freedom,
            samples,
        }
    }

    fn variance(&self, own: &Sample) -> f64 {
        (POOLED_PAIRS * self.pooled + own.squares) / (POOLED_PAIRS + own.freedom())
    }
}
