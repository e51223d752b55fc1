//! Which battles are played next.
//!
//! A [`Schedule`](schedule::Schedule) chooses line-ups from the counts of battles, and a
//! [`Planner`] gives each its seed. A rumble puts a planner's fixtures in its queue of jobs. A
//! league's own run takes them from a [`Plan`].

mod plan;
mod planner;
mod schedule;
#[cfg(test)]
pub(crate) mod tests;

pub use plan::Plan;
pub use planner::{Fixture, Planner};
pub use schedule::BattleCount;
