//! Turns on which a robot need not be woken, because none of its own code would run.
//!
//! A robot inside `ahead(100)` with no event to handle would only send its commands back and wait
//! again. The shim says when that holds, and the reply is then made here.

use jarena_rules::{BulletUpdate, Commands, Game, Reply};

/// What a robot waits for, as `jarena.host.turn.WakeCondition` numbers it.
#[derive(Clone, Copy, Default, PartialEq)]
enum WakeCondition {
    #[default]
    NextTurn,
    Moved,
    BodyTurned,
    GunTurned,
    RadarTurned,
    Event,
    NextRound,
}

#[derive(Clone, Default)]
pub(super) struct Sleeper {
    until: WakeCondition,
    commands: Commands,
    pub skip_wake: bool,
    /// Where its bullets were on the last turn that it missed. A dead robot is told no more.
    pub missed: Vec<BulletUpdate>,
}

impl Sleeper {
    pub fn begin(&mut self, number: u32, reply: &Reply) {
        let plain = !(reply.drained || reply.penalised || reply.refused);
        self.missed.clear();
        self.until = match (number, reply.commands) {
            (6, _) => WakeCondition::NextRound,
            (1..=5, Some(commands)) if plain => {
                self.commands = commands;
                use WakeCondition::{BodyTurned, Event, GunTurned, Moved, RadarTurned};
                [Moved, BodyTurned, GunTurned, RadarTurned, Event][number as usize - 1]
            }
            _ => WakeCondition::NextTurn,
        };
    }

    /// Returns the robot's reply if it need not be woken on this turn.
    pub fn reply(&mut self, game: &Game, index: usize) -> Option<Reply> {
        let robot = &game.robots()[index];
        let left = &robot.commands;
        let waits = match self.until {
            WakeCondition::NextTurn => false,
            WakeCondition::NextRound => return (game.turn() > 0).then(Reply::default),
            WakeCondition::Moved => left.distance != 0.0,
            WakeCondition::BodyTurned => left.body_turn != 0.0,
            WakeCondition::GunTurned => left.gun_turn != 0.0,
            WakeCondition::RadarTurned => left.radar_turn != 0.0,
            WakeCondition::Event => true,
        };
        let undisturbed = waits
            && robot.alive
            && robot.events.is_empty()
            && game.turn() > 0
            && !game.is_halted()
            && robot.bullet_updates.iter().all(|bullet| bullet.active);
        undisturbed.then(|| {
            self.missed.clone_from(&robot.bullet_updates);
            let commands = Commands {
                distance: left.distance,
                body_turn: left.body_turn,
                gun_turn: left.gun_turn,
                radar_turn: left.radar_turn,
                scan: false,
                shot: None,
                ..self.commands
            };
            Reply {
                commands: Some(commands),
                ..Reply::default()
            }
        })
    }
}
