//! The game of classic Robocode 1.11.1: commands in, state and events out. A battle's result and
//! its recording are here too, since the rules alone can check them.
//!
//! Nothing here touches a file, a clock or a thread, so the same commands always give the same
//! battle. Formulas keep classic's order of operations, because the last bit of one turn decides
//! the next.

mod angle;
mod bullet;
mod carry_over;
mod commands;
mod comparison;
mod death;
mod digest;
mod driving;
mod event;
mod game;
mod geometry;
mod math;
mod packed_reply;
mod placement;
mod radar;
mod ramming;
mod random;
mod recording;
mod result;
mod robot;
mod score;
mod settings;
mod snapshot;
mod statistics;
#[cfg(test)]
mod tests;
mod turning;
mod walls;
mod work;

pub use angle::{degrees, radians, relative};
pub use bullet::{Bullet, BulletState, MAX_POWER, MIN_POWER, bullet_damage, hit_bonus};
pub use carry_over::CarryOver;
pub use commands::{Colors, Commands, Reply, Shot};
pub use comparison::{Difference, Outcome};
pub use digest::Digest;
pub use driving::MAX_VELOCITY;
pub use event::{BulletUpdate, Event, Seen, SeenBullet};
pub use game::Game;
pub use geometry::HALF_ROBOT;
pub use packed_reply::PackedReply;
pub use random::Random;
pub use recording::{
    Header, RecordedRobot, Recording, RecordingError, RecordingWriter, Remark, Round,
};
pub use result::{
    BattleResult, ContestantName, Incident, IncidentKind, ResultRow, first_sandbox_version,
};
pub use robot::{Entrant, Robot};
pub use score::{Score, Standing};
pub use settings::{
    HitboxShape, MAX_GUN_COOLING_RATE, MAX_INACTIVITY_TIME, Rules, RulesError, StartPosition,
    ValidRules,
};
pub use snapshot::{BulletSnapshot, RobotSnapshot, TurnSnapshot};
pub use statistics::Statistics;
pub use turning::{GUN_TURN_RATE, MAX_TURN_RATE, RADAR_TURN_RATE};
pub use work::CLASSIC_ALLOWANCE;

/// The most robots in one battle.
pub const MAX_ROBOTS: usize = 256;

/// Rises whenever the same robots and seed can give another result than before.
pub const RULES_VERSION: u32 = 1;
