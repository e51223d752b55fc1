//! Outside robots whose commands are settled for some turns. A worker that has a copy of the
//! [`Hold`] plays those turns without waiting for its parent.

use jarena_rules::{Event, Game, RADAR_TURN_RATE, Reply, relative};
use serde::{Deserialize, Serialize};

use super::command_changes::CommandChanges;
use super::remote_peer::RemotePeer;

/// All the outside robots of a battle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hold {
    pub robots: Vec<HeldRobot>,
    /// The turns until they must be asked again.
    pub turns_left: u32,
    /// Whether they still act once a round is decided.
    pub play_to_end: bool,
    /// Whether their radars are turned for them.
    pub auto_radar: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct HeldRobot {
    /// Its index among the battle's robots.
    pub index: usize,
    /// The calls that it makes on the coming turn.
    pub calls: CommandChanges,
    /// Whether it makes them again on each later turn.
    pub repeats: bool,
    peer: RemotePeer,
}

impl HeldRobot {
    pub fn new(index: usize) -> Self {
        HeldRobot {
            index,
            ..HeldRobot::default()
        }
    }
}

impl Hold {
    /// Whether any of its robots has more to do in this round.
    pub fn can_act(&self, game: &Game) -> bool {
        let is_listening = |robot: &HeldRobot| RemotePeer::is_listening(game, robot.index);
        (self.play_to_end || !game.is_decided()) && self.robots.iter().any(is_listening)
    }

    /// Whether its robots must be asked before they reply on this turn.
    pub fn is_over(&self, game: &Game) -> bool {
        game.turn() == 0 || (self.turns_left == 0 && self.can_act(game))
    }

    /// Writes its robots' replies. It must be called on every turn, a round's start included.
    pub fn reply(&mut self, game: &Game, replies: &mut [Reply]) {
        let can_act = self.can_act(game);
        for robot in &mut self.robots {
            let mut calls = robot.calls;
            if !robot.repeats {
                robot.calls = CommandChanges::default();
            }
            if self.auto_radar {
                calls.radar_turn = Some(radar_turn(game, robot.index));
                calls.adjust_radar_for_gun = Some(true);
                calls.scan = true;
            }
            let acts = can_act && RemotePeer::is_listening(game, robot.index);
            replies[robot.index] = (robot.peer).reply(game, robot.index, acts.then_some(&calls));
        }
        self.turns_left = self.turns_left.saturating_sub(1);
    }
}

/// Stays on the last other robot that is no sentry, and spins while there are more. It uses only
/// what the robot's own status and events tell.
fn radar_turn(game: &Game, index: usize) -> f64 {
    let robot = &game.robots()[index];
    let bearing = robot.events.iter().find_map(|event| match event {
        Event::ScannedRobot { robot, bearing, .. } => {
            (!game.robots()[robot.robot].entrant.sentry).then_some(bearing)
        }
        _ => None,
    });
    match bearing.filter(|_| game.others(index) == 1) {
        // Twice the offset takes the radar as far past the robot as it was short of it.
        Some(bearing) => 2.0 * relative(robot.heading + bearing - robot.radar_heading),
        None => RADAR_TURN_RATE,
    }
}
