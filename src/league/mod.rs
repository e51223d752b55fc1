//! What a league asks of its entries, and how its battles are set up.

mod conduct;
mod division;
mod probation;

pub use probation::{Candidate, Lapse, Probation, Repeats, Trial};
