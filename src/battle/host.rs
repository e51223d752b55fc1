//! What a battle needs from whatever runs its robots.

use super::error::BattleError;
use super::result::IncidentKind;
use crate::rules::{Game, Reply};

/// What a robot's turn brought that is no part of the game.
pub enum Note {
    Console {
        robot: usize,
        text: String,
    },
    Incident {
        robot: usize,
        kind: IncidentKind,
        message: String,
    },
}

pub trait Host {
    /// Starts the robots on turn 0 of a round, or wakes them after a later turn, in the game's
    /// wake order. Writes each robot's reply at its entry index.
    fn wake(
        &mut self,
        game: &Game,
        replies: &mut [Reply],
        notes: &mut Vec<Note>,
    ) -> Result<(), BattleError>;
}
