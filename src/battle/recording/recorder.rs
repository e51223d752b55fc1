//! The observer that makes a recording.

use std::{io, mem};

use super::file::MAX_UNPACKED;
use super::{Header, RecordedRobot, Recording, RecordingError, Remark, Round, commands, remarks};
use crate::battle::{Battle, BattleResult, Debugging, Observer};
use crate::rules::{CarryOver, Digest, Game, Reply, Rules};

/// Records the battle that it observes.
///
/// ```no_run
/// # fn record(pool: &jarena::Pool, battle: &jarena::Battle) -> Result<(), Box<dyn std::error::Error>> {
/// let mut recorder = jarena::Recorder::new(battle);
/// let result = pool.run(battle, &mut recorder)?;
/// std::fs::write("battle.jrec", recorder.finish(&result)?.to_bytes())?;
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
    /// The most bytes that a round's commands may take.
    limit: usize,
    /// The round that took more. The battle goes on, but nothing more is recorded.
    overlong_round: Option<u32>,
}

impl Recorder {
    pub fn new(battle: &Battle) -> Self {
        let robots = RecordedRobot::all_of(battle);
        Recorder::of(battle.rules.clone(), robots, battle.seed, battle.paint)
    }

    fn of(rules: Rules, robots: Vec<RecordedRobot>, seed: i64, painted: bool) -> Self {
        let entrants: Vec<_> = robots.iter().map(|robot| robot.entrant).collect();
        let game = Game::new(rules.clone(), &entrants, seed);
        Recorder {
            rules,
            painted,
            wants_console: true,
            robots,
            rounds: Vec::new(),
            start: game.carry_over(),
            game,
            digest: Digest::default(),
            commands: commands::Writer::new(entrants.len()),
            remarks: remarks::Writer::default(),
            coming_turn: 0,
            limit: MAX_UNPACKED,
            overlong_round: None,
        }
    }

    /// Leaves out what robots print.
    pub fn without_console(mut self) -> Self {
        self.wants_console = false;
        self
    }

    /// `result` is that of the battle observed. Fails if a recording cannot hold the battle.
    pub fn finish(self, result: &BattleResult) -> Result<Recording, RecordingError> {
        if let Some(round) = self.overlong_round {
            return Err(RecordingError::TooLongToRecord { round });
        }
        let header = Header {
            rules: self.rules,
            painted: self.painted,
            robots: self.robots,
            result: result.clone(),
        };
        if header.is_too_large() {
            return Err(RecordingError::ResultTooLarge);
        }
        Ok(Recording {
            header,
            rounds: self.rounds,
        })
    }

    /// The bytes of memory that the rounds take so far.
    pub(crate) fn size(&self) -> usize {
        let finished: usize = self.rounds.iter().map(Round::size).sum();
        finished + self.commands.size() + self.remarks.size()
    }

    fn has_stopped(&self) -> bool {
        self.overlong_round.is_some()
    }

    fn remark(&mut self, robot: usize, remark: Remark) {
        if !self.has_stopped() {
            self.remarks.write(self.coming_turn, robot, remark);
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
        self.remark(robot, Remark::Console(text));
        Ok(())
    }

    fn debugging(&mut self, robot: usize, debugging: &Debugging) -> io::Result<()> {
        let remark = match debugging {
            Debugging::Painting(operations) => Remark::Painting(operations),
            Debugging::Property(key, value) => Remark::Property(key, value.as_deref()),
        };
        self.remark(robot, remark);
        Ok(())
    }

    fn round_started(&mut self, game: &Game, replies: &[Reply]) -> io::Result<()> {
        if self.has_stopped() {
            return Ok(());
        }
        self.game.start_round(game.round());
        self.take_in(replies);
        Ok(())
    }

    fn turn_ended(&mut self, game: &Game, replies: &[Reply]) -> io::Result<()> {
        if self.has_stopped() {
            return Ok(());
        }
        self.game.play_turn();
        self.take_in(replies);
        self.digest.add_turn(game);
        if self.commands.size() > self.limit {
            self.overlong_round = Some(game.round());
        }
        Ok(())
    }

    fn round_ended(&mut self, game: &Game) -> io::Result<()> {
        if self.has_stopped() {
            return Ok(());
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overlong_round_stops_the_recording_but_not_the_battle() {
        let sample = include_bytes!("../../../tests/recording/version-1.jrec");
        let sample = Recording::from_bytes(sample).unwrap();
        let (mut game, header) = (sample.new_game(), sample.header);
        let replies = vec![Reply::default(); header.robots.len()];
        let mut recorder = Recorder::of(header.rules, header.robots, header.result.seed, false);
        recorder.limit = 10;
        game.start_round(0);
        recorder.round_started(&game, &replies).unwrap();
        for _ in 0..50 {
            game.play_turn();
            recorder.turn_ended(&game, &replies).unwrap();
        }
        assert!(recorder.commands.size() < 20);
        recorder.round_ended(&game).unwrap();
        let refusal = recorder.finish(&header.result).err();
        assert_eq!(refusal, Some(RecordingError::TooLongToRecord { round: 0 }));
    }
}
