//! What an agent observes. It follows from its robot's own status and events, and nothing else.

use std::f64::consts::PI;

use jarena_rules::{
    Event, Game, HALF_ROBOT, MAX_VELOCITY, Robot, Rules, bullet_damage, hit_bonus, relative,
};

use super::features::{DISTANCE_UNIT, ENERGY_UNIT, Features, TURN_UNIT};

/// The turns after which a scan's age counts as 1.
const AGE_UNIT: f64 = 10.0;
/// The energy that counts as 1 in a change of it.
const DAMAGE_UNIT: f64 = 10.0;

/// What an agent has learnt in a round.
pub struct Memory {
    /// The agent's index among the battle's robots.
    index: usize,
    /// What `getOthers()` said at the round's start.
    others_at_start: i64,
    /// By the robots' indices. There is none of a dead robot.
    scans: Vec<Option<Scan>>,
    recent: Recent,
}

/// The last that was seen of a robot.
#[derive(Clone, Copy, Default)]
struct Scan {
    turn: u32,
    x: f64,
    y: f64,
    heading: f64,
    velocity: f64,
    energy: f64,
    /// What it has lost since the last observation, other than to the agent's bullets.
    energy_drop: f64,
    is_teammate: bool,
}

/// What has happened since the last observation.
#[derive(Default)]
struct Recent {
    damage_taken: f64,
    damage_dealt: f64,
    /// The heading towards where the last bullet came from.
    shot_from: Option<f64>,
    hit_wall: bool,
    hit_robot: bool,
}

impl Memory {
    pub fn new(game: &Game, index: usize) -> Self {
        Memory {
            index,
            others_at_start: game.others(index).max(1),
            scans: vec![None; game.robots().len()],
            recent: Recent::default(),
        }
    }

    /// Takes in the events of this turn.
    pub fn update(&mut self, game: &Game) {
        let own = &game.robots()[self.index];
        for event in &own.events {
            match *event {
                Event::ScannedRobot {
                    robot,
                    energy,
                    bearing,
                    distance,
                    heading,
                    velocity,
                } => {
                    let (sine, cosine) = libm::sincos(own.heading + bearing);
                    let earlier = &mut self.scans[robot.robot];
                    *earlier = Some(Scan {
                        turn: game.turn(),
                        x: own.position.x + sine * distance,
                        y: own.position.y + cosine * distance,
                        heading,
                        velocity,
                        energy,
                        energy_drop: earlier.map_or(0.0, |scan| scan.drop_to(energy)),
                        is_teammate: game.side_of(self.index).any(|mate| mate == robot.robot),
                    });
                }
                Event::BulletHit {
                    robot,
                    energy,
                    bullet,
                } => {
                    self.recent.damage_dealt += bullet_damage(bullet.power);
                    if let Some(scan) = &mut self.scans[robot.robot] {
                        scan.energy -= bullet_damage(bullet.power);
                        (scan.energy_drop, scan.energy) = (scan.drop_to(energy), energy);
                    }
                }
                Event::HitByBullet { bullet, .. } => {
                    self.recent.damage_taken += bullet_damage(bullet.power);
                    self.recent.shot_from = Some(bullet.heading + PI);
                    if let Some(scan) = &mut self.scans[bullet.owner.robot] {
                        scan.energy += hit_bonus(bullet.power);
                    }
                }
                Event::HitWall { .. } => self.recent.hit_wall = true,
                Event::HitRobot { .. } => self.recent.hit_robot = true,
                Event::RobotDeath { robot } => self.scans[robot.robot] = None,
                _ => {}
            }
        }
    }

    /// Adds the observation, with `places` other robots from the nearest on. A dead agent's is all 0.
    pub fn observe(&mut self, game: &Game, rules: &Rules, places: usize, out: &mut Features) {
        let own = &game.robots()[self.index];
        let recent = std::mem::take(&mut self.recent);
        out.begin(format_args!(""), own.alive);
        out.add_robot(own, rules);
        out.add("wall_ahead", room(own, 1.0, rules) / DISTANCE_UNIT);
        out.add("wall_behind", room(own, -1.0, rules) / DISTANCE_UNIT);
        out.add(
            "others",
            game.others(self.index) as f64 / self.others_at_start as f64,
        );
        out.add("turn", f64::from(game.turn()) / TURN_UNIT);
        out.add("damage_dealt", recent.damage_dealt / DAMAGE_UNIT);
        out.add("damage_taken", recent.damage_taken / DAMAGE_UNIT);
        out.add_angle(
            "shot_bearing",
            recent.shot_from.map(|from| from - own.heading),
        );
        out.add("hit_wall", recent.hit_wall);
        out.add("hit_robot", recent.hit_robot);

        let mut scans: Vec<_> = self.scans.iter_mut().flatten().collect();
        scans.sort_by(|one, other| one.distance(own).total_cmp(&other.distance(own)));
        for place in 0..places {
            let scan = scans.get(place).map(|scan| **scan);
            out.begin(format_args!("other_{place}."), own.alive && scan.is_some());
            scan.unwrap_or_default().write(own, game.turn(), out);
        }
        for scan in scans {
            scan.energy_drop = 0.0;
        }
    }
}

impl Scan {
    /// Its `energy_drop`, once it is seen to have this energy.
    fn drop_to(&self, energy: f64) -> f64 {
        self.energy_drop + (self.energy - energy).max(0.0)
    }

    fn distance(&self, own: &Robot) -> f64 {
        let (east, north) = (self.x - own.position.x, self.y - own.position.y);
        (east * east + north * north).sqrt()
    }

    /// From where the agent is now.
    fn write(&self, own: &Robot, turn: u32, out: &mut Features) {
        let direction = libm::atan2(self.x - own.position.x, self.y - own.position.y);
        let (sideways, away) = libm::sincos(self.heading - direction);
        out.add("seen", true);
        out.add("teammate", self.is_teammate);
        out.add("age", f64::from(turn - self.turn) / AGE_UNIT);
        out.add("distance", self.distance(own) / DISTANCE_UNIT);
        out.add_angle("bearing", direction - own.heading);
        out.add("gun_offset", relative(direction - own.gun_heading));
        out.add("radar_offset", relative(direction - own.radar_heading));
        out.add_angle("heading", self.heading - direction);
        out.add("velocity_right", self.velocity * sideways / MAX_VELOCITY);
        out.add("velocity_away", self.velocity * away / MAX_VELOCITY);
        out.add("energy", self.energy / ENERGY_UNIT);
        out.add("energy_drop", self.energy_drop / DAMAGE_UNIT);
    }
}

/// How far a robot can drive before it touches a wall, forwards for 1 and backwards for -1.
fn room(robot: &Robot, way: f64, rules: &Rules) -> f64 {
    let along = |position: f64, step: f64, size: u32| {
        let gap = if step > 0.0 {
            f64::from(size) - position
        } else {
            position
        };
        // A robot that drives along a wall has a gap of 0 and a step of 0.
        if step == 0.0 {
            f64::INFINITY
        } else {
            (gap - HALF_ROBOT) / step.abs()
        }
    };
    let (east, north) = libm::sincos(robot.heading);
    let across = along(robot.position.x, east * way, rules.width);
    across.min(along(robot.position.y, north * way, rules.height))
}
