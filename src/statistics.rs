//! Confidence intervals of mean scores, for every command that gives one.

use std::ops::Add;

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The chance that a 95% confidence interval misses.
pub const RISK: f64 = 0.05;

/// Beyond this, Student's distribution is the normal one to three decimals.
const MAX_FREEDOM: f64 = 10_000.0;

/// Some values' number, mean and scatter.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub count: usize,
    /// 0 without a value.
    pub mean: f64,
    /// The sum of the squared distances from the mean.
    pub squares: f64,
}

impl Sample {
    pub fn of(values: impl IntoIterator<Item = f64>) -> Sample {
        let values: Vec<_> = values.into_iter().collect();
        let mean = values.iter().sum::<f64>() / values.len().max(1) as f64;
        Sample {
            count: values.len(),
            mean,
            squares: values.iter().map(|one| (one - mean) * (one - mean)).sum(),
        }
    }

    /// The degrees of freedom of its scatter.
    pub fn freedom(&self) -> f64 {
        self.count.saturating_sub(1) as f64
    }

    /// It takes two values.
    pub fn variance(&self) -> Option<f64> {
        (self.count > 1).then(|| self.squares / self.freedom())
    }

    /// That of the mean. It takes two values.
    pub fn standard_error(&self) -> Option<StandardError> {
        let squared = self.variance()? / self.count as f64;
        Some(StandardError::new(squared, self.freedom()))
    }
}

/// An estimate's standard error, and how well that is known itself. Adding two gives that of the
/// sum of two independent estimates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StandardError {
    squared: f64,
    /// The sum over its parts of `squared² / freedom`, for Satterthwaite's formula.
    doubt: f64,
    least_freedom: f64,
    least_margin: f64,
}

impl StandardError {
    /// From its square, and the degrees of freedom with which that was estimated.
    pub fn new(squared: f64, freedom: f64) -> Self {
        StandardError {
            squared,
            doubt: squared * squared / freedom,
            least_freedom: freedom,
            least_margin: 0.0,
        }
    }

    /// For a mean score over so many rounds in all. Scores that hardly scatter, as near 100%, may
    /// only have missed a rare lost round. So the margin is at least what three would cost.
    pub fn over_rounds(self, rounds: f64) -> Self {
        StandardError {
            least_margin: 300.0 / rounds.max(3.0),
            ..self
        }
    }

    /// For values that may share some luck with the rest of their chain. Value `i` belongs to chain
    /// `i % chains`. Only the chains' means are independent, so they give the freedom.
    pub fn along_chains(self, values: &[f64], chains: usize) -> Self {
        let chain = |first| Sample::of(values[first..].iter().copied().step_by(chains)).mean;
        let means = (values.len() > chains).then(|| Sample::of((0..chains).map(chain)));
        let between = means.and_then(|means| means.standard_error());
        between.map_or(self, |between| {
            StandardError::new(between.squared.max(self.squared), between.least_freedom)
        })
    }

    /// That of the mean of independent estimates, if there are any.
    pub fn of_mean(parts: impl IntoIterator<Item = Self>) -> Option<Self> {
        let counted = parts.into_iter().map(|part| (part, 1.0));
        let (sum, count) = counted.reduce(|(a, m), (b, n)| (a + b, m + n))?;
        Some(sum.times(1.0 / count))
    }

    pub fn times(self, factor: f64) -> Self {
        let square = factor * factor;
        StandardError {
            squared: self.squared * square,
            doubt: self.doubt * square * square,
            least_margin: self.least_margin * factor,
            ..self
        }
    }

    pub fn squared(self) -> f64 {
        self.squared
    }

    /// Satterthwaite's degrees of freedom.
    pub fn freedom(self) -> f64 {
        (self.squared * self.squared / self.doubt).max(self.least_freedom)
    }

    /// Half the width of an interval that misses with this chance, by Student's t.
    ///
    /// Satterthwaite's formula is too hopeful where few battles hide one part's large scatter, so
    /// only half of its degrees of freedom count.
    pub fn margin(self, risk: f64) -> f64 {
        let freedom = (self.freedom() / 2.0).max(self.least_freedom);
        let student = StudentsT::new(0.0, 1.0, freedom.clamp(1.0, MAX_FREEDOM));
        let factor = (student.expect("the freedom is positive")).inverse_cdf(1.0 - risk / 2.0);
        (factor * self.squared.sqrt()).max(self.least_margin)
    }
}

impl Add for StandardError {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        StandardError {
            squared: self.squared + other.squared,
            doubt: self.doubt + other.doubt,
            least_freedom: self.least_freedom.min(other.least_freedom),
            least_margin: self.least_margin.max(other.least_margin),
        }
    }
}

#[cfg(test)]
pub mod tests {
    use jarena_rules::Random;

    use super::*;

    /// Nearly normal, with a variance of 1.
    pub fn bell(random: &mut Random) -> f64 {
        (0..12).map(|_| random.double()).sum::<f64>() - 6.0
    }

    /// The share of 5,000 intervals that hold 0.
    fn coverage(mut estimate: impl FnMut(&mut Random) -> (f64, StandardError)) -> f64 {
        let mut random = Random::new(1);
        let estimates = (0..5000).map(|_| estimate(&mut random));
        let held = estimates.filter(|(mean, error)| mean.abs() <= error.margin(RISK));
        held.count() as f64 / 5000.0
    }

    #[test]
    fn one_sample_has_students_interval() {
        for (freedom, factor) in [(1.0, 12.706), (4.0, 2.776), (30.0, 2.042), (1e9, 1.960)] {
            let margin = StandardError::new(1.0, freedom).margin(RISK);
            assert!((margin - factor).abs() < 1e-3, "{freedom}: {margin}");
        }
    }

    #[test]
    fn means_of_few_battles_against_unequal_opponents_are_covered() {
        let mut one_wild = [1.0; 10];
        one_wild[0] = 10.0;
        for scatters in [&[4.0][..], &[1.0, 10.0], &[4.0; 10], &one_wild] {
            for battles in [2, 3, 10] {
                let covered = coverage(|random| {
                    let line = |scatter| Sample::of((0..battles).map(|_| scatter * bell(random)));
                    let lines: Vec<_> = scatters.iter().map(line).collect();
                    let errors = lines.iter().flat_map(Sample::standard_error);
                    let mean = Sample::of(lines.iter().map(|line| line.mean)).mean;
                    (mean, StandardError::of_mean(errors).unwrap())
                });
                assert!(covered > 0.94, "{scatters:?}, {battles}: {covered}");
            }
        }
    }

    #[test]
    fn a_score_near_100_is_covered_before_a_round_has_been_lost() {
        for battles in [2, 5, 20] {
            let covered = coverage(|random| {
                let mut round = || if random.double() < 0.004 { -99.6 } else { 0.4 };
                let battle = |_| Sample::of((0..35).map(|_| round())).mean;
                let sample = Sample::of((0..battles).map(battle));
                let error = sample.standard_error().unwrap();
                (sample.mean, error.over_rounds(35.0 * f64::from(battles)))
            });
            assert!(covered > 0.94, "{battles}: {covered}");
        }
    }

    #[test]
    fn luck_that_stays_with_a_chain_is_covered() {
        let covered = coverage(|random| {
            let luck = [(); 4].map(|()| 5.0 * bell(random));
            let values: Vec<_> = (0..80).map(|i| luck[i % 4] + bell(random)).collect();
            let sample = Sample::of(values.iter().copied());
            let error = sample.standard_error().unwrap();
            (sample.mean, error.along_chains(&values, 4))
        });
        assert!(covered > 0.94, "{covered}");
    }
}
