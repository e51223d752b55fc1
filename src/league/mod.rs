//! A league: its entries, the battles that they play, its store and its rankings.

mod backlog;
pub mod blame;
pub mod challenge;
pub mod comparison;
pub mod conduct;
pub mod division;
pub mod entering;
mod error;
mod failing;
pub mod fixtures;
pub mod gathering;
pub mod metrics;
mod participants;
mod probation;
pub mod repeat;
pub mod running;
pub mod schedule;
pub mod sources;
mod stable;
pub mod standings;
pub mod store;
mod trial;
mod waiting;

pub use error::LeagueError;
pub use probation::{Candidate, Checked, Lapse, Probation, Repeats};
pub use trial::Trial;
pub use waiting::wait;

/// A draw of 35 rounds between contestants with these ids.
#[cfg(test)]
fn made_up_result<'a>(seed: i64, ids: impl Iterator<Item = &'a str>) -> crate::BattleResult {
    use serde_json::json;
    let row = |id| {
        json!({"name": id, "id": id, "rank": 1, "score": 9, "survival": 0, "survival_bonus": 0,
            "bullet_damage": 9, "bullet_bonus": 0, "ram_damage": 0, "ram_bonus": 0,
            "firsts": 0, "seconds": 0, "thirds": 0})
    };
    let hash = "0".repeat(16);
    let result = json!({"seed": seed, "rounds": 35, "turns": 9, "hash": hash,
        "round_hashes": vec![&hash; 35], "repeatable": true, "rules_version": 1, "java": "25",
        "incidents": [], "results": ids.map(row).collect::<Vec<_>>()});
    serde_json::from_value(result).unwrap()
}
