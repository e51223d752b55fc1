//! A league: its entries, the battles that they play, its store and its rankings.

mod backlog;
pub mod discovery;
mod download;
pub mod entering;
mod error;
mod failing;
pub mod fixtures;
pub mod life_cycle;
pub mod metrics;
pub mod repeat;
pub mod running;
pub mod schedule;
pub mod site;
pub mod standings;
pub mod store;

pub use crate::runtime::wait;
pub use error::LeagueError;
