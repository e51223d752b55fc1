//! Outside robots in a worker's battle.
//!
//! On each step the worker wakes the jars while the parent wakes the outside robots. The worker
//! reports the jars' replies, the parent answers with the others, and both play the next turn.
//! With a [`Hold`] in the answer, the worker plays on and does not wait until that is over.

use jarena_rules::{BattleResult, Game, PackedReply, Reply};

use super::protocol::Answer;
use crate::battle::outside::Hold;
use crate::battle::{BattleError, Host, Note, Roster};

/// The parent's side.
pub struct Relay<'a> {
    host: &'a mut dyn Host,
    robots: Vec<usize>,
    /// The outside robots' replies, step after step, since a new worker needs them all again.
    log: Vec<PackedReply>,
}

impl<'a> Relay<'a> {
    pub fn new(host: &'a mut dyn Host, roster: &Roster) -> Self {
        Relay {
            host,
            robots: roster.outside_robots(),
            log: Vec::new(),
        }
    }

    /// The answer for a step that the outside robots have played.
    pub fn answer_on(&self, step: u64) -> Option<Answer> {
        let start = usize::try_from(step).ok()?.checked_mul(self.robots.len())?;
        let (replies, later) = self.log.get(start..)?.split_at_checked(self.robots.len())?;
        Some(Answer {
            replies: replies.to_vec(),
            // A new worker that is catching up asks on every step.
            hold: self.hold().filter(|_| later.is_empty()).cloned(),
        })
    }
}

impl Host for Relay<'_> {
    fn wake(
        &mut self,
        game: &Game,
        replies: &mut [Reply],
        notes: &mut Vec<Note>,
    ) -> Result<(), BattleError> {
        self.host.wake(game, replies, notes)?;
        let own = self.robots.iter().map(|&robot| replies[robot]);
        self.log.extend(own.map(PackedReply::from));
        Ok(())
    }

    fn hold(&self) -> Option<&Hold> {
        self.host.hold()
    }

    fn goes_on(&mut self, game: &Game) -> Result<bool, BattleError> {
        self.host.goes_on(game)
    }
}

/// Adds the jars' incidents to the parent's own result, which has those of the outside robots.
pub fn merge(mut own: BattleResult, workers: BattleResult) -> BattleResult {
    own.repeatable &= workers.repeatable;
    own.incidents.extend(workers.incidents);
    own.incidents.sort_by_key(|one| (one.round, one.turn));
    own
}
