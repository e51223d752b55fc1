//! A league: its entries, the battles that they play, its store and its rankings.

mod conduct;
mod division;
pub mod entering;
mod error;
pub mod fixtures;
pub mod gathering;
pub mod metrics;
mod participants;
mod probation;
pub mod repeat;
pub mod running;
pub mod schedule;
mod sources;
mod stable;
pub mod standings;
pub mod store;
mod waiting;

pub use error::LeagueError;
pub use probation::{Candidate, Lapse, Probation, Repeats, Trial};
pub use waiting::wait;
