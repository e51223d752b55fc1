//! What tells an author how good a robot is, and how to make it better. Challenges, comparisons,
//! tuning and forecasts all take their battles from one store of `results`.

pub mod challenge;
pub mod comparison;
pub mod forecast;
pub mod results;
mod score;
mod summary;
mod test_bed;
pub mod troubles;
pub mod tuning;

pub use score::{Estimate, Score};
pub use summary::Summary;
pub use test_bed::{TestBed, challenge_of_folder};
