//! Probation: the static checks, and then a few short battles against the demo robots.

use std::iter;
use std::path::Path;

use serde::Serialize;

use super::conduct::Conduct;
use super::division::Format;
use crate::battle::{
    Battle, BattleError, BattleResult, Incident, IncidentKind, Lineup, LineupError, Roster,
};
use crate::jar::{self, Catalog, Contestant, Division, Report};
use crate::jvm::Toolchain;
use crate::rules::Rules;
use crate::worker::Pool;

/// Enough for a first, a middle and a last round, which robots treat differently.
const ROUNDS: u32 = 3;
/// A division has one battle for each.
const SEEDS: [i64; 2] = [1, 2];

/// A jar that has passed the static checks.
pub struct Candidate {
    checks: Report,
    contestant: Contestant,
    divisions: Vec<Division>,
}

/// The verdict on a jar, and what it rests on.
pub struct Probation {
    pub checks: Report,
    /// Why it failed, a sentence for each cause. Empty if it passed.
    pub reasons: Vec<String>,
    /// The first of each kind for each robot and division. Those that failed it come first.
    pub lapses: Vec<Lapse>,
    pub trials: Vec<Trial>,
    /// Unknown if no battle was played.
    pub repeats: Option<Repeats>,
}

/// One battle, in which the candidate is the first contestant.
#[derive(Clone)]
pub struct Trial {
    pub division: Division,
    /// The names of demo robots or teams.
    pub opponents: Vec<String>,
    pub rules: Rules,
    pub seed: i64,
    pub work_limit: u64,
}

/// An incident of the candidate's own.
pub struct Lapse {
    pub incident: Incident,
    pub trial: Trial,
    /// Whether it failed the candidate.
    pub fatal: bool,
}

/// What playing a battle twice showed, from best to worst. It has no part in the verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Repeats {
    Yes,
    /// Both runs went the same way, but the robot did something that may not.
    Unsure,
    No,
}

