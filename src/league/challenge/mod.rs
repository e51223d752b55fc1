//! Challenges: a robot against the test bed that one of RoboRunner's `.rrc` files lists.

mod file;
mod journal;
mod report;
mod score;
mod series;
mod style;
#[cfg(test)]
mod tests;

pub use file::{Challenge, ChallengeError};
pub use journal::{Journal, JournalError, Played};
pub use report::{LineReport, Report};
pub use score::{Estimate, Score, battle_score};
pub use series::Series;
pub use style::Style;
