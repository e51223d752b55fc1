//! A running hash of a battle's states.

use std::fmt;

use super::game::Game;

/// Tells battles apart at a few nanoseconds a turn. It finds accidents and lazy lies, but is
/// not a cryptographic hash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digest(pub u64);

fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9E37_79B9_7F4A_7C15) * u128::from(b ^ 0xD1B5_4A32_D192_ED03);
    product as u64 ^ (product >> 64) as u64
}

fn pair(a: f64, b: f64) -> u64 {
    fold(a.to_bits(), b.to_bits())
}

impl Digest {
    pub fn add(&mut self, word: u64) {
        self.0 = fold(self.0, word).wrapping_add(self.0.rotate_left(23));
    }

    /// Adds what a trace shows of the turn, and the state of the game's chance.
    pub fn add_turn(&mut self, game: &Game) {
        self.add(game.random.state());
        for robot in &game.robots {
            let body = fold(
                pair(robot.position.x, robot.position.y),
                pair(robot.heading, robot.velocity),
            );
            let top = fold(
                pair(robot.gun_heading, robot.radar_heading),
                pair(robot.energy, robot.gun_heat),
            );
            self.add(fold(body, top) ^ u64::from(robot.alive));
        }
        for bullet in game.bullets.iter().filter(|bullet| bullet.is_flying()) {
            let flight = fold(
                pair(bullet.position.x, bullet.position.y),
                pair(bullet.heading, bullet.power),
            );
            self.add(flight ^ bullet.owner as u64);
        }
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}
