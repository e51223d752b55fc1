//! What a league asks of its entries, and how its battles are set up.

mod conduct;
mod division;
pub mod metrics;
mod probation;
pub mod schedule;
pub mod standings;
pub mod store;

pub use probation::{Candidate, Lapse, Probation, Repeats, Trial};
