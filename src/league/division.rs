//! The battles of each division, as the rumble plays them.

use crate::jar::Division;
use crate::rules::Rules;

/// How a division's battles are set up.
#[derive(Clone, Debug, PartialEq)]
pub struct Format {
    /// How many robots or teams meet in one battle.
    pub contestants: usize,
    pub rules: Rules,
}

impl Format {
    pub fn of(division: Division) -> Format {
        let (contestants, rounds, (width, height)) = match division {
            Division::Duel => (2, 35, (800, 600)),
            Division::Melee => (10, 35, (1000, 1000)),
            Division::Team => (2, 10, (1200, 1200)),
            Division::TwinDuel => (2, 75, (800, 800)),
        };
        let rules = Rules {
            width,
            height,
            rounds,
            ..Rules::default()
        };
        Format { contestants, rules }
    }
}