/// A fault of jarena or its machine, which says nothing about the candidate.
#[derive(Debug, thiserror::Error)]
pub enum ProbationError {
    #[error("cannot prepare the demo robots: {0}")]
    Opponents(#[from] LineupError),
    #[error(transparent)]
    Battle(#[from] BattleError),
}

impl Candidate {
    /// Checks a jar without Java. With no division, a robot enters 1v1 and a team enters team.
    pub fn check(jar: &Path, divisions: &[Division]) -> Result<Candidate, Box<Probation>> {
        let opened = jar::open_jar(jar, &Catalog::new());
        let mut wanted = Vec::new();
        for division in divisions {
            if !wanted.contains(division) {
                wanted.push(*division);
            }
        }
        match (&opened, divisions) {
            (Ok(Contestant::Robot(_)), []) => wanted.push(Division::Duel),
            (Ok(Contestant::Team(_)), []) => wanted.push(Division::Team),
            _ => {}
        }
        let checks = jar::check(jar, &wanted);
        let reasons = checks.errors();
        match opened {
            _ if !reasons.is_empty() => Err(Box::new(Probation::unplayed(checks, reasons))),
            Err(error) => Err(Box::new(Probation::unplayed(
                checks,
                vec![error.to_string()],
            ))),
            Ok(contestant) => Ok(Candidate {
                checks,
                contestant,
                divisions: wanted,
            }),
        }
    }

    /// Checks the robot or team of this name and version, in a jar that is in memory.
    pub fn check_bytes(jar: &[u8], id: &str, division: Division) -> Result<Self, Box<Probation>> {
        let file = format!("{}.jar", id.replace(' ', "_"));
        let checks = jar::check_bytes(&file, jar, &[division]);
        let reasons = match jar::contestant_in(jar, id) {
            _ if !checks.ok => checks.errors(),
            Err(error) => vec![error.to_string()],
            Ok(contestant) => return Ok(Candidate::checked(checks, contestant, division)),
        };
        Err(Box::new(Probation::unplayed(checks, reasons)))
    }

    /// A contestant whose jar has passed these checks, for this division.
    pub(super) fn checked(checks: Report, contestant: Contestant, division: Division) -> Candidate {
        Candidate {
            checks,
            contestant,
            divisions: vec![division],
        }
    }

    /// Plays each division's battles, and the first of them twice.
    pub fn play(
        self,
        pool: &Pool,
        toolchain: &Toolchain,
        work_limit: u64,
    ) -> Result<Probation, ProbationError> {
        // With no folders, no entry can stand in for the demo robot whose name it has.
        let mut demos = Lineup::new(&[])?.with_toolchain(toolchain.clone());
        let mut probation = Probation::unplayed(self.checks, Vec::new());
        for &division in &self.divisions {
            let trials = Trial::all_of(division, work_limit);
            let mut battles = Vec::new();
            for trial in trials.iter().chain(&trials[..1]) {
                battles.push(trial.battle(&self.contestant, &mut demos)?);
            }
            let rosters: Vec<_> = (battles.iter())
                .map(|battle| Roster::new(&battle.contestants))
                .collect();
            let outcomes = pool.run_all(battles.into_iter().map(Ok));
            let results = outcomes.collect::<Result<Vec<_>, BattleError>>()?;
            let conduct: Vec<_> = iter::zip(&rosters, &results[..trials.len()])
                .map(|(roster, result)| Conduct::of_first(roster, result))
                .collect();
            for (member, robot) in self.contestant.robots().iter().enumerate() {
                let record = conduct.iter().map(|battle| &battle[member]);
                probation.judge(&robot.id(), &iter::zip(&trials, record).collect::<Vec<_>>());
            }
            probation.repeats = probation.repeats.max(Some(Repeats::of(&results)));
            probation.trials.extend(trials);
        }
        probation.lapses.sort_by_key(|lapse| !lapse.fatal);
        Ok(probation)
    }
}

impl Probation {
    fn unplayed(checks: Report, reasons: Vec<String>) -> Probation {
        Probation {
            checks,
            reasons,
            lapses: Vec::new(),
            trials: Vec::new(),
            repeats: None,
        }
    }

    pub fn passed(&self) -> bool {
        self.reasons.is_empty()
    }

    /// Takes in how one robot did in the battles of one division.
    fn judge(&mut self, id: &str, record: &[(&Trial, &Conduct)]) {
        let always_out = (record.iter()).all(|(trial, own)| own.rounds_out == trial.rules.rounds);
        let mut seen = Vec::new();
        for &(trial, conduct) in record {
            for incident in &conduct.incidents {
                if seen.contains(&incident.kind) {
                    continue;
                }
                seen.push(incident.kind);
                let fatal = incident.kind == IncidentKind::CannotStart
                    || (always_out && incident.costs(incident.round));
                let reason = fatal.then(|| reason(id, trial.division, incident));
                // A team's copies of one robot tend to fail in the same way.
                if reason
                    .as_ref()
                    .is_some_and(|new| self.reasons.contains(new))
                {
                    continue;
                }
                self.reasons.extend(reason);
                self.lapses.push(Lapse {
                    incident: incident.clone(),
                    trial: trial.clone(),
                    fatal,
                });
            }
        }
    }
}

fn reason(id: &str, division: Division, incident: &Incident) -> String {
    let cause = incident.message.lines().next().unwrap_or_default();
    let deed = match incident.kind {
        IncidentKind::CannotStart => return format!("{id} could not start: {cause}"),
        IncidentKind::Crash => "crashing",
        IncidentKind::Runaway if incident.evicted => "taking too long",
        IncidentKind::Runaway => "not ending its turn",
        IncidentKind::TooManyCalls => "making too many calls in a turn",
        IncidentKind::StackOverflow => "nesting its calls too deeply",
        IncidentKind::OutOfMemory => "running out of memory",
        _ => "misbehaving",
    };
    format!("{id} was out of action in every round of the {division} division, for {deed}: {cause}")
}

impl Trial {
    fn all_of(division: Division, work_limit: u64) -> Vec<Trial> {
        let demos: &[&str] = match division {
            Division::Duel => &["Orbiter", "Rammer"],
            Division::Melee => &["Orbiter", "Rammer", "Weaver", "Patrol", "Rookie"],
            Division::Team => &["Squad", "Duo"],
            Division::TwinDuel => &["Duo"],
        };
        let format = Format::of(division);
        let mut demos = demos.iter().cycle().map(|name| format!("demo.{name}"));
        let trial = |seed| Trial {
            division,
            opponents: demos.by_ref().take(format.contestants - 1).collect(),
            rules: Rules {
                rounds: ROUNDS,
                ..format.rules.clone()
            },
            seed,
            work_limit,
        };
        SEEDS.map(trial).into()
    }

    fn battle(&self, candidate: &Contestant, demos: &mut Lineup) -> Result<Battle, LineupError> {
        let mut contestants = demos.contestants(&self.opponents)?;
        contestants.insert(0, candidate.clone());
        let mut battle = Battle::new(contestants, self.rules.clone(), self.seed);
        battle.work_limit = self.work_limit;
        // So few battles would not repay it.
        battle.reuse_classes = false;
        Ok(battle)
    }
}

impl Repeats {
    /// The last of these results is from the first one's battle.
    fn of(results: &[BattleResult]) -> Repeats {
        let (first, again) = (&results[0], &results[results.len() - 1]);
        if first.hash != again.hash || first.results != again.results {
            Repeats::No
        } else if results.iter().all(|result| result.repeatable) {
            Repeats::Yes
        } else {
            Repeats::Unsure
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn repeating_takes_equal_runs_and_no_doubt_in_any_battle() {
        let result = |(hash, repeatable): (&str, bool)| {
            let result = json!({"seed": 1, "rounds": 1, "turns": 9, "hash": hash,
                "round_hashes": [], "repeatable": repeatable, "rules_version": 1, "java": "25",
                "incidents": [], "results": []});
            serde_json::from_value(result).unwrap()
        };
        for (runs, repeats) in [
            ([("a", true), ("b", true), ("a", true)], Repeats::Yes),
            ([("a", true), ("b", false), ("a", true)], Repeats::Unsure),
            ([("a", true), ("a", true), ("b", true)], Repeats::No),
        ] {
            assert_eq!(Repeats::of(&runs.map(result)), repeats);
        }
    }
}
