//! What each division asks of an entry.

use super::report::Findings;
use crate::jar::contestant::Contestant;
use crate::jar::division::Division;

const LARGEST_TEAM: usize = 5;
const TWINS: usize = 2;
/// A twin duel's team stays below this.
const TWIN_CODESIZE: u64 = 2000;

pub(super) fn check(
    division: Division,
    entrant: &Contestant,
    codesize: Option<u64>,
    findings: &mut Findings,
) {
    let (id, size) = (&entrant.id(), entrant.robots().len());
    let for_teams = division.is_for_teams();
    if for_teams != matches!(entrant, Contestant::Team(_)) {
        let message = if for_teams {
            format!("the {division} division is for teams; package a .team file with the robots")
        } else {
            format!("the {division} division is for single robots; package one on its own")
        };
        return findings.error("wrong-division", id, message);
    }
    if division == Division::Team && !(TWINS..=LARGEST_TEAM).contains(&size) {
        let message = format!(
            "the team division takes {TWINS} to {LARGEST_TEAM} robots, not {size}; change team.members"
        );
        findings.error("team-size", id, message);
    }
    if division == Division::TwinDuel {
        if size != TWINS {
            let message =
                format!("the twin duel takes two robots, not {size}; change team.members");
            findings.error("team-size", id, message);
        }
        let problem = match codesize {
            Some(..TWIN_CODESIZE) => return,
            Some(size) => format!("it is {size}; save {}", size + 1 - TWIN_CODESIZE),
            None => "the jar has none; see the no-codesize finding".to_owned(),
        };
        let message =
            format!("the twin duel needs a codesize under {TWIN_CODESIZE}, but {problem}");
        findings.error("twin-codesize", id, message);
    }
}
