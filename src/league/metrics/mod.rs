//! The rumble's rankings, from the scores of battles. `docs/operators/rankings.md` has the
//! formulas.
//!
//! A battle becomes a [`Tally`] for each pairing, [`Pairings`] adds them up, and a [`Ranking`]
//! makes the table.

mod averages;
mod glicko;
mod pairings;
mod ranking;
mod tally;
#[cfg(test)]
mod tests;

pub use averages::Averages;
pub use pairings::Pairings;
pub use ranking::{Opponent, Ranking, Row};
pub use tally::{BattleSize, Points, Tally};
