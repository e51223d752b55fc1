//! What a battle is to be.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use super::error::BattleError;
use crate::jar::Contestant;
use crate::rules::Rules;

const MAX_ROBOTS: usize = 256;

/// Everything that decides how a battle goes.
#[derive(Clone)]
#[non_exhaustive]
pub struct Battle {
    /// The robots and teams, in entry order.
    pub contestants: Vec<Contestant>,
    pub rules: Rules,
    pub seed: i64,
    /// Where robots keep their files between battles. Without it, what they write is dropped.
    pub data: Option<PathBuf>,
}

/// A new seed, small enough for JavaScript to read.
pub fn random_seed() -> i64 {
    (RandomState::new().hash_one(std::process::id()) >> 11) as i64
}

impl Battle {
    pub fn new(contestants: Vec<Contestant>, rules: Rules, seed: i64) -> Self {
        Battle {
            contestants,
            rules,
            seed,
            data: None,
        }
    }

    /// Checks that the battle can be played.
    pub fn validate(&self) -> Result<(), BattleError> {
        self.rules.validate()?;
        let count = self
            .contestants
            .iter()
            .map(|contestant| contestant.robots().len())
            .sum();
        if (1..=MAX_ROBOTS).contains(&count) {
            Ok(())
        } else {
            Err(BattleError::RobotCount {
                count,
                limit: MAX_ROBOTS,
            })
        }
    }
}
