//! Plays recorded commands through the rules, and checks that they give the recorded battle.

use super::RecordingError::{self, RoundDiffers};
use super::{Recording, Round, commands};
use crate::{
    BattleResult, CarryOver, ContestantName, Digest, Game, RULES_VERSION, Reply, ResultRow,
};

fn is_same(one: &CarryOver, other: &CarryOver) -> bool {
    postcard::to_stdvec(one) == postcard::to_stdvec(other)
}

impl Recording {
    /// Replays every round against its hash. A whole battle must also follow from its seed, and
    /// add up to its result.
    ///
    /// This shows that the commands give the battle, not that the robots gave the commands.
    pub fn verify(&self) -> Result<(), RecordingError> {
        let result = self.result();
        if result.rules_version != RULES_VERSION {
            return Err(RecordingError::RulesVersion(result.rules_version));
        }
        let (mut game, mut hashes) = (self.new_game(), Vec::new());
        for (place, round) in self.rounds.iter().enumerate() {
            if round.number as usize == place && !is_same(&round.start, &game.carry_over()) {
                return Err(round.differs("its start does not follow from what came before"));
            }
            game = self.replay(round, |_| {})?;
            self.read_remarks(round, |_, _, _| {})?;
            let listed = result.round_hashes.get(round.number as usize);
            if listed != Some(&Digest(round.hash).to_string()) {
                return Err(RecordingError::ResultDiffers);
            }
            hashes.push(Digest(round.hash));
        }
        let is_whole = self.rounds.len() == result.rounds as usize;
        if is_whole && !self.ends_as(&game, &hashes) {
            return Err(RecordingError::ResultDiffers);
        }
        Ok(())
    }

    fn ends_as(&self, game: &Game, rounds: &[Digest]) -> bool {
        let result = self.result();
        let name = |row: &ResultRow| ContestantName {
            name: row.name.clone(),
            id: row.id.clone(),
        };
        let names: Vec<_> = result.results.iter().map(name).collect();
        BattleResult::new(game, result.seed, &names, rounds, Vec::new()).outcome()
            == result.outcome()
    }

    /// Plays a round by itself. `show` sees its start, and the state after each turn.
    pub fn replay(
        &self,
        round: &Round,
        mut show: impl FnMut(&Game),
    ) -> Result<Game, RecordingError> {
        let streams = commands::unpack(&round.commands)?;
        let mut replies = vec![Reply::default(); self.header.robots.len()];
        let mut reader = commands::Reader::new(&streams, replies.len());
        let mut digest = Digest::default();
        let mut game = self.new_game();
        game.resume(&round.start);
        game.start_round(round.number);
        loop {
            (reader.read(&game, &mut replies)).ok_or(round.differs("its commands end early"))?;
            game.apply(&replies);
            show(&game);
            if game.turn() > 0 {
                digest.add_turn(&game);
            }
            if game.round_is_over() || game.turn() >= round.turns {
                break;
            }
            game.play_turn();
        }
        if !game.round_is_over() || game.turn() != round.turns || !reader.is_finished() {
            return Err(round.differs("it ends on another turn"));
        }
        if digest.0 != round.hash {
            return Err(round.differs("its hash is another"));
        }
        Ok(game)
    }
}

impl Round {
    pub(super) fn differs(&self, cause: &'static str) -> RecordingError {
        let round = self.number;
        RoundDiffers { round, cause }
    }
}
