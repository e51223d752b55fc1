//! The incidents of a comparison, which a score alone would hide.

use jarena_rules::{BattleResult, IncidentKind};
use serde::Serialize;

use crate::battle::Roster;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Party {
    Old,
    New,
    Opponent,
}

/// One robot's incidents of one kind. The last four fields describe the first of them.
#[derive(Clone)]
pub struct Trouble {
    pub party: Party,
    pub robot: String,
    pub kind: IncidentKind,
    pub battles: usize,
    pub message: String,
    /// The version that played.
    pub version: Party,
    pub lineup: usize,
    pub seed: i64,
}

/// Adds the incidents of a battle whose first contestant was `version`. An opponent's count only
/// if it sat out the battle, which then says little about either version.
pub(super) fn tally(
    troubles: &mut Vec<Trouble>,
    version: Party,
    lineup: usize,
    roster: &Roster,
    result: &BattleResult,
) {
    let mut counted = Vec::new();
    for incident in &result.incidents {
        let Some(member) = (roster.robots.iter()).find(|one| one.name == incident.robot) else {
            continue;
        };
        let (robot, kind) = (member.robot.id(), incident.kind);
        let party = match member.contestant {
            0 => version,
            _ if incident.ends_battle() => Party::Opponent,
            _ => continue,
        };
        let same = |one: &Trouble| (one.party, &one.robot, one.kind) == (party, &robot, kind);
        let place = troubles.iter().position(same).unwrap_or_else(|| {
            troubles.push(Trouble {
                party,
                robot,
                kind,
                battles: 0,
                message: incident.message.clone(),
                version,
                lineup,
                seed: result.seed,
            });
            troubles.len() - 1
        });
        if !counted.contains(&place) {
            counted.push(place);
            troubles[place].battles += 1;
        }
    }
}
