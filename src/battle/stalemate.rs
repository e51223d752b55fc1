//! Ends the one kind of round that classic's rules let go on for ever.
//!
//! A sentry gains energy from hits that do no harm, and its shots hold off the zap. In any other
//! round the robots' energy only falls.

use jarena_rules::{Game, IncidentKind, Reply, Rules};

use super::error::BattleError;
use super::host::{Host, Note};

/// Disables the sentries of an overlong round. It does so through their replies, so that the rules
/// stay classic's and a recording replays it.
pub struct StalemateGuard {
    turn: u32,
}

impl StalemateGuard {
    pub fn new(rules: &Rules) -> Self {
        StalemateGuard {
            turn: 10_000 + 100 * rules.inactivity_time,
        }
    }
}

impl Host for StalemateGuard {
    fn wake(
        &mut self,
        game: &Game,
        replies: &mut [Reply],
        notes: &mut Vec<Note>,
    ) -> Result<(), BattleError> {
        if game.turn() != self.turn || game.is_decided() {
            return Ok(());
        }
        for (index, robot) in game.robots().iter().enumerate() {
            if robot.entrant.sentry && robot.alive {
                replies[index].drained = true;
                notes.push(Note::Incident {
                    robot: index,
                    kind: IncidentKind::Stalemate,
                    message: format!("The round is undecided after {} turns.", self.turn),
                    evicted: false,
                });
            }
        }
        Ok(())
    }
}
