//! Robots running into each other.

use std::f64::consts::{FRAC_PI_2, PI};

use super::angle::relative;
use super::event::Event;
use super::game::Game;
use super::math::atan2;
use super::robot::Robot;
use super::score::Weapon;

const RAM_DAMAGE: f64 = 0.6;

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
            self.send_event(told, event);
        }
    }
}

pub(super) fn direction(from: &Robot, to: &Robot) -> f64 {
    let offset = to.position.minus(from.position);
    atan2(offset.x, offset.y)
}
