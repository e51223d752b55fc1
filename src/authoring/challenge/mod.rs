//! Challenges: a robot against the test bed that one of RoboRunner's `.rrc` files lists.

mod journal;
mod report;
mod score;
mod series;
#[cfg(test)]
mod tests;

pub use journal::{Journal, JournalError, Played};
pub use report::{LineReport, Report};
pub use score::{Estimate, Score, battle_score};
pub use series::Series;
