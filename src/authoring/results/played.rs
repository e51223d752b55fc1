//! What is kept of a battle: one line of a results file.

use jarena_rules::{BattleResult, IncidentKind, ResultRow, Statistics};
use serde::{Deserialize, Serialize};

use super::series::Series;

/// A stack trace is cut off after this many characters.
const MAX_MESSAGE_LENGTH: usize = 4000;

/// The first release wrote only the fields that are neither optional nor may be empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Played {
    /// Its series' [`files_key`](Series::files_key).
    pub series: String,
    /// Its series' [`key`](Series::key).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    pub rules_version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sandbox_version: Option<u32>,
    pub season: u32,
    pub seed: i64,
    pub repeatable: bool,
    pub challenger: Points,
    pub opponents: Vec<Points>,
    /// The challenger's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub statistics: Option<Statistics>,
    /// Robots' names, once for each kind of incident.
    pub incidents: Vec<(String, IncidentKind)>,
    /// One for each of the incidents.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub details: Vec<Details>,
    /// The limits on time and memory, if a robot was sent off by them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limits: Option<String>,
    /// The hashes of the data that robots had saved before and after it, if they had any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data_before: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data_after: Option<String>,
    /// The bytes that the challenger had saved after it, if it had any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub saved_bytes: Option<u64>,
}

/// The columns of a result that some style scores.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Points {
    pub id: String,
    pub score: i64,
    pub survival: i64,
    pub bullet_damage: i64,
    pub firsts: u32,
}

/// About a robot's incidents of one kind.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Details {
    /// That of the first.
    pub message: String,
    /// Whether the robot sat out the rest of the battle.
    pub ends_battle: bool,
}

impl Points {
    fn of(row: &ResultRow) -> Points {
        Points {
            id: row.id.clone(),
            score: row.score,
            survival: row.survival,
            bullet_damage: row.bullet_damage,
            firsts: row.firsts,
        }
    }
}

impl Played {
    /// The result must be that of `series.battle(season)`. The caller adds the data and the limits.
    pub(super) fn new(series: &Series, season: u32, result: &BattleResult) -> Played {
        let (mut incidents, mut details) = (Vec::new(), Vec::<Details>::new());
        for incident in &result.incidents {
            let pair = (incident.robot.clone(), incident.kind);
            let known = incidents.iter().position(|other| *other == pair);
            let place = known.unwrap_or_else(|| {
                incidents.push(pair);
                details.push(Details {
                    message: incident.message.chars().take(MAX_MESSAGE_LENGTH).collect(),
                    ends_battle: false,
                });
                details.len() - 1
            });
            details[place].ends_battle |= incident.ends_battle();
        }
        Played {
            series: series.files_key().to_owned(),
            key: Some(series.key().to_owned()),
            rules_version: result.rules_version,
            sandbox_version: Some(result.sandbox_version),
            season,
            seed: result.seed,
            repeatable: result.repeatable,
            challenger: Points::of(&result.results[0]),
            opponents: result.results[1..].iter().map(Points::of).collect(),
            statistics: result.results[0].statistics,
            incidents,
            details,
            ..Played::default()
        }
    }
}
