//! How a robot drives when nothing is in its way.

use super::angle::is_near;
use super::math::{max, min, sin_cos};
use super::robot::Robot;

pub const MAX_VELOCITY: f64 = 8.0;
const ACCELERATION: f64 = 1.0;
const BRAKING: f64 = 2.0;

/// The longest distance that a robot can cover in one, two, three and four turns, if it brakes
/// fully in each later turn and then stands. Beyond the last it can go at full speed.
const BRAKING_DISTANCES: [f64; 4] = [2.0, 6.0, 12.0, 20.0];
/// The same as classic draws the lines: rounding moves two of them by one bit.
const BRAKING_BOUNDS: [f64; 4] = [2.0, 6.0_f64.next_up(), 12.0, 20.0_f64.next_up()];

/// The speed from which braking ends after exactly `distance`, unless that is above every limit.
fn approach_speed(distance: f64) -> Option<f64> {
    let braking_turns = BRAKING_BOUNDS.iter().position(|&bound| distance <= bound)?;
    let needed = braking_turns
        .checked_sub(1)
        .map_or(0.0, |turns| BRAKING_DISTANCES[turns]);
    // What braking leaves of the distance is spread evenly over all the turns.
    let braking_turns = braking_turns as f64;
    Some(braking_turns * BRAKING + (distance - needed) / (braking_turns + 1.0))
}

/// How far a robot at this speed still goes if it brakes from the next turn on.
fn distance_to_stop(speed: f64) -> f64 {
    let later_speeds = [1.0, 2.0, 3.0].map(|turns| max(speed - turns * BRAKING, 0.0));
    later_speeds.iter().sum()
}

/// By how much a velocity can fall and rise in one turn.
fn room(velocity: f64) -> (f64, f64) {
    match -velocity {
        ..=0.0 => (BRAKING, ACCELERATION),
        BRAKING.. => (ACCELERATION, BRAKING),
        // It stops within the turn, and gathers speed for the rest of it.
        backwards => (
            ACCELERATION,
            backwards + (1.0 - backwards / BRAKING) * ACCELERATION,
        ),
    }
}

/// The velocity nearest to the one that would be best for covering `distance`.
pub(super) fn next_velocity(velocity: f64, distance: f64, limit: f64) -> f64 {
    // Everything is measured towards the goal.
    let towards = if distance < 0.0 { -1.0 } else { 1.0 };
    let velocity = towards * velocity;
    let best = approach_speed(towards * distance).map_or(limit, |speed| min(speed, limit));
    let (fall, rise) = room(velocity);
    towards * max(velocity - fall, min(best, velocity + rise))
}

impl Robot {
    pub(super) fn drive(&mut self) {
        let asked = Some(self.commands.distance).filter(|distance| !distance.is_nan());
        let velocity = next_velocity(
            self.velocity,
            asked.unwrap_or(0.0),
            self.commands.max_velocity,
        );
        // A robot that has overshot does not come back: its goal becomes the place where it stops.
        let gives_up = self.overshoots && is_near(velocity, 0.0);
        let goal = asked.filter(|_| !gives_up).unwrap_or(0.0);
        let is_leaving_goal = goal * velocity < 0.0;
        self.overshoots = match is_leaving_goal {
            true => self.overshoots,
            false => distance_to_stop(velocity.abs()) > goal.abs(),
        };
        (self.velocity, self.commands.distance) = (velocity, goal - velocity);
        if velocity != 0.0 {
            self.step(velocity);
            self.refresh_hitbox();
        }
    }

    /// Moves along its heading.
    pub(super) fn step(&mut self, length: f64) {
        if self.course.0.to_bits() != self.heading.to_bits() {
            self.course = (self.heading, sin_cos(self.heading));
        }
        let (sin, cos) = self.course.1;
        self.position.x += length * sin;
        self.position.y += length * cos;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bounds_are_where_the_closed_formula_for_the_turns_changes() {
        let turns = |distance: f64| (((4.0 * distance + 1.0).sqrt() - 1.0) / 2.0).ceil();
        for (bound, expected) in BRAKING_BOUNDS.into_iter().zip([1.0, 2.0, 3.0, 4.0]) {
            assert_eq!(
                [bound, bound.next_up()].map(turns),
                [expected, expected + 1.0]
            );
        }
    }
}
