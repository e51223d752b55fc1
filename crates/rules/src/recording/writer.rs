//! Makes a recording, turn by turn.

use std::mem;

use super::file::MAX_UNPACKED;
use super::{Header, RecordedRobot, Recording, RecordingError, Remark, Round, commands, remarks};
use crate::{BattleResult, CarryOver, ContestantName, Digest, Game, Reply, ValidRules};

/// Makes a recording from the turns of a battle, as they are played.
pub struct RecordingWriter {
    rules: ValidRules,
    seed: i64,
    painted: bool,
    robots: Vec<RecordedRobot>,
    rounds: Vec<Round>,
    /// A game of its own, since replies are written against the state before they are applied.
    game: Game,
    present: OpenRound,
    /// The turn that remarks now belong to.
    coming_turn: u32,
    /// The most bytes that a round's commands may take.
    limit: usize,
    /// The round that took more. The battle goes on, but nothing more is recorded.
    overlong_round: Option<u32>,
}

/// The round that is being played.
#[derive(Clone)]
struct OpenRound {
    number: u32,
    start: CarryOver,
    turns: u32,
    digest: Digest,
    commands: commands::Writer,
    remarks: remarks::Writer,
}

impl OpenRound {
    /// `game` is between rounds.
    fn new(number: u32, game: &Game) -> Self {
        OpenRound {
            number,
            start: game.carry_over(),
            turns: 0,
            digest: Digest::default(),
            commands: commands::Writer::new(game.robots().len()),
            remarks: remarks::Writer::default(),
        }
    }

    fn pack(self) -> Round {
        Round {
            number: self.number,
            start: self.start,
            turns: self.turns,
            hash: self.digest.0,
            commands: self.commands.pack(),
            remarks: self.remarks.pack(),
        }
    }
}

