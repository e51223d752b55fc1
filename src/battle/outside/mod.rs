//! Robots that have no jar. A [`Host`] in this process answers for them, wherever they run.
//!
//! The host is woken exactly once for each step, sees the whole game, and writes only the outside
//! robots' replies, which their [`RemotePeer`]s make. Its error ends the battle.

mod command_changes;
mod hold;
mod remote_peer;

pub use command_changes::CommandChanges;
pub use hold::{HeldRobot, Hold};
use jarena_rules::BattleResult;
pub use remote_peer::RemotePeer;

use super::error::BattleError;
use super::host::Host;
use super::play::{Observer, play};
use super::roster::Roster;
use super::specification::Battle;

/// Plays a battle of outside robots alone, on this thread and without Java.
pub fn play_outside(
    battle: &Battle,
    outside: &mut dyn Host,
    observer: &mut dyn Observer,
) -> Result<BattleResult, BattleError> {
    assert!(!battle.has_jars(), "a battle with a jar needs a pool");
    let roster = Roster::new(&battle.contestants);
    play(battle, &roster, "", outside, observer)
}
