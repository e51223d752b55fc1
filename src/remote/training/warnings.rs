//! Tells the user of opponents that fail, since an agent learns little from those.

use std::collections::HashSet;
use std::io;

use jarena_rules::{BattleResult, Game, Reply};

use crate::battle::{Battle, BattleError, Observer, Roster};
use crate::probation::incident_in_words;

/// Gives each warning once.
pub struct Warnings {
    warn: fn(&str),
    given: HashSet<String>,
}

impl Warnings {
    pub fn new(warn: fn(&str)) -> Self {
        Warnings {
            warn,
            given: HashSet::new(),
        }
    }

    fn give(&mut self, warning: String) {
        if !self.given.contains(&warning) {
            (self.warn)(&warning);
            self.given.insert(warning);
        }
    }

    pub fn of_incidents(&mut self, result: &BattleResult) {
        for incident in result.incidents.iter().filter(|one| !one.after_decision) {
            self.give(format!(
                "{} {}",
                incident.robot,
                incident_in_words(incident)
            ));
        }
    }

    pub fn of_failure(&mut self, battle: &Battle, error: &BattleError) {
        let ids: Vec<_> = battle.jars().map(|robot| robot.id()).collect();
        self.give(format!(
            "a battle against {} is cut short: {error}",
            ids.join(", ")
        ));
    }
}

/// Warns of a failed opponent at once, since incidents come only with the battle's result. It
/// passes the turns on to another observer.
pub struct FailureWatch<'a> {
    pub warnings: &'a mut Warnings,
    pub roster: &'a Roster,
    pub next: &'a mut dyn Observer,
}

impl FailureWatch<'_> {
    fn check(&mut self, game: &Game, replies: &[Reply]) {
        for (member, reply) in self.roster.robots.iter().zip(replies) {
            if (reply.drained || reply.penalised) && !member.robot.is_outside && !game.is_decided()
            {
                let advice = "the battle's end, or `jarena battle`, says why";
                (self.warnings).give(format!(
                    "{} has dropped out of a round; {advice}",
                    member.name
                ));
            }
        }
    }
}

impl Observer for FailureWatch<'_> {
    fn round_started(&mut self, game: &Game, replies: &[Reply]) -> io::Result<()> {
        self.check(game, replies);
        self.next.round_started(game, replies)
    }

    fn turn_ended(&mut self, game: &Game, replies: &[Reply]) -> io::Result<()> {
        self.check(game, replies);
        self.next.turn_ended(game, replies)
    }

    fn round_ended(&mut self, game: &Game) -> io::Result<()> {
        self.next.round_ended(game)
    }
}
