//! What a candidate's incidents in one battle cost it.

use crate::battle::{BattleResult, Incident, IncidentKind, Roster};

/// How one of the candidate's robots behaved in one battle.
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
            let incidents = happened.iter().map(|&(kind, round)| Incident {
                robot: "a.B".to_owned(),
                contestant: Some(0),
                round,
                turn: 1,
                kind,
                message: String::new(),
                evicted: false,
            });
            let conduct = Conduct::new(incidents.collect(), 4);
            assert_eq!(conduct.rounds_out, rounds_out, "{happened:?}");
        }
    }

    #[test]
    fn an_eviction_takes_the_rest_whatever_its_message_says() {
        let rounds_out = |evicted, message: &str| {
            let incident = Incident {
                robot: "a.B".to_owned(),
                contestant: Some(0),
                round: 1,
                turn: 1,
                kind: Runaway,
                message: message.to_owned(),
                evicted,
            };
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
