//! How a robot turns its body, its gun and its radar.

use super::angle::{absolute, radians, snapped};
use super::driving::MAX_VELOCITY;
use super::math::min;
use super::robot::Robot;

pub const MAX_TURN_RATE: f64 = radians(10.0);
pub const GUN_TURN_RATE: f64 = radians(20.0);
pub const RADAR_TURN_RATE: f64 = radians(45.0);

/// One of the three parts. They stand on each other, so each is carried by those below it.
struct Part<'a> {
    heading: &'a mut f64,
    /// What it has still to turn.
    remaining: &'a mut f64,
    rate: f64,
}

impl Part<'_> {
    /// Turns with a part below it. If it is adjusted for that part, it will then turn back.
    fn carry(&mut self, step: Option<f64>, is_adjusted: bool) {
        if let Some(step) = step {
            *self.heading += step;
            if is_adjusted {
                *self.remaining -= step;
            }
        }
    }

    /// Turns by itself, and gives the angle. Neither zero nor NaN is a command to turn.
    fn turn(&mut self) -> Option<f64> {
        let wanted = *self.remaining;
        let step = (wanted.abs() > 0.0).then(|| wanted.abs().min(self.rate).copysign(wanted));
        self.carry(step, true);
        step
    }
}

impl Robot {
    pub(super) fn turn(&mut self) {
        let commands = &mut self.commands;
        let by_speed = (0.4 + 0.6 * (1.0 - self.velocity.abs() / MAX_VELOCITY)) * MAX_TURN_RATE;
        let part = |heading, remaining, rate| Part {
            heading,
            remaining,
            rate,
        };
        let body_rate = min(commands.max_turn_rate, by_speed);
        let mut body = part(&mut self.heading, &mut commands.body_turn, body_rate);
        let mut gun = part(&mut self.gun_heading, &mut commands.gun_turn, GUN_TURN_RATE);
        let mut radar = part(
            &mut self.radar_heading,
            &mut commands.radar_turn,
            RADAR_TURN_RATE,
        );

        let body_step = if self.rammed { None } else { body.turn() };
        gun.carry(body_step, commands.adjust_gun_for_body);
        radar.carry(body_step, commands.adjust_radar_for_body);
        radar.carry(gun.turn(), commands.adjust_radar_for_gun);
        radar.turn();

        if body_step.is_some() {
            let reduce = if *body.remaining == 0.0 {
                snapped
            } else {
                absolute
            };
            self.heading = reduce(self.heading);
        }
        self.gun_heading = absolute(self.gun_heading);
        self.radar_heading = absolute(self.radar_heading);
    }
}
