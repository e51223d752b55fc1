//! What a battle needs from whatever runs its robots.

use jarena_rules::{Game, IncidentKind, Reply};
use serde::{Deserialize, Serialize};

use super::error::BattleError;
use super::outside::Hold;

/// What a robot shows its author, in a battle with [`paint`](super::Battle::paint).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Debugging {
    /// All that it drew on this turn: a JSON array of the operations in
    /// `docs/contributors/formats.md`.
    Painting(String),
    /// The key of a debug property, and its new value unless it is removed.
    Property(String, Option<String>),
}

/// What a robot's turn brought that is no part of the game.
pub enum Note {
    Console {
        robot: usize,
        text: String,
    },
    Debugging {
        robot: usize,
        debugging: Debugging,
    },
    Incident {
        robot: usize,
        kind: IncidentKind,
        message: String,
        /// See [`Incident::evicted`](super::Incident::evicted).
        evicted: bool,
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

    /// What its robots will do on the steps after the last one, if that is settled.
    fn hold(&self) -> Option<&Hold> {
        None
    }

    /// Called after each round. False ends the battle there, with a result of the rounds so far.
    fn goes_on(&mut self, _game: &Game) -> Result<bool, BattleError> {
        Ok(true)
    }
}

/// Two hosts that share a battle's robots. The second sees what the first wrote.
pub struct Pair<'a>(pub &'a mut dyn Host, pub &'a mut dyn Host);

impl Host for Pair<'_> {
    fn wake(
        &mut self,
        game: &Game,
        replies: &mut [Reply],
        notes: &mut Vec<Note>,
    ) -> Result<(), BattleError> {
        self.0.wake(game, replies, notes)?;
        self.1.wake(game, replies, notes)
    }

    fn goes_on(&mut self, game: &Game) -> Result<bool, BattleError> {
        Ok(self.0.goes_on(game)? && self.1.goes_on(game)?)
    }
}
