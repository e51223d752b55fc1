//! How the score goes with each value, from all the battles of a search.
//!
//! A score is taken as the sum of an effect of its lineup and one of each value's part of its
//! range. So neither a hard opponent nor another bad value is held against a value.

use crate::statistics::Sample;

/// The most parts into which each range is cut, and the trials that each further one takes.
const MAX_BINS: usize = 12;
const TRIALS_PER_BIN: usize = 3;
/// The passes of the fit, which sets each effect in turn to what the others leave (backfitting).
const PASSES: usize = 50;

/// A point with each value between 0 and 1, and what it scored.
pub struct Trial {
    pub point: Vec<f64>,
    pub lineup: usize,
    pub score: f64,
}

/// The trials whose value of one field lies in one part of its range.
#[derive(Clone, Copy)]
pub struct Bin {
    pub trials: usize,
    /// Their mean value, between 0 and 1.
    pub value: f64,
    pub score: f64,
}

pub struct Profile {
    /// For each field, the bins that have a trial, in order.
    pub fields: Vec<Vec<Bin>>,
    /// That of the scores around the fit.
    variance: f64,
}

impl Profile {
    pub fn of(trials: &[Trial], fields: usize) -> Profile {
        let bins = (trials.len() / (TRIALS_PER_BIN * fields)).clamp(2, MAX_BINS);
        let bin = |value: f64| ((value * bins as f64) as usize).min(bins - 1);
        // Each factor is a list of groups of trials. The lineups come first.
        let mut factors = vec![grouped(trials, |trial| trial.lineup)];
        factors.extend((0..fields).map(|field| grouped(trials, |trial| bin(trial.point[field]))));
        let mean = Sample::of(trials.iter().map(|trial| trial.score)).mean;
        let mut left: Vec<_> = trials.iter().map(|trial| trial.score - mean).collect();
        let mut effects = Vec::from_iter(factors.iter().map(|groups| vec![0.0; groups.len()]));
        for _ in 0..PASSES {
            for (group, effect) in factors.iter().flatten().zip(effects.iter_mut().flatten()) {
                let change = Sample::of(group.iter().map(|&trial| left[trial])).mean;
                group.iter().for_each(|&trial| left[trial] -= change);
                *effect += change;
            }
        }
        let bins = |field: usize| {
            let groups = factors[field + 1].iter().zip(&effects[field + 1]);
            Vec::from_iter(groups.map(|(group, effect)| Bin {
                trials: group.len(),
                value: Sample::of(group.iter().map(|&trial| trials[trial].point[field])).mean,
                score: mean + effect,
            }))
        };
        let fitted =
            1 + (factors.iter().map(|groups| groups.len().saturating_sub(1))).sum::<usize>();
        Profile {
            fields: (0..fields).map(bins).collect(),
            variance: Sample::of(left).squares / trials.len().saturating_sub(fitted) as f64,
        }
    }

    /// The field's best value, if it beats this one by so many standard errors.
    pub fn better_than(&self, field: usize, value: f64, evidence: f64) -> Option<f64> {
        let bins = self.fields[field].iter();
        let distance = |bin: &Bin| (bin.value - value).abs();
        let own = (bins.clone()).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let best = bins.max_by(|a, b| a.score.total_cmp(&b.score))?;
        let error = (self.variance * (1.0 / own.trials as f64 + 1.0 / best.trials as f64)).sqrt();
        (best.score - own.score > evidence * error).then_some(best.value)
    }
}

/// The places of the trials that share a key, in order of the keys.
fn grouped(trials: &[Trial], key: impl Fn(&Trial) -> usize) -> Vec<Vec<usize>> {
    let mut places: Vec<_> = (0..trials.len()).collect();
    places.sort_by_key(|&place| key(&trials[place]));
    let groups = places.chunk_by(|&a, &b| key(&trials[a]) == key(&trials[b]));
    groups.map(<[_]>::to_vec).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_not_blamed_for_a_hard_opponent() {
        // The higher value gains 10 points, but mostly meets the opponent that costs 40.
        let trial = |(value, lineup): (f64, usize)| Trial {
            point: vec![value],
            lineup,
            score: 60.0 + 10.0 * value - 40.0 * lineup as f64,
        };
        let trials = [(0.0, 0), (0.0, 0), (0.0, 1), (1.0, 0), (1.0, 1), (1.0, 1)].map(trial);
        let profile = Profile::of(&trials, 1);
        let [low, high] = profile.fields[0][..] else {
            panic!()
        };
        assert!((high.score - low.score - 10.0).abs() < 1e-6);
        assert_eq!(profile.better_than(0, 0.1, 2.0), Some(1.0));
        assert_eq!(profile.better_than(0, 0.9, 2.0), None);
    }
}