impl RecordingWriter {
    pub fn new(rules: ValidRules, robots: Vec<RecordedRobot>, seed: i64, painted: bool) -> Self {
        let entrants: Vec<_> = robots.iter().map(|robot| robot.entrant).collect();
        let game = Game::new(rules.clone(), &entrants, seed);
        RecordingWriter {
            rules,
            seed,
            painted,
            robots,
            rounds: Vec::new(),
            present: OpenRound::new(0, &game),
            game,
            coming_turn: 0,
            limit: MAX_UNPACKED,
            overlong_round: None,
        }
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

    /// How many rounds have ended.
    pub fn rounds_ended(&self) -> usize {
        self.rounds.len()
    }

    /// What has been played so far, as the [part](Recording::with_part) from this round on. The
    /// function that it gives does the slow packing, so that the battle need not wait for that.
    pub fn part_from(
        &self,
        round: usize,
        names: &[ContestantName],
    ) -> impl FnOnce() -> Recording + use<> {
        let mut result = BattleResult::new(&self.game, self.seed, names, &[], Vec::new());
        (result.rounds, result.hash) = (self.rules.rounds, String::new());
        let header = Header {
            rules: self.rules.clone(),
            painted: self.painted,
            robots: self.robots.clone(),
            result,
        };
        let mut rounds: Vec<_> = self.rounds.iter().skip(round).cloned().collect();
        let has_turns = self.present.turns > 0 && !self.has_stopped();
        let present = has_turns.then(|| self.present.clone());
        move || {
            rounds.extend(present.map(OpenRound::pack));
            Recording { header, rounds }
        }
    }

    /// The bytes of memory that the rounds take so far.
    pub fn size(&self) -> usize {
        let finished: usize = self.rounds.iter().map(Round::size).sum();
        finished + self.present.commands.size() + self.present.remarks.size()
    }

    fn has_stopped(&self) -> bool {
        self.overlong_round.is_some()
    }

    /// Adds what a robot has printed or painted on the coming turn.
    pub fn remark(&mut self, robot: usize, remark: Remark) {
        if !self.has_stopped() {
            self.present.remarks.write(self.coming_turn, robot, remark);
        }
    }

    fn take_in(&mut self, replies: &[Reply]) {
        self.present.commands.write(&self.game, replies);
        self.game.apply(replies);
        self.coming_turn += 1;
    }

    /// Each of these three takes the game once it has applied the replies.
    pub fn round_started(&mut self, game: &Game, replies: &[Reply]) {
        if self.has_stopped() {
            return;
        }
        self.game.start_round(game.round());
        self.take_in(replies);
    }

    pub fn turn_ended(&mut self, game: &Game, replies: &[Reply]) {
        if self.has_stopped() {
            return;
        }
        self.game.play_turn();
        self.take_in(replies);
        self.present.turns = game.turn();
        self.present.digest.add_turn(game);
        if self.present.commands.size() > self.limit {
            self.overlong_round = Some(game.round());
        }
    }

    pub fn round_ended(&mut self, game: &Game) {
        if self.has_stopped() {
            return;
        }
        let next = OpenRound::new(game.round() + 1, game);
        (self.rounds).push(mem::replace(&mut self.present, next).pack());
        self.coming_turn = 0;
    }
}

impl Recording {
    /// The last round of the header's battle, from every robot's reply on each of its steps. Only a
    /// battle's first round needs no `start`.
    pub fn of_last_round(
        header: Header,
        start: Option<&CarryOver>,
        replies: &[Reply],
    ) -> Result<Recording, RecordingError> {
        let (number, robots) = (header.rules.rounds - 1, header.robots.len());
        let result = header.result;
        let mut writer =
            RecordingWriter::new(header.rules, header.robots, result.seed, header.painted);
        if let Some(start) = start {
            writer.game.resume(start);
        }
        writer.present = OpenRound::new(number, &writer.game);
        let mut game = writer.game.clone();
        for (turn, replies) in replies.chunks(robots).enumerate() {
            if turn == 0 {
                game.start_round(number);
                game.apply(replies);
                writer.round_started(&game, replies);
            } else {
                game.play_turn();
                game.apply(replies);
                writer.turn_ended(&game, replies);
            }
        }
        writer.round_ended(&game);
        writer.finish(&result)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_add_up_to_the_rounds_so_far() {
        let sample = Recording::from_bytes(include_bytes!("version-2.jrec")).unwrap();
        let (mut game, header) = (sample.new_game(), sample.header);
        let names = header.robots.iter().map(|robot| ContestantName {
            name: robot.name.clone(),
            id: robot.name.clone(),
        });
        let (names, replies) = (Vec::from_iter(names), [Reply::default(); 2]);
        let mut writer =
            RecordingWriter::new(header.rules, header.robots, header.result.seed, false);
        let (mut seen, mut ended) = (None, 0);
        for round in 0..2 {
            game.start_round(round);
            game.apply(&replies);
            writer.round_started(&game, &replies);
            while !game.round_is_over() {
                game.play_turn();
                game.apply(&replies);
                writer.turn_ended(&game, &replies);
                if game.turn() % 500 == 1 {
                    let part = writer.part_from(ended, &names)().to_bytes();
                    let so_far = Recording::with_part(seen, &part).unwrap();
                    let last = &so_far.rounds[round as usize];
                    let replayed = so_far.replay_so_far(last, |_| {}).unwrap();
                    assert_eq!(replayed.snapshot(), game.snapshot());
                    assert!(so_far.replay(last, |_| {}).is_err() && !so_far.is_finished());
                    (seen, ended) = (Some(so_far), writer.rounds_ended());
                }
            }
            writer.round_ended(&game);
        }
        let second = writer.part_from(1, &names)().to_bytes();
        assert!(Recording::with_part(None, &second).is_err());
    }

    #[test]
    fn an_overlong_round_stops_the_recording_but_not_the_battle() {
        let sample = include_bytes!("version-2.jrec");
        let sample = Recording::from_bytes(sample).unwrap();
        let (mut game, header) = (sample.new_game(), sample.header);
        let replies = vec![Reply::default(); header.robots.len()];
        let mut recorder =
            RecordingWriter::new(header.rules, header.robots, header.result.seed, false);
        recorder.limit = 10;
        game.start_round(0);
        recorder.round_started(&game, &replies);
        for _ in 0..50 {
            game.play_turn();
            recorder.turn_ended(&game, &replies);
        }
        assert!(recorder.present.commands.size() < 20);
        recorder.round_ended(&game);
        let refusal = recorder.finish(&header.result).err();
        assert_eq!(refusal, Some(RecordingError::TooLongToRecord { round: 0 }));
    }
}
