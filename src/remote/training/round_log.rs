//! Keeps the last round's replies, from which a recording is made only if it is asked for.

use std::cell::RefCell;
use std::{io, mem};

use jarena_rules::{BattleResult, CarryOver, Digest, Game, Recording, RecordingError, Reply};

use crate::battle::{Battle, Observer, Roster, SANDBOX_VERSION, recording_header};

pub struct PlayedRound {
    /// As if it had stopped after this round.
    battle: Battle,
    result: BattleResult,
    start: Option<CarryOver>,
    replies: Vec<Reply>,
}

impl PlayedRound {
    pub fn recording(&self) -> Result<Recording, RecordingError> {
        let header = recording_header(&self.battle, &self.result)?;
        Recording::of_last_round(header, self.start.as_ref(), &self.replies)
    }
}

pub struct RoundLog<'a> {
    battle: &'a Battle,
    /// Where each round is put when it ends.
    last: &'a RefCell<Option<PlayedRound>>,
    /// Of every round so far.
    digests: Vec<Digest>,
    start: Option<CarryOver>,
    replies: Vec<Reply>,
}

impl<'a> RoundLog<'a> {
    pub fn new(battle: &'a Battle, last: &'a RefCell<Option<PlayedRound>>) -> Self {
        RoundLog {
            battle,
            last,
            digests: Vec::new(),
            start: None,
            replies: Vec::new(),
        }
    }
}

impl Observer for RoundLog<'_> {
    fn round_started(&mut self, _game: &Game, replies: &[Reply]) -> io::Result<()> {
        self.digests.push(Digest::default());
        self.replies.clear();
        self.replies.extend(replies);
        Ok(())
    }

    fn turn_ended(&mut self, game: &Game, replies: &[Reply]) -> io::Result<()> {
        self.digests[game.round() as usize].add_turn(game);
        self.replies.extend(replies);
        Ok(())
    }

    fn round_ended(&mut self, game: &Game) -> io::Result<()> {
        let mut battle = self.battle.clone();
        battle.rules.rounds = game.round() + 1;
        let names = Roster::new(&battle.contestants).contestants;
        let mut result = BattleResult::new(game, battle.seed, &names, &self.digests, Vec::new());
        result.sandbox_version = SANDBOX_VERSION;
        let earlier = self.last.replace(Some(PlayedRound {
            battle,
            result,
            start: self.start.replace(game.carry_over()),
            replies: mem::take(&mut self.replies),
        }));
        // Its memory serves the next round.
        self.replies = earlier.map(|round| round.replies).unwrap_or_default();
        Ok(())
    }
}
