//! The loop over a battle's rounds and turns.

use std::io;

use jarena_rules::{BattleResult, Digest, Game, Incident, Reply};

use super::error::BattleError;
use super::host::{Debugging, Host, Note};
use super::roster::Roster;
use super::specification::Battle;

/// The version of what robots find in the JVM. It is raised when that can change how some robot
/// plays. The game itself has the [rules' version](jarena_rules::RULES_VERSION).
pub const SANDBOX_VERSION: u32 = 2;

/// Follows a battle as it is played. An error ends the battle.
pub trait Observer {
    /// Whether the calls that take a [`Game`] are wanted. They cost a replay of every turn.
    fn wants_turns(&self) -> bool {
        true
    }

    /// Whether each turn is wanted as soon as it is played. Otherwise turns come some hundred at a
    /// time, which is quicker.
    fn is_live(&self) -> bool {
        false
    }

    /// Called after each round, whether or not turns are wanted.
    fn progress(&mut self, _rounds_played: u32) -> io::Result<()> {
        Ok(())
    }

    /// Whether robots' console text is wanted. If not, it is never collected.
    fn wants_console(&self) -> bool {
        false
    }

    /// Called with what a robot printed, before the turn is reported.
    fn console(&mut self, _robot: usize, _text: &str) -> io::Result<()> {
        Ok(())
    }

    /// Called with what a robot painted or set as a debug property, before the turn is reported.
    fn debugging(&mut self, _robot: usize, _debugging: &Debugging) -> io::Result<()> {
        Ok(())
    }

    /// Called once the robots of a round have started, before its first turn.
    fn round_started(&mut self, _game: &Game, _replies: &[Reply]) -> io::Result<()> {
        Ok(())
    }

    /// Called after each turn, once the robots' replies to it are applied.
    fn turn_ended(&mut self, _game: &Game, _replies: &[Reply]) -> io::Result<()> {
        Ok(())
    }

    fn round_ended(&mut self, _game: &Game) -> io::Result<()> {
        Ok(())
    }
}

impl Observer for () {
    fn wants_turns(&self) -> bool {
        false
    }
}

struct Play<'a> {
    roster: &'a Roster,
    host: &'a mut dyn Host,
    observer: &'a mut dyn Observer,
    game: Game,
    replies: Vec<Reply>,
    notes: Vec<Note>,
    incidents: Vec<Incident>,
}

/// Plays a battle whose robots run on the Java version `java`.
pub fn play(
    battle: &Battle,
    roster: &Roster,
    java: &str,
    host: &mut dyn Host,
    observer: &mut dyn Observer,
) -> Result<BattleResult, BattleError> {
    let mut play = Play {
        roster,
        host,
        observer,
        game: Game::new(battle.valid_rules()?, &roster.entrants(), battle.seed),
        replies: vec![Reply::default(); roster.robots.len()],
        notes: Vec::new(),
        incidents: Vec::new(),
    };
    let mut rounds = Vec::new();
    for round in 0..battle.rounds_to_play() {
        rounds.push(play.round(round)?);
        if !play.host.goes_on(&play.game)? {
            break;
        }
    }
    let names = &roster.contestants;
    let mut result = BattleResult::new(&play.game, battle.seed, names, &rounds, play.incidents);
    result.painted = battle.paint;
    result.sandbox_version = SANDBOX_VERSION;
    result.java = java.to_owned();
    Ok(result)
}

impl Play<'_> {
    fn round(&mut self, round: u32) -> Result<Digest, BattleError> {
        let mut digest = Digest::default();
        self.game.start_round(round);
        self.wake_robots()?;
        self.observer.round_started(&self.game, &self.replies)?;
        while !self.game.round_is_over() {
            self.game.play_turn();
            self.wake_robots()?;
            digest.add_turn(&self.game);
            self.observer.turn_ended(&self.game, &self.replies)?;
        }
        self.observer.round_ended(&self.game)?;
        self.observer.progress(round + 1)?;
        Ok(digest)
    }

    fn wake_robots(&mut self) -> Result<(), BattleError> {
        self.host
            .wake(&self.game, &mut self.replies, &mut self.notes)?;
        self.game.apply(&self.replies);
        for note in self.notes.drain(..) {
            match note {
                Note::Console { robot, text } => self.observer.console(robot, &text)?,
                Note::Debugging { robot, debugging } => {
                    self.observer.debugging(robot, &debugging)?
                }
                Note::Incident {
                    robot,
                    kind,
                    message,
                    evicted,
                } => {
                    let member = &self.roster.robots[robot];
                    let mut incident =
                        Incident::new(&self.game, &member.name, member.contestant, kind, message);
                    incident.evicted = evicted;
                    self.incidents.push(incident);
                }
            }
        }
        Ok(())
    }
}
