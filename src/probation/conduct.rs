//! What a robot's incidents in one battle cost it.

use std::collections::BTreeMap;

use jarena_rules::{BattleResult, Incident, IncidentKind};

use crate::battle::Roster;

/// Fewer rounds out of action fail no battle, unless they are all that it has.
const FEWEST_ROUNDS_OUT: u32 = 3;
/// How many characters of a robot's own message a cause quotes.
const MAX_QUOTED: usize = 300;

/// A contestant for which a battle has failed.
pub struct Failure {
    /// The place of its row among the results.
    pub contestant: usize,
    /// A sentence that starts with the name of the robot.
    pub cause: String,
    /// Whether the robot was sent off by a measure of the machine.
    pub evicted: bool,
}

/// The contestants with a robot that was sent off by a measure of the machine, or was out of
/// action in at least half of the rounds.
pub fn failures(result: &BattleResult) -> Vec<Failure> {
    let mut robots = BTreeMap::<_, Vec<_>>::new();
    for incident in &result.incidents {
        if let Some(contestant) = incident.contestant.filter(|&n| n < result.results.len()) {
            let own = robots.entry((contestant, &incident.robot)).or_default();
            own.push(incident.clone());
        }
    }
    let failure = |((contestant, _), incidents)| {
        let conduct = Conduct::new(incidents, result.rounds);
        Some(Failure {
            contestant,
            cause: conduct.failure(result.rounds)?,
            evicted: conduct.eviction().is_some(),
        })
    };
    let mut failures: Vec<_> = robots.into_iter().filter_map(failure).collect();
    failures.dedup_by_key(|failure| failure.contestant);
    failures
}

/// How one robot behaved in one battle.
pub struct Conduct {
    pub incidents: Vec<Incident>,
    /// The rounds in which it was disabled for a fault of its own, or which it sat out.
    pub rounds_out: u32,
}

impl Conduct {
    /// One for each robot of the first contestant. Only the roster can tell them from opponents
    /// of the same name, and from each other.
    pub fn of_first(roster: &Roster, result: &BattleResult) -> Vec<Conduct> {
        let own = roster.robots.iter().filter(|robot| robot.contestant == 0);
        own.map(|member| {
            let incidents = result.incidents.iter();
            let incidents = incidents.filter(|incident| incident.robot == member.name);
            Conduct::new(incidents.cloned().collect(), result.rounds)
        })
        .collect()
    }

    /// The incident with which it was sent off by a measure of the machine.
    pub fn eviction(&self) -> Option<&Incident> {
        self.incidents.iter().find(|incident| incident.evicted)
    }

    fn failure(&self, rounds: u32) -> Option<String> {
        let out = self.rounds_out;
        let (incident, what) = match self.eviction() {
            Some(incident) => (
                incident,
                format!("sent off in round {}", incident.round + 1),
            ),
            None if 2 * out >= rounds && out >= rounds.min(FEWEST_ROUNDS_OUT) => (
                self.incidents.iter().find(|one| one.costs(one.round))?,
                format!("out of action in {out} of {rounds} rounds"),
            ),
            None => return None,
        };
        let line = incident.message.lines().next().unwrap_or_default();
        let quoted: String = line.chars().take(MAX_QUOTED).collect();
        Some(format!("{} was {what}: {quoted}", incident.robot))
    }

    fn new(mut incidents: Vec<Incident>, rounds: u32) -> Conduct {
        // A forbidden call throws, and the crash that follows is no second fault.
        incidents.dedup_by(|next, last| {
            (last.kind, next.kind) == (IncidentKind::Forbidden, IncidentKind::Crash)
        });
        let is_out = |round: &u32| incidents.iter().any(|one| one.costs(*round));
        Conduct {
            rounds_out: (0..rounds).filter(is_out).count() as u32,
            incidents,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::IncidentKind::*;
    use super::*;

    fn incident_of(round: u32, kind: IncidentKind, evicted: bool, message: &str) -> Incident {
        let incident = serde_json::json!({"robot": "a.B", "contestant": 1, "round": round,
            "turn": 1, "kind": kind, "message": message, "evicted": evicted});
        serde_json::from_value(incident).unwrap()
    }

    #[test]
    fn a_round_is_lost_once_and_a_ban_takes_the_rest() {
        let cases: [(&[(IncidentKind, u32)], u32); 5] = [
            (&[(Exception, 0), (ConsoleFlood, 1), (NotRepeatable, 2)], 0),
            (&[(Crash, 1), (Runaway, 1)], 1),
            (&[(Forbidden, 2)], 2),
            (&[(TooManyCalls, 0), (StackOverflow, 2)], 2),
            (&[(Crash, 0), (OutOfMemory, 1)], 4),
        ];
        for (happened, rounds_out) in cases {
            let incidents = happened
                .iter()
                .map(|&(kind, round)| incident_of(round, kind, false, ""));
            let conduct = Conduct::new(incidents.collect(), 4);
            assert_eq!(conduct.rounds_out, rounds_out, "{happened:?}");
        }
    }

    #[test]
    fn a_battle_fails_for_an_eviction_or_half_of_the_rounds() {
        let failed = |rounds, kind, evicted, out: std::ops::Range<u32>| {
            let mut result = crate::test_support::made_up_result(1, ["a.A", "a.B"].into_iter());
            let incident = |round| incident_of(round, kind, evicted, "");
            (result.rounds, result.incidents) = (rounds, out.map(incident).collect());
            failures(&result).iter().map(|one| one.contestant).eq([1])
        };
        assert!(failed(35, Runaway, true, 34..35));
        assert!(failed(35, Crash, false, 17..35) && !failed(35, Crash, false, 18..35));
        assert!(failed(35, Forbidden, false, 3..4) && !failed(35, Forbidden, false, 34..35));
        assert!(failed(2, Crash, false, 0..2) && !failed(3, Crash, false, 1..3));
        assert!(!failed(35, Exception, false, 0..35));
    }

    #[test]
    fn an_eviction_takes_the_rest_whatever_its_message_says() {
        let rounds_out = |evicted, message: &str| {
            let incident = incident_of(1, Runaway, evicted, message);
            Conduct::new(vec![incident], 4).rounds_out
        };
        assert_eq!(rounds_out(true, "It stalled."), 3);
        // A robot names its own methods, and so has a say in how a stack trace ends.
        assert_eq!(
            rounds_out(false, "at a.B.sits out the rest of the battle."),
            1
        );
    }
}
