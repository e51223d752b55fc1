//! The kinds of contest that a jar can enter.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A kind of contest, written `1v1`, `melee`, `team` or `twin`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Division {
    #[serde(rename = "1v1")]
    Duel,
    #[serde(rename = "melee")]
    Melee,
    #[serde(rename = "team")]
    Team,
    #[serde(rename = "twin")]
    TwinDuel,
}

impl Division {
    pub const ALL: [Division; 4] = [Self::Duel, Self::Melee, Self::Team, Self::TwinDuel];

    pub(crate) fn is_for_teams(self) -> bool {
        matches!(self, Self::Team | Self::TwinDuel)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Duel => "1v1",
            Self::Melee => "melee",
            Self::Team => "team",
            Self::TwinDuel => "twin",
        }
    }
}

impl fmt::Display for Division {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no division; choose 1v1, melee, team or twin")]
pub struct UnknownDivision(String);

impl FromStr for Division {
    type Err = UnknownDivision;

    fn from_str(text: &str) -> Result<Division, UnknownDivision> {
        let named = |division: &Division| division.name().eq_ignore_ascii_case(text.trim());
        let found = Self::ALL.into_iter().find(named);
        found.ok_or_else(|| UnknownDivision(text.to_owned()))
    }
}
