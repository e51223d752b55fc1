//! A battle, from its specification to its result.

mod data;
mod engine;
mod error;
mod eviction;
mod host;
mod jvm_host;
mod kotlin;
mod lineup;
mod play;
mod result;
mod roster;
mod specification;
mod trace;

pub use engine::Engine;
pub use error::BattleError;
pub use eviction::{Eviction, Offence};
pub use lineup::{Lineup, LineupError};
pub use play::Observer;
pub use result::{BattleResult, Incident, IncidentKind, ResultRow};
pub use roster::Roster;
pub use specification::{Battle, DEFAULT_WORK_LIMIT, random_seed};
pub use trace::Trace;
