//! A battle, from its specification to its result.

pub mod data;
mod engine;
mod error;
mod eviction;
mod host;
mod jvm_host;
mod lineup;
pub mod outside;
mod packed_reply;
mod play;
mod recording;
mod result;
mod roster;
mod specification;
mod trace;

pub use engine::{Engine, Supplies};
pub use error::BattleError;
pub use eviction::{Eviction, Offence};
pub use host::{Debugging, Host, Note};
pub use jvm_host::{Limits, Timekeeper};
pub use lineup::{Lineup, LineupError, bot_description_in};
pub use outside::play_outside;
pub use packed_reply::PackedReply;
pub use play::{Observer, play};
pub use recording::{Recorder, Recording, RecordingError};
pub(crate) use recording::{Remark, Round};
pub(crate) use result::first_sandbox_version;
pub use result::{BattleResult, Incident, IncidentKind, ResultRow, SANDBOX_VERSION};
pub use roster::Roster;
pub use specification::{Battle, DEFAULT_WORK_LIMIT, WORK_LIMITS, random_seed};
pub use trace::Trace;
