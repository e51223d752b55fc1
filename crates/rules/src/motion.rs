//! How a robot turns and drives when nothing is in its way.

use super::angle::{absolute, is_near, radians, snapped};
use super::math::{max, min, sin_cos};
use super::robot::Robot;

pub const MAX_VELOCITY: f64 = 8.0;
pub const MAX_TURN_RATE: f64 = radians(10.0);
const GUN_TURN_RATE: f64 = radians(20.0);
const RADAR_TURN_RATE: f64 = radians(45.0);
const ACCELERATION: f64 = 1.0;
const BRAKING: f64 = 2.0;

/// Takes one turn's step out of `remaining`. Zero and NaN give none.
fn take_step(remaining: &mut f64, rate: f64) -> Option<f64> {
    (remaining.abs() > 0.0).then(|| {
        let step = remaining.abs().min(rate).copysign(*remaining);
        *remaining -= step;
        step
    })
}

/// The highest speed from which a robot can still stop within `distance`.
fn stoppable_speed(distance: f64) -> f64 {
    // From here on the answer is above every speed limit.
    if distance > 21.0 {
        return MAX_VELOCITY;
    }
    let turns = max(1.0, libm::ceil(((4.0 * distance + 1.0).sqrt() - 1.0) / 2.0));
    let braking_distance = (turns / 2.0) * (turns - 1.0) * BRAKING;
    (turns - 1.0) * BRAKING + (distance - braking_distance) / turns
}

pub(super) fn next_velocity(velocity: f64, distance: f64, limit: f64) -> f64 {
    if distance < 0.0 {
        return -next_velocity(-velocity, -distance, limit);
    }
    let goal = min(stoppable_speed(distance), limit);
    if velocity >= 0.0 {
        return max(velocity - BRAKING, min(goal, velocity + ACCELERATION));
    }
    // A reversal spends part of the turn braking and the rest gathering speed.
    let braking_time = -velocity / BRAKING;
    let change = min(1.0, braking_time) * BRAKING + max(0.0, 1.0 - braking_time) * ACCELERATION;
    max(velocity - ACCELERATION, min(goal, velocity + change))
}

fn stopping_distance(velocity: f64) -> f64 {
    let (mut speed, mut distance) = (velocity.abs(), 0.0);
    while speed > BRAKING {
        speed -= BRAKING;
        distance += speed;
    }
    distance
}

impl Robot {
    pub(super) fn cool_gun(&mut self, rate: f64) {
        self.gun_heat -= rate;
        if self.gun_heat < 0.0 {
            self.gun_heat = 0.0;
        }
    }

    /// Turns body, gun and radar. Each carries the parts on top of it along.
    pub(super) fn turn(&mut self) {
        let commands = &mut self.commands;
        let by_speed = (0.4 + 0.6 * (1.0 - self.velocity.abs() / MAX_VELOCITY)) * MAX_TURN_RATE;
        let body_rate = min(commands.max_turn_rate, by_speed);
        if !self.rammed
            && let Some(step) = take_step(&mut commands.body_turn, body_rate)
        {
            self.gun_heading += step;
            self.radar_heading += step;
            if commands.adjust_gun_for_body {
                commands.gun_turn -= step;
            }
            if commands.adjust_radar_for_body {
                commands.radar_turn -= step;
            }
            self.heading = if commands.body_turn == 0.0 {
                snapped(self.heading + step)
            } else {
                absolute(self.heading + step)
            };
        }
        if let Some(step) = take_step(&mut commands.gun_turn, GUN_TURN_RATE) {
            self.gun_heading += step;
            self.radar_heading += step;
            if commands.adjust_radar_for_gun {
                commands.radar_turn -= step;
            }
        }
        if let Some(step) = take_step(&mut commands.radar_turn, RADAR_TURN_RATE) {
            self.radar_heading += step;
        }
        self.gun_heading = absolute(self.gun_heading);
        self.radar_heading = absolute(self.radar_heading);
    }

    pub(super) fn drive(&mut self) {
        let asked = self.commands.distance;
        let mut distance = if asked.is_nan() { 0.0 } else { asked };
        let velocity = next_velocity(self.velocity, distance, self.commands.max_velocity);
        // A robot that could not stop in time stays where it came to rest.
        if self.over_driving && is_near(velocity, 0.0) {
            distance = 0.0;
            self.over_driving = false;
        }
        let moving_away = distance * velocity < 0.0;
        if !moving_away {
            self.over_driving = stopping_distance(velocity) > distance.abs();
        }
        self.commands.distance = distance - velocity;
        self.velocity = velocity;
        if velocity != 0.0 {
            self.step(velocity);
            self.refresh_hitbox();
        }
    }

    pub(super) fn step(&mut self, length: f64) {
        if self.course.0.to_bits() != self.heading.to_bits() {
            self.course = (self.heading, sin_cos(self.heading));
        }
        let (sin, cos) = self.course.1;
        self.position.x += length * sin;
        self.position.y += length * cos;
    }
}
