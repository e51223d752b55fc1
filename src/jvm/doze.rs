//! Turns on which a robot need not be woken, because none of its own code would run.
//!
//! A robot inside `ahead(100)` with no event to handle would only send its orders back and wait
//! again. The shim says when that holds, and the reply is then made here.

use jarena_rules::{BulletUpdate, Commands, Game, Reply};

/// What a robot waits for, as `jarena.host.Doze` numbers it.
#[derive(Clone, Copy, Default, PartialEq)]
enum Until {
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
pub(super) struct Doze {
    until: Until,
    orders: Commands,
    pub lies_in: bool,
    /// Where its bullets were on the last turn that it missed. A dead robot is told no more.
    pub missed: Vec<BulletUpdate>,
}

impl Doze {
    pub fn begin(&mut self, number: u32, reply: &Reply) {
        let plain = !(reply.drained || reply.penalised || reply.refused);
        self.missed.clear();
        self.until = match (number, reply.commands) {
            (6, _) => Until::NextRound,
            (1..=5, Some(orders)) if plain => {
                self.orders = orders;
                use Until::{BodyTurned, Event, GunTurned, Moved, RadarTurned};
                [Moved, BodyTurned, GunTurned, RadarTurned, Event][number as usize - 1]
            }
            _ => Until::NextTurn,
        };
    }

    /// Returns the robot's reply if it need not be woken on this turn.
    pub fn reply(&mut self, game: &Game, index: usize) -> Option<Reply> {
        let robot = &game.robots()[index];
        let left = &robot.commands;
        let waits = match self.until {
            Until::NextTurn => false,
            Until::NextRound => return (game.turn() > 0).then(Reply::default),
            Until::Moved => left.distance != 0.0,
            Until::BodyTurned => left.body_turn != 0.0,
            Until::GunTurned => left.gun_turn != 0.0,
            Until::RadarTurned => left.radar_turn != 0.0,
            Until::Event => true,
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
                ..self.orders
            };
            Reply {
                commands: Some(commands),
                ..Reply::default()
            }
        })
    }
}
