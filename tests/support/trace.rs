//! Reduces a trace to the digests in which classic's battles were recorded.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use serde::Deserialize;
use sha2::{Digest, Sha256};

/// A round's number of turns, and the first 16 hex digits of the SHA-256 of all their values.
pub type RoundDigest = (u64, String);

/// A trace has `null` for a number that is not finite.
type Number = Option<f64>;

#[derive(Deserialize)]
struct Turn {
    round: usize,
    turn: u32,
    robots: Vec<Robot>,
    bullets: Vec<Bullet>,
}

#[derive(Deserialize)]
struct Robot {
    alive: bool,
    x: Number,
    y: Number,
    energy: Number,
    velocity: Number,
    heading: Number,
    gun_heading: Number,
    radar_heading: Number,
    gun_heat: Number,
}

#[derive(Deserialize)]
struct Bullet {
    owner: u32,
    x: Number,
    y: Number,
    heading: Number,
    power: Number,
}

impl Turn {
    /// Every compared value, in the order of the digest. A dead robot has only `alive`.
    fn values(&self) -> Vec<Number> {
        let mut values = vec![Some(self.turn.into())];
        for robot in &self.robots {
            values.push(Some(robot.alive.into()));
            if robot.alive {
                values.extend([robot.x, robot.y, robot.energy, robot.velocity]);
                values.extend([robot.heading, robot.gun_heading, robot.radar_heading]);
                values.push(robot.gun_heat);
            }
        }
        for bullet in &self.bullets {
            values.push(Some(bullet.owner.into()));
            values.extend([bullet.x, bullet.y, bullet.heading, bullet.power]);
        }
        values
    }
}

/// The digest of each round in a file that `--trace` wrote.
pub fn round_digests(trace: &Path) -> Vec<RoundDigest> {
    let mut rounds: Vec<(u64, Sha256)> = Vec::new();
    for line in BufReader::new(File::open(trace).unwrap()).lines() {
        let turn: Turn = serde_json::from_str(&line.unwrap()).unwrap();
        if turn.round == rounds.len() {
            rounds.push(Default::default());
        }
        assert_eq!(turn.round + 1, rounds.len(), "a round is out of order");
        let (turns, sha) = &mut rounds[turn.round];
        *turns += 1;
        for value in turn.values() {
            // Adding zero turns -0.0 into 0.0.
            sha.update(value.map_or(f64::NAN, |value| value + 0.0).to_be_bytes());
        }
    }
    let finish = |(turns, sha): (u64, Sha256)| (turns, hex::encode(&sha.finalize()[..8]));
    rounds.into_iter().map(finish).collect()
}
