//! A league: its entries, the battles that they play, its store and its rankings.

pub mod cup;
pub mod discovery;
pub mod download;
pub mod entering;
mod error;
pub mod examiner;
pub mod failed;
mod failing;
pub mod hand_ins;
pub mod life_cycle;
pub mod metrics;
pub mod planning;
pub mod record;
pub mod repeat;
pub mod running;
pub mod site;
pub mod standings;
pub mod store;

pub use error::LeagueError;

pub use crate::runtime::wait;
