//! Does for an outside robot what `jarena.host.turn.Peer` does for an `AdvancedRobot`.

use jarena_rules::{Colors, Commands, Game, MAX_POWER, MIN_POWER, Reply, Robot, Shot};
use serde::{Deserialize, Serialize};

use super::command_changes::CommandChanges;

/// Turns one outside robot's commands into its replies, for a whole battle.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RemotePeer {
    bullets: i32,
    has_chosen_radar_for_body: bool,
    is_refused: bool,
}

impl RemotePeer {
    /// Whether the robot can still act in this round. Only then is it waited for.
    pub fn is_listening(game: &Game, index: usize) -> bool {
        game.robots()[index].alive && !game.was_halted()
    }

    /// Makes the calls that `changes` stand for, and then `execute()`. It must be called on every
    /// step, also for a robot that is not listening. Bullets are numbered from 1 in the battle.
    pub fn reply(&mut self, game: &Game, index: usize, changes: Option<&CommandChanges>) -> Reply {
        if game.turn() == 0 {
            (self.has_chosen_radar_for_body, self.is_refused) = (false, false);
        }
        if self.is_refused {
            return Reply::default();
        }
        // As in classic, the commands of the action that is refused still count.
        self.is_refused = !game.robots()[index].alive || game.is_halted();
        let changes = changes.copied().unwrap_or_default();
        Reply {
            refused: self.is_refused,
            commands: Some(self.commands(&game.robots()[index], &changes)),
            ..Reply::default()
        }
    }

    fn commands(&mut self, robot: &Robot, changes: &CommandChanges) -> Commands {
        let old = robot.commands;
        let unless_disabled = |amount: Option<f64>| amount.filter(|_| robot.energy > 0.0);
        self.has_chosen_radar_for_body |= changes.adjust_radar_for_body.is_some();
        let implied = (changes.adjust_radar_for_gun).filter(|_| !self.has_chosen_radar_for_body);
        let radar_for_body = changes.adjust_radar_for_body.or(implied);
        Commands {
            distance: unless_disabled(changes.distance).unwrap_or(old.distance),
            body_turn: unless_disabled(changes.body_turn).unwrap_or(old.body_turn),
            gun_turn: changes.gun_turn.unwrap_or(old.gun_turn),
            radar_turn: changes.radar_turn.unwrap_or(old.radar_turn),
            // The game keeps these two within its limits.
            max_velocity: number(changes.max_velocity).unwrap_or(old.max_velocity),
            max_turn_rate: number(changes.max_turn_rate).unwrap_or(old.max_turn_rate),
            adjust_gun_for_body: (changes.adjust_gun_for_body).unwrap_or(old.adjust_gun_for_body),
            adjust_radar_for_gun: (changes.adjust_radar_for_gun)
                .unwrap_or(old.adjust_radar_for_gun),
            adjust_radar_for_body: radar_for_body.unwrap_or(old.adjust_radar_for_body),
            scan: changes.scan,
            shot: number(changes.fire).and_then(|power| self.shoot(robot, power)),
            colors: Colors {
                body: changes.body_color.unwrap_or(old.colors.body),
                gun: changes.gun_color.unwrap_or(old.colors.gun),
                radar: changes.radar_color.unwrap_or(old.colors.radar),
                scan: changes.scan_color.unwrap_or(old.colors.scan),
                bullet: changes.bullet_color.unwrap_or(old.colors.bullet),
            },
        }
    }

    fn shoot(&mut self, robot: &Robot, power: f64) -> Option<Shot> {
        if robot.gun_heat > 0.0 || robot.energy == 0.0 {
            return None;
        }
        self.bullets = self.bullets.wrapping_add(1);
        Some(Shot {
            power: power.clamp(MIN_POWER, MAX_POWER).min(robot.energy),
            id: self.bullets,
            assist: None,
        })
    }
}

fn number(value: Option<f64>) -> Option<f64> {
    value.filter(|value| !value.is_nan())
}
