//! Finds the best point of a noisy score, with each value scaled to lie between 0 and 1.
//!
//! It first scans the whole ranges, so that a bad value on flat ground is no trap. It then climbs by
//! SPSA (Spall, 1992): it moves all values at once by a random amount and by the opposite, and steps
//! towards the side that scored more.

use jarena_rules::Random;

use super::profile::{Profile, Trial};
use crate::statistics::Sample;

/// The pairs of points in one step.
pub const PAIRS: usize = 8;
/// The share of the steps that scan.
const SCAN_SHARE: f64 = 0.25;
/// By how many standard errors the scan must beat a starting value to replace it.
const EVIDENCE: f64 = 2.5;
/// The most that a value is moved, in the first step of the climb and in the last.
const RADII: [f64; 2] = [0.3, 0.12];
/// A pair moves the values by at least this share of the radius. Small moves find a narrow peak.
const LEAST_MOVE: f64 = 0.15;
/// The share of its move that the climb follows a pair whose difference is of the usual size.
const GAINS: [f64; 2] = [0.12, 0.06];

pub type Point = Vec<f64>;

pub struct Search {
    random: Random,
    point: Point,
    /// The distance between two values that a field can have.
    spacings: Vec<f64>,
    steps: usize,
    step: usize,
    /// Where each step of the climb has ended.
    path: Vec<Point>,
}

impl Search {
    pub fn new(start: Point, spacings: Vec<f64>, steps: usize, seed: i64) -> Self {
        Search {
            random: Random::new(seed),
            point: start,
            spacings,
            steps,
            step: 0,
            path: Vec::new(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.step == self.steps
    }

    /// The points of the next step. The two of a pair should meet the same opponents and seed.
    pub fn ask(&mut self) -> Vec<[Point; 2]> {
        if self.step < self.scan_steps() {
            return self.scan();
        }
        let radius = self.between(RADII);
        let pair = |_| {
            let size = radius * libm::pow(LEAST_MOVE, self.random.double());
            let mut moved = |spacing: &f64| {
                let sign = if self.random.double() < 0.5 {
                    -1.0
                } else {
                    1.0
                };
                sign * size.max(0.6 * spacing)
            };
            let moves: Point = self.spacings.iter().map(&mut moved).collect();
            [1.0, -1.0].map(|side| {
                let values = self.point.iter().zip(&moves);
                (values.map(|(value, by)| (value + side * by).clamp(0.0, 1.0))).collect()
            })
        };
        (0..PAIRS).map(pair).collect()
    }

    /// Takes all trials so far, of which the last are those of this step, pair by pair.
    pub fn tell(&mut self, trials: &[Trial]) {
        if self.step >= self.scan_steps() {
            self.climb(trials);
        } else if self.step + 1 == self.scan_steps() {
            let profile = Profile::of(trials, self.point.len());
            for (field, value) in self.point.iter_mut().enumerate() {
                *value = profile
                    .better_than(field, *value, EVIDENCE)
                    .unwrap_or(*value);
            }
        }
        self.step += 1;
    }

    /// The mean of the climb's later half, which has less noise than its last point.
    pub fn best(&self) -> Point {
        let later = &self.path[self.path.len() / 2..];
        let mean = |field: usize| Sample::of(later.iter().map(|point| point[field])).mean;
        match later.is_empty() {
            true => self.point.clone(),
            false => (0..self.point.len()).map(mean).collect(),
        }
    }

    fn scan_steps(&self) -> usize {
        (SCAN_SHARE * self.steps as f64).round() as usize
    }

    /// A Latin hypercube: each value's range is cut into equal parts, with one point in each.
    fn scan(&mut self) -> Vec<[Point; 2]> {
        let (mut points, mut parts) = (vec![Point::new(); 2 * PAIRS], Vec::new());
        for _ in &self.point {
            self.random.shuffle(points.len(), &mut parts);
            for (point, &part) in points.iter_mut().zip(&parts) {
                point.push((part as f64 + self.random.double()) / parts.len() as f64);
            }
        }
        points.as_chunks().0.to_vec()
    }

    fn climb(&mut self, trials: &[Trial]) {
        let (pairs, _) = trials.as_chunks::<2>();
        let lead = |[first, second]: &[Trial; 2]| first.score - second.score;
        let recent = pairs.iter().rev().take(3 * PAIRS);
        let usual = Sample::of(recent.map(|pair| lead(pair).powi(2)))
            .mean
            .sqrt();
        let gain = self.between(GAINS) / usual.max(f64::MIN_POSITIVE);
        for (field, value) in self.point.iter_mut().enumerate() {
            let pull =
                |pair: &[Trial; 2]| lead(pair) * (pair[0].point[field] - pair[1].point[field]);
            let pulls: f64 = pairs[pairs.len() - PAIRS..].iter().map(pull).sum();
            *value = (*value + gain * pulls / 2.0).clamp(0.0, 1.0);
        }
        self.path.push(self.point.clone());
    }

    /// Falls from the first to the last in the course of the climb.
    fn between(&self, [first, last]: [f64; 2]) -> f64 {
        let progress = self.path.len() as f64 / (self.steps - self.scan_steps()) as f64;
        first * libm::pow(last / first, progress)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::statistics::tests::bell;

    /// The mean points by which 100 searches of 400 battles fall short of the best score, 0.
    fn shortfall(start: &[f64], score: impl Fn(&[f64]) -> f64) -> f64 {
        let mut noise = Random::new(1);
        let run = |seed: i64| {
            let mut search = Search::new(start.to_vec(), vec![0.001; start.len()], 25, seed << 20);
            let mut trials = Vec::new();
            while !search.is_done() {
                for point in search.ask().into_iter().flatten() {
                    let lineup = trials.len() / 2 % 5;
                    let score = 10.0 * lineup as f64 + score(&point) + 4.0 * bell(&mut noise);
                    trials.push(Trial {
                        point,
                        lineup,
                        score,
                    });
                }
                search.tell(&trials);
            }
            -score(&search.best())
        };
        Sample::of((0..100).map(run)).mean
    }

    fn hill(point: &[f64]) -> f64 {
        -20.0 * point.iter().map(|x| (x - 0.3).powi(2)).sum::<f64>()
    }

    #[test]
    fn it_climbs_a_hill_that_the_noise_hides() {
        assert!(shortfall(&[0.9], hill) < 0.25);
        assert!(shortfall(&[0.9, 0.0, 0.6, 0.3], hill) < 1.5);
    }

    #[test]
    fn it_stays_near_a_good_start() {
        assert!(shortfall(&[0.3; 4], hill) < 1.0);
    }

    #[test]
    fn it_finds_a_narrow_peak_far_across_flat_ground() {
        let peak = |at: &[f64]| 30.0 * (-((at[0] - 0.13) / 0.05).powi(2)).exp() - 30.0;
        assert!(shortfall(&[0.95], peak) < 1.5);
    }

    #[test]
    fn it_reaches_the_end_of_a_range() {
        assert!(shortfall(&[0.1], |at| 10.0 * (at[0] - 1.0)) < 0.5);
    }
}
