//! Where robots start a round.

use std::f64::consts::TAU;

use super::angle::radians;
use super::game::Game;
use super::geometry::{HALF_ROBOT, Point, ROBOT_SIZE};
use super::random::Random;
use super::settings::Rules;

const ATTEMPTS: usize = 1000;

/// A position and a heading.
pub(super) type Pose = (Point, f64);

fn away_from_walls(margin: f64, share: f64, size: f64) -> f64 {
    (margin + ROBOT_SIZE) + share * (size - 2.0 * margin - 2.0 * ROBOT_SIZE)
}

/// Completes the rules' start positions. Each costs three draws, even if it leaves nothing open.
pub(super) fn given_poses(rules: &Rules, random: &mut Random) -> Vec<Pose> {
    let field = rules.field();
    let poses = rules.start_positions.iter().map(|given| {
        let x = given
            .x
            .unwrap_or(away_from_walls(0.0, random.double(), field.x));
        let y = given
            .y
            .unwrap_or(away_from_walls(0.0, random.double(), field.y));
        let drawn = TAU * random.double();
        (Point { x, y }, given.heading.map_or(drawn, radians))
    });
    poses.collect()
}

impl Game {
    /// Places a robot clear of all others, even those still where the last round left them.
    pub(super) fn place_robot(&mut self, index: usize) {
        if let Some(&pose) = self.given_poses.get(index)
            && self.try_pose(index, pose)
        {
            return;
        }
        for _ in 0..ATTEMPTS {
            let position = self.draw_position(self.robots[index].entrant.sentry);
            let heading = TAU * self.random.double();
            if self.try_pose(index, (position, heading)) {
                return;
            }
        }
    }

    fn try_pose(&mut self, index: usize, (position, heading): Pose) -> bool {
        let robot = &mut self.robots[index];
        robot.position = position;
        (robot.heading, robot.gun_heading, robot.radar_heading) = (heading, heading, heading);
        robot.refresh_hitbox();
        let hitbox = robot.hitbox;
        let mut others = self.robots.iter().enumerate().filter(|(i, _)| *i != index);
        others.all(|(_, other)| !hitbox.overlaps(&other.hitbox))
    }

    fn draw_position(&mut self, sentry: bool) -> Point {
        let (field, border) = (self.rules.field(), f64::from(self.rules.sentry_border_size));
        let (across, up) = (self.random.double(), self.random.double());
        if !sentry {
            let margin = if self.sentries > 0 { border } else { 0.0 };
            return Point {
                x: away_from_walls(margin, across, field.x),
                y: away_from_walls(margin, up, field.y),
            };
        }
        let anywhere = |share: f64, size: f64| HALF_ROBOT + share * (size - ROBOT_SIZE);
        let by_a_wall = |share: f64, size: f64| {
            let room = size - ROBOT_SIZE;
            HALF_ROBOT + ((border - ROBOT_SIZE) * (share * 2.0 - 1.0) + room) % room
        };
        if self.random.double() <= field.x / (field.x + field.y) {
            Point {
                x: anywhere(across, field.x),
                y: by_a_wall(up, field.y),
            }
        } else {
            Point {
                x: by_a_wall(across, field.x),
                y: anywhere(up, field.y),
            }
        }
    }
}
