//! A sequential test of the mean difference, by betting (Waudby-Smith and Ramdas, 2024).
//!
//! To refute "the mean is at most m", stake a fixed share of one's wealth on each difference being
//! above m. If the claim is true, the wealth cannot be expected to grow, so the chance that it
//! *ever* reaches 1/p is at most p (Ville's inequality). That needs only a bound on the differences.
//!
//! Opponents have means of their own. The claim about their average covers a whole season, since
//! the product of the expected returns is at most the power of their mean, but no part of one.

use serde::Serialize;

/// A difference counts as no more than this, either way.
pub const MAX_DIFFERENCE: f64 = 100.0;

/// The share that each purse stakes, and what it starts with. The boldest wins soonest unless the
/// differences scatter widely. The starts add up to 1.
const PURSES: [(f64, f64); 6] = [
    (0.98, 0.7),
    (0.5, 0.15),
    (0.25, 0.06),
    (0.1, 0.04),
    (0.03, 0.03),
    (0.005, 0.02),
];

/// Keeps wealth finite. Giving some away can only delay a verdict.
const MAX_WEALTH: f64 = 1e200;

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

/// A bet that the mean of the differences, each times `sign`, is above `floor`.
struct Wager {
    sign: f64,
    floor: f64,
    wealth: [f64; PURSES.len()],
}

impl Wager {
    fn new(sign: f64, floor: f64) -> Self {
        let wealth = PURSES.map(|(_, start)| start);
        Wager {
            sign,
            floor,
            wealth,
        }
    }

    fn settle(&mut self, differences: &[f64]) {
        for difference in differences {
            let gain = (self.sign * difference - self.floor) / (MAX_DIFFERENCE + self.floor);
            for (wealth, (stake, _)) in self.wealth.iter_mut().zip(&PURSES) {
                *wealth = (*wealth * (1.0 + stake * gain)).min(MAX_WEALTH);
            }
        }
    }

    /// The risk is shared with the wager in the other direction.
    fn is_won(&self, risk: f64) -> bool {
        self.wealth.iter().sum::<f64>() >= 2.0 / risk
    }
}

/// The evidence so far. It may be asked for a verdict after every season.
pub struct SequentialTest {
    standard: Standard,
    differences: Vec<f64>,
    better: Wager,
    worse: Wager,
    within_margin: [Wager; 2],
}

impl SequentialTest {
    pub fn new(standard: Standard) -> Self {
        SequentialTest {
            standard,
            differences: Vec::new(),
            better: Wager::new(1.0, 0.0),
            worse: Wager::new(-1.0, 0.0),
            within_margin: [1.0, -1.0].map(|sign| Wager::new(sign, -standard.margin)),
        }
    }

    /// Takes one difference for each lineup, none beyond [`MAX_DIFFERENCE`].
    pub fn add_season(&mut self, differences: &[f64]) {
        let directions = [&mut self.better, &mut self.worse];
        for wager in directions.into_iter().chain(&mut self.within_margin) {
            wager.settle(differences);
        }
        self.differences.extend(differences);
    }

    pub fn verdict(&self) -> Verdict {
        let Standard { alpha, beta, .. } = self.standard;
        if self.within_margin.iter().all(|wager| wager.is_won(beta)) {
            Verdict::NoDifferent
        } else if self.better.is_won(alpha) {
            Verdict::Better
        } else if self.worse.is_won(alpha) {
            Verdict::Worse
        } else {
            Verdict::Undecided
        }
    }

    /// Holds the true mean with a chance of at least 1 - alpha, whenever the test is stopped.
    pub fn interval(&self) -> [f64; 2] {
        [1.0, -1.0].map(|sign| sign * self.highest_floor(sign))
    }

    /// Wealth falls as the floor rises, so bisection finds the last wager that is won.
    fn highest_floor(&self, sign: f64) -> f64 {
        let (mut won, mut lost) = (-MAX_DIFFERENCE, MAX_DIFFERENCE);
        while lost - won > 1e-4 {
            let mut wager = Wager::new(sign, (won + lost) / 2.0);
            wager.settle(&self.differences);
            match wager.is_won(self.standard.alpha) {
                true => won = wager.floor,
                false => lost = wager.floor,
            }
        }
        won
    }
}
