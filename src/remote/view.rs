//! What a robot is told: no more than classic's API would show it, with angles in degrees.

use std::fmt;

use jarena_rules::{Game, Seen, SeenBullet, degrees};
use serde::Serialize;
use utoipa::ToSchema;

use crate::battle::Roster;
use crate::battle::outside::RemotePeer;

/// A turn of a round. Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TurnId {
    pub round: u32,
    pub turn: u32,
}

#[derive(Serialize, ToSchema)]
pub struct Answer {
    /// From 0.
    pub round: u32,
    /// From 0 in each round. The next commands repeat `round` and `turn`.
    pub turn: u32,
    /// The battle is over, and its result is ready. This is the last answer.
    pub finished: bool,
    /// The deadlines that the robot has missed since its last answer.
    pub skipped_turns: u32,
    /// The events that did not fit into `events`.
    pub lost_events: u32,
    pub state: RobotState,
    /// All since the robot's last answer, oldest first.
    pub events: Vec<Event>,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
pub struct RobotState {
    alive: bool,
    /// False once it is dead or its round is ending. Commands are then taken, and ignored.
    pub can_act: bool,
    x: f64,
    y: f64,
    energy: f64,
    velocity: f64,
    /// 0 is north, and 90 east.
    heading: f64,
    gun_heading: f64,
    radar_heading: f64,
    gun_heat: f64,
    distance_remaining: f64,
    turn_remaining: f64,
    gun_turn_remaining: f64,
    radar_turn_remaining: f64,
    /// The other robots that are alive.
    others: i64,
}

#[derive(Serialize, ToSchema)]
pub struct Event {
    round: u32,
    turn: u32,
    #[serde(flatten)]
    kind: EventKind,
}

/// A bearing is relative to the robot's body, from -180 to 180.
#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
enum EventKind {
    ScannedRobot {
        name: String,
        energy: f64,
        bearing: f64,
        distance: f64,
        heading: f64,
        velocity: f64,
    },
    HitByBullet {
        bearing: f64,
        bullet: Bullet,
    },
    BulletHit {
        name: String,
        energy: f64,
        bullet: Bullet,
    },
    BulletMissed {
        bullet: Bullet,
    },
    BulletHitBullet {
        bullet: Bullet,
        other: Bullet,
    },
    HitWall {
        bearing: f64,
    },
    HitRobot {
        name: String,
        bearing: f64,
        energy: f64,
        at_fault: bool,
    },
    RobotDeath {
        name: String,
    },
    Death,
    Win,
    RoundEnded,
    BattleEnded {
        rank: usize,
        score: f64,
    },
}

#[derive(Serialize, ToSchema)]
struct Bullet {
    /// Only for the robot's own bullets, which count from 1 through the battle.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<i32>,
    owner: String,
    x: f64,
    y: f64,
    heading: f64,
    power: f64,
}

impl TurnId {
    pub fn of(game: &Game) -> TurnId {
        TurnId {
            round: game.round(),
            turn: game.turn(),
        }
    }
}

impl fmt::Display for TurnId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "turn {} of round {}", self.turn, self.round)
    }
}

impl RobotState {
    pub fn of(game: &Game, index: usize) -> RobotState {
        let robot = &game.robots()[index];
        RobotState {
            alive: robot.alive,
            can_act: RemotePeer::is_listening(game, index),
            x: robot.position.x,
            y: robot.position.y,
            energy: robot.energy,
            velocity: robot.velocity,
            heading: degrees(robot.heading),
            gun_heading: degrees(robot.gun_heading),
            radar_heading: degrees(robot.radar_heading),
            gun_heat: robot.gun_heat,
            distance_remaining: robot.commands.distance,
            turn_remaining: degrees(robot.commands.body_turn),
            gun_turn_remaining: degrees(robot.commands.gun_turn),
            radar_turn_remaining: degrees(robot.commands.radar_turn),
            others: game.others(index),
        }
    }
}

impl Event {
    /// What happened to the robot at `index` on this turn.
    pub fn all_of(game: &Game, index: usize, roster: &Roster) -> impl Iterator<Item = Event> {
        let events = game.robots()[index].events.iter();
        events.map(move |event| Event {
            round: game.round(),
            turn: game.turn(),
            kind: EventKind::of(*event, index, roster),
        })
    }

    pub fn turn_id(&self) -> TurnId {
        TurnId {
            round: self.round,
            turn: self.turn,
        }
    }

    /// Whether it is an event that a full queue keeps longest, and that a stopped robot still gets.
    pub fn is_critical(&self) -> bool {
        use EventKind::{BattleEnded, Death, RoundEnded, Win};
        matches!(self.kind, Death | Win | RoundEnded | BattleEnded { .. })
    }
}

impl EventKind {
    fn of(event: jarena_rules::Event, viewer: usize, roster: &Roster) -> EventKind {
        use jarena_rules::Event as Told;
        let name = |seen: Seen| match seen.hidden {
            true => format!("#{}", seen.robot),
            false => roster.robots[seen.robot].name.clone(),
        };
        let shown = |bullet: SeenBullet| Bullet {
            id: (bullet.owner.robot == viewer).then_some(bullet.id),
            owner: name(bullet.owner),
            x: bullet.x,
            y: bullet.y,
            heading: degrees(bullet.heading),
            power: bullet.power,
        };
        match event {
            Told::ScannedRobot {
                robot,
                energy,
                bearing,
                distance,
                heading,
                velocity,
            } => Self::ScannedRobot {
                name: name(robot),
                energy,
                bearing: degrees(bearing),
                distance,
                heading: degrees(heading),
                velocity,
            },
            Told::HitByBullet { bearing, bullet } => Self::HitByBullet {
                bearing: degrees(bearing),
                bullet: shown(bullet),
            },
            Told::BulletHit {
                robot,
                energy,
                bullet,
            } => Self::BulletHit {
                name: name(robot),
                energy,
                bullet: shown(bullet),
            },
            Told::BulletMissed { bullet } => Self::BulletMissed {
                bullet: shown(bullet),
            },
            Told::BulletHitBullet { bullet, other } => Self::BulletHitBullet {
                bullet: shown(bullet),
                other: shown(other),
            },
            Told::HitWall { bearing } => Self::HitWall {
                bearing: degrees(bearing),
            },
            Told::HitRobot {
                robot,
                bearing,
                energy,
                at_fault,
            } => Self::HitRobot {
                name: name(robot),
                bearing: degrees(bearing),
                energy,
                at_fault,
            },
            Told::RobotDeath { robot } => Self::RobotDeath { name: name(robot) },
            Told::Death => Self::Death,
            Told::Win => Self::Win,
            Told::RoundEnded { .. } => Self::RoundEnded,
            Told::BattleEnded { rank, score } => Self::BattleEnded {
                rank,
                score: score.total,
            },
        }
    }
}
