//! What one round hands on to the next.

use serde::{Deserialize, Serialize};

use super::commands::Colors;
use super::game::{ACTIVITY, Game};
use super::geometry::{Hitbox, Point};
use super::random::Random;
use super::score::Score;

/// With the rules, the entrants and the seed, this is all that a round needs of earlier ones.
/// Recordings store it, so its layout is part of their format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CarryOver {
    random: Random,
    total_turns: u64,
    lost_energy: f64,
    /// Robots penalised after the last turn, whose deaths the next round settles.
    deaths: Vec<usize>,
    robots: Vec<RobotCarryOver>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct RobotCarryOver {
    alive: bool,
    /// The corners of its box, which is in the way of robots that are placed before it.
    hitbox: [Point; 2],
    overshoots: bool,
    radar_with_gun: bool,
    colors: Colors,
    score: Score,
}

impl CarryOver {
    /// Whether a game of this many robots can go on from it.
    pub fn fits(&self, robots: usize) -> bool {
        let places = |score: Score| score.firsts.max(score.seconds).max(score.thirds);
        self.robots.len() == robots
            && self.deaths.len() <= robots
            && self.deaths.iter().all(|&dead| dead < robots)
            && (0.0..ACTIVITY).contains(&self.lost_energy)
            && self.total_turns < 1 << 53
            && (self.robots.iter()).all(|robot| places(robot.score) < 1 << 22)
    }

    /// Drops the points of earlier rounds, which have no bearing on play.
    pub fn clear_scores(&mut self) {
        for robot in &mut self.robots {
            robot.score = Score::default();
        }
    }
}

impl Game {
    /// Call this between rounds.
    pub fn carry_over(&self) -> CarryOver {
        let robots = self.robots.iter().map(|robot| RobotCarryOver {
            alive: robot.alive,
            hitbox: [robot.hitbox.low, robot.hitbox.high],
            overshoots: robot.overshoots,
            radar_with_gun: robot.radar_with_gun,
            colors: robot.commands.colors,
            score: robot.card.battle,
        });
        CarryOver {
            random: self.random,
            total_turns: self.total_turns,
            lost_energy: self.lost_energy,
            deaths: self.deaths.clone(),
            robots: robots.collect(),
        }
    }

    /// Makes a new game ready for a later round. `from` must fit it.
    pub fn resume(&mut self, from: &CarryOver) {
        self.random = from.random;
        self.total_turns = from.total_turns;
        self.lost_energy = from.lost_energy;
        self.deaths.clone_from(&from.deaths);
        for (robot, from) in self.robots.iter_mut().zip(&from.robots) {
            let [low, high] = from.hitbox;
            robot.alive = from.alive;
            robot.hitbox = Hitbox { low, high };
            robot.overshoots = from.overshoots;
            robot.radar_with_gun = from.radar_with_gun;
            robot.commands.colors = from.colors;
            robot.card.battle = from.score;
        }
    }
}
