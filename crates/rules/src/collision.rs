//! Robots running into walls, the sentry border and each other.

use std::f64::consts::{FRAC_PI_2, PI};

use super::angle::relative;
use super::event::Event;
use super::game::{DISABLED_BELOW, Game};
use super::geometry::{HALF_ROBOT, Point};
use super::math::{atan2, max, tan};
use super::motion::MAX_VELOCITY;
use super::robot::Robot;
use super::score::Weapon;

const RAM_DAMAGE: f64 = 0.6;

// The directions in which a robot meets an edge. Subtracting a heading from -0.0 negates it.
const NORTH: f64 = -0.0;
const EAST: f64 = FRAC_PI_2;
const SOUTH: f64 = PI;
const WEST: f64 = 3.0 * PI / 2.0;

impl Robot {
    /// Undoes an overshoot of `dx` and `dy` along the robot's own path: it does not slide.
    fn back_up(&mut self, mut dx: f64, mut dy: f64) {
        if self.heading % FRAC_PI_2 != 0.0 {
            let slope = tan(self.heading);
            if dx == 0.0 {
                dx = dy * slope;
            } else if dy == 0.0 || (dx / slope).abs() > dy.abs() {
                dy = dx / slope;
            } else if (dy * slope).abs() > dx.abs() {
                dx = dy * slope;
            }
        }
        self.position.x += dx;
        self.position.y += dy;
    }

    fn stop_at_edge(&mut self, direction: f64, turn: u32) {
        let bearing = relative(direction - self.heading);
        self.tell(Event::HitWall { bearing }, turn);
        if self.entrant.advanced {
            let damage = max(self.velocity.abs() / 2.0 - 1.0, 0.0);
            self.set_energy(self.energy - damage, DISABLED_BELOW);
        }
        self.refresh_hitbox();
        self.commands.distance = 0.0;
        self.velocity = 0.0;
    }

    pub(super) fn hit_walls(&mut self, field: Point, turn: u32) {
        let inside = |point: Point| Point {
            x: point.x.clamp(HALF_ROBOT, field.x - HALF_ROBOT),
            y: point.y.clamp(HALF_ROBOT, field.y - HALF_ROBOT),
        };
        let Point { x: dx, y: dy } = inside(self.position).minus(self.position);
        let walls = [
            (dy > 0.0, SOUTH),
            (dy < 0.0, NORTH),
            (dx > 0.0, WEST),
            (dx < 0.0, EAST),
        ];
        if let Some((_, direction)) = walls.into_iter().find(|(hit, _)| *hit) {
            self.back_up(dx, dy);
            self.position = inside(self.position);
            self.stop_at_edge(direction, turn);
        }
    }

    /// Keeps a sentry out of the middle of the field.
    pub(super) fn hit_border(&mut self, field: Point, border: f64, turn: u32) {
        let Point { x, y } = self.position;
        let low = border - HALF_ROBOT;
        let (right, top) = (field.x - low, field.y - low);
        if x <= low || x >= right || y <= low || y >= top {
            return;
        }
        let edges = [
            (low - x, 0.0, EAST),
            (right - x, 0.0, WEST),
            (0.0, low - y, NORTH),
            (0.0, top - y, SOUTH),
        ];
        let just_crossed = |(dx, dy, _): &(f64, f64, f64)| (dx + dy).abs() <= MAX_VELOCITY;
        let Some((dx, dy, direction)) = edges.into_iter().find(just_crossed) else {
            return;
        };
        self.back_up(dx, dy);
        let onto_edge = |at: f64, high: f64| match at {
            _ if at - low <= MAX_VELOCITY => low,
            _ if high - at <= MAX_VELOCITY => high,
            _ => at,
        };
        self.position = Point {
            x: onto_edge(self.position.x, right),
            y: onto_edge(self.position.y, top),
        };
        self.stop_at_edge(direction, turn);
    }
}

impl Game {
    /// Lets a robot that has just moved ram the first robot in its way.
    pub(super) fn hit_robots(&mut self, mover: usize) {
        let order = self.random.defer_shuffle(self.robots.len());
        self.robots[mover].rammed = false;
        let robot = &self.robots[mover];
        let in_the_way = |other: &Robot| {
            other.alive && robot.hitbox.overlaps(&other.hitbox) && {
                let bearing = relative(direction(robot, other) - robot.heading).abs();
                (robot.velocity > 0.0 && bearing < FRAC_PI_2)
                    || (robot.velocity < 0.0 && bearing > FRAC_PI_2)
            }
        };
        let count = self.robots.len();
        let found = self
            .search
            .run(order, count, |i| i != mover && in_the_way(&self.robots[i]));
        if let Some(&victim) = found.first() {
            self.ram(mover, victim);
        }
    }

    fn ram(&mut self, mover: usize, victim: usize) {
        let toward = direction(&self.robots[mover], &self.robots[victim]);
        let robot = &mut self.robots[mover];
        robot.step(-robot.velocity);
        robot.velocity = 0.0;
        robot.commands.distance = 0.0;
        robot.rammed = true;
        self.score_damage(mover, victim, Weapon::Ram, RAM_DAMAGE);
        self.change_energy(mover, -RAM_DAMAGE);
        self.change_energy(victim, -RAM_DAMAGE);
        if self.robots[victim].energy == 0.0 {
            self.kill(victim);
            self.score_kill(mover, victim, Weapon::Ram);
        }
        // Classic names both robots from the rammer's point of view.
        for (told, other, direction) in [(mover, victim, toward), (victim, mover, PI + toward)] {
            let event = Event::HitRobot {
                robot: self.seen_by(mover, other),
                bearing: relative(direction - self.robots[told].heading),
                energy: self.robots[other].energy,
                at_fault: told == mover,
            };
            self.tell(told, event);
        }
    }
}

pub(super) fn direction(from: &Robot, to: &Robot) -> f64 {
    let offset = to.position.minus(from.position);
    atan2(offset.x, offset.y)
}
