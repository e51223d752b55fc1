//! The observer that makes a recording.

use std::{io, mem};

use super::{Header, RecordedRobot, Recording, Remark, Round, commands, remarks};
use crate::battle::{Battle, BattleResult, Debugging, Observer, Roster};
use crate::rules::{CarryOver, Digest, Game, Reply, Rules};

/// Records the battle that it observes.
///
/// ```no_run
/// # fn record(pool: &jarena::Pool, battle: &jarena::Battle) -> Result<(), jarena::BattleError> {
/// let mut recorder = jarena::Recorder::new(battle);
/// let result = pool.run(battle, &mut recorder)?;
/// std::fs::write("battle.jrec", recorder.finish(&result).to_bytes())?;
/// # Ok(()) }
/// ```
pub struct Recorder {
    rules: Rules,
    painted: bool,
    wants_console: bool,
    robots: Vec<RecordedRobot>,
    rounds: Vec<Round>,
    /// A game of its own, since replies are written against the state before they are applied.
    game: Game,
    start: CarryOver,
    digest: Digest,
    commands: commands::Writer,
    remarks: remarks::Writer,
    /// The turn that remarks now belong to.
    coming_turn: u32,
}

impl Recorder {
    pub fn new(battle: &Battle) -> Self {
        let roster = Roster::new(&battle.contestants);
        let entrants = roster.entrants();
        let robots = roster.robots.into_iter().zip(&entrants);
        let robots = robots.map(|(member, &entrant)| RecordedRobot {
            name: member.name,
            contestant: member.contestant,
            package: hex::encode(member.robot.package.hash()),
            entrant,
        });
        let game = Game::new(battle.rules.clone(), &entrants, battle.seed);
        Recorder {
            rules: battle.rules.clone(),
            painted: battle.paint,
            wants_console: true,
            robots: robots.collect(),
            rounds: Vec::new(),
            start: game.carry_over(),
            game,
            digest: Digest::default(),
            commands: commands::Writer::new(entrants.len()),
            remarks: remarks::Writer::default(),
            coming_turn: 0,
        }
    }

    /// Leaves out what robots print.
    pub fn without_console(mut self) -> Self {
        self.wants_console = false;
        self
    }

    /// `result` is that of the battle observed.
    pub fn finish(self, result: &BattleResult) -> Recording {
        let header = Header {
            rules: self.rules,
            painted: self.painted,
            robots: self.robots,
            result: result.clone(),
        };
        Recording {
            header,
            rounds: self.rounds,
        }
    }

    fn take_in(&mut self, replies: &[Reply]) {
        self.commands.write(&self.game, replies);
        self.game.apply(replies);
        self.coming_turn += 1;
    }
}

impl Observer for Recorder {
    fn wants_console(&self) -> bool {
        self.wants_console
    }

    fn console(&mut self, robot: usize, text: &str) -> io::Result<()> {
        (self.remarks).write(self.coming_turn, robot, Remark::Console(text));
        Ok(())
    }

    fn debugging(&mut self, robot: usize, debugging: &Debugging) -> io::Result<()> {
        let remark = match debugging {
            Debugging::Painting(operations) => Remark::Painting(operations),
            Debugging::Property(key, value) => Remark::Property(key, value.as_deref()),
        };
        self.remarks.write(self.coming_turn, robot, remark);
        Ok(())
    }

    fn round_started(&mut self, game: &Game, replies: &[Reply]) -> io::Result<()> {
        self.game.start_round(game.round());
        self.take_in(replies);
        Ok(())
    }

    fn turn_ended(&mut self, game: &Game, replies: &[Reply]) -> io::Result<()> {
        self.game.play_turn();
        self.take_in(replies);
        self.digest.add_turn(game);
        if self.commands.is_too_long() {
            return Err(io::Error::other("a round is too long to record"));
        }
        Ok(())
    }

    fn round_ended(&mut self, game: &Game) -> io::Result<()> {
        let next = commands::Writer::new(self.robots.len());
        self.rounds.push(Round {
            number: game.round(),
            start: mem::replace(&mut self.start, game.carry_over()),
            turns: game.turn(),
            hash: mem::take(&mut self.digest).0,
            commands: mem::replace(&mut self.commands, next).finish(),
            remarks: mem::take(&mut self.remarks).finish(),
        });
        self.coming_turn = 0;
        Ok(())
    }
}
