//! Turns on which a robot need not be woken, because none of its own code would run.
//!
//! A robot inside `ahead(100)` with no event to handle would only send its commands back and wait
//! again. The shim says when that holds, and the reply is then made here.

use jarena_rules::{BulletUpdate, Commands, Game, Reply};

use super::protocol::wake_condition::{
    BODY_TURNED, EVENT, GUN_TURNED, MOVED, NEXT_ROUND, NEXT_TURN, RADAR_TURNED,
};

/// One robot between its turns: what it waits for, and what it would send meanwhile.
#[derive(Clone, Default)]
pub(super) struct Sleeper {
    /// The default is `NEXT_TURN`.
    wake_condition: u32,
    /// The commands that it sent last.
    commands: Commands,
    /// Whether this turn's reply has been made here.
    pub skip_wake: bool,
    /// Where its bullets were on the last turn that it missed. A dead robot is told no more.
    pub missed: Vec<BulletUpdate>,
}

impl Sleeper {
    /// Takes the reply with which a robot has ended its turn. A penalty has it woken on the next.
    pub fn begin(&mut self, wake_condition: u32, reply: &Reply) {
        let plain = !(reply.drained || reply.penalised || reply.refused);
        self.missed.clear();
        self.wake_condition = match (wake_condition, reply.commands) {
            (NEXT_ROUND, _) => NEXT_ROUND,
            (MOVED | BODY_TURNED | GUN_TURNED | RADAR_TURNED | EVENT, Some(commands)) if plain => {
                self.commands = commands;
                wake_condition
            }
            _ => NEXT_TURN,
        };
    }

    /// Returns the robot's reply if it need not be woken on this turn.
    pub fn reply(&mut self, game: &Game, index: usize) -> Option<Reply> {
        let robot = &game.robots()[index];
        let left = &robot.commands;
        let waits = match self.wake_condition {
            NEXT_ROUND => return (game.turn() > 0).then(Reply::default),
            MOVED => left.distance != 0.0,
            BODY_TURNED => left.body_turn != 0.0,
            GUN_TURNED => left.gun_turn != 0.0,
            RADAR_TURNED => left.radar_turn != 0.0,
            EVENT => true,
            _ => false,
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
