//! The battles of each division, as the rumble plays them.

use jarena_rules::Rules;

use crate::jar::Division;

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
        let rules = Rules::default()
            .with_field(width, height)
            .with_rounds(rounds);
        Format { contestants, rules }
    }
}
