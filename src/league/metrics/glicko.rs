//! Glicko-2, after Glickman's "Example of the Glicko-2 system".
//!
//! `libm` gives the same bits on every machine.

use std::f64::consts::PI;

use super::pairings::Meeting;
use super::tally::score_of;

const PASSES: usize = 20;
/// Rating points to one unit of Glicko-2's own scale.
const SCALE: f64 = 173.7178;
const CENTRE: f64 = 1500.0;
const START: Rating = Rating {
    mu: 0.0,
    phi: 350.0 / SCALE,
    sigma: 0.06,
};
/// How fast volatility may change.
const TAU: f64 = 0.5;
const TOLERANCE: f64 = 1e-6;
const MAX_STEPS: usize = 100;

/// Strength, deviation and volatility, under the paper's names.
#[derive(Clone, Copy, Debug)]
pub struct Rating {
    mu: f64,
    phi: f64,
    sigma: f64,
}

struct Game {
    opponent_mu: f64,
    weight: f64,
    /// From 0 to 1.
    outcome: f64,
}

/// Each pass is a rating period with one game for each pairing.
pub fn ratings(meetings: &[Vec<Meeting>]) -> Vec<Rating> {
    let mut ratings = vec![START; meetings.len()];
    for _ in 0..PASSES {
        let before: Vec<_> = ratings.iter().map(|r| (r.mu, r.weight())).collect();
        for (rating, meetings) in ratings.iter_mut().zip(meetings) {
            *rating = rating.after(meetings.iter().map(|meeting| {
                let (opponent_mu, weight) = before[meeting.opponent as usize];
                let outcome = 0.01 * score_of(meeting.lead as f64);
                Game {
                    opponent_mu,
                    weight,
                    outcome,
                }
            }));
        }
    }
    ratings
}

impl Rating {
    pub fn points(self) -> f64 {
        CENTRE + SCALE * self.mu
    }

    pub fn deviation(self) -> f64 {
        SCALE * self.phi
    }

    /// How much a game against this robot counts: less, the less sure its rating is.
    fn weight(self) -> f64 {
        1.0 / (1.0 + 3.0 * self.phi * self.phi / (PI * PI)).sqrt()
    }

    fn after(self, games: impl Iterator<Item = Game>) -> Rating {
        let (mut information, mut surprise) = (0.0, 0.0);
        for game in games {
            let expected = 1.0 / (1.0 + libm::exp(game.weight * (game.opponent_mu - self.mu)));
            information += game.weight * game.weight * expected * (1.0 - expected);
            surprise += game.weight * (game.outcome - expected);
        }
        if information < f64::EPSILON {
            return self;
        }
        let sigma = self.volatility(1.0 / information, surprise / information);
        let variance = 1.0 / (1.0 / (self.phi * self.phi + sigma * sigma) + information);
        Rating {
            mu: self.mu + variance * surprise,
            phi: variance.sqrt(),
            sigma,
        }
    }

    /// The paper's step 5: a root of `f`, by the Illinois method.
    fn volatility(self, variance: f64, improvement: f64) -> f64 {
        let start = libm::log(self.sigma * self.sigma);
        let spread = self.phi * self.phi + variance;
        let excess = improvement * improvement - spread;
        let f = |x: f64| {
            let e = libm::exp(x);
            e * (excess - e) / (2.0 * (spread + e) * (spread + e)) - (x - start) / (TAU * TAU)
        };
        let mut a = start;
        // The first term of `f` is above -1/2, so one step of TAU always brackets the root.
        let mut b = if excess > 0.0 {
            libm::log(excess)
        } else {
            start - TAU
        };
        let (mut at_a, mut at_b) = (f(a), f(b));
        for _ in 0..MAX_STEPS {
            if (b - a).abs() <= TOLERANCE {
                break;
            }
            let c = a + (a - b) * at_a / (at_b - at_a);
            let at_c = f(c);
            if at_c * at_b <= 0.0 {
                (a, at_a) = (b, at_b);
            } else {
                at_a /= 2.0;
            }
            (b, at_b) = (c, at_c);
        }
        libm::exp(a / 2.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_period_gives_the_figures_of_glickmans_example() {
        let rating = |points: f64, deviation: f64| Rating {
            mu: (points - CENTRE) / SCALE,
            phi: deviation / SCALE,
            ..START
        };
        let games = [
            (1400.0, 30.0, 1.0),
            (1550.0, 100.0, 0.0),
            (1700.0, 300.0, 0.0),
        ];
        let games = games.into_iter().map(|(points, deviation, outcome)| {
            let opponent = rating(points, deviation);
            Game {
                opponent_mu: opponent.mu,
                weight: opponent.weight(),
                outcome,
            }
        });
        let after = rating(1500.0, 200.0).after(games);
        assert!((after.points() - 1464.05).abs() < 0.01, "{after:?}");
        assert!((after.deviation() - 151.52).abs() < 0.01, "{after:?}");
        assert!((after.sigma - 0.059996).abs() < 1e-6, "{after:?}");
    }
}
