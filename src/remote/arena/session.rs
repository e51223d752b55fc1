//! One HTTP robot's exchange with its battle: it sends commands, and gets an answer to each.

use std::collections::VecDeque;
use std::mem;
use std::time::Instant;

use axum::body::Bytes;

use super::limits;
use super::problem::{Code, Result};
use crate::battle::outside::CommandChanges;
use crate::remote::view::{Answer, Event, RobotState, TurnId};

/// The initial size of an answer's buffer, which holds a few events.
const ANSWER_BYTES: usize = 1024;

#[derive(Default)]
pub struct RobotSession {
    pub name: String,
    pub token: String,
    /// Why it is no longer waited for.
    pub dropped: Option<String>,
    /// Since when the battle has wanted commands, and got none.
    pub silent_since: Option<Instant>,
    /// The turn for which the battle now wants its commands.
    awaited: Option<TurnId>,
    commands: Option<CommandChanges>,
    /// The turn that its last commands named.
    commanded: Option<TurnId>,
    /// The answer to those commands, or to the start. It is kept for a repeat of the request.
    answer: Option<(TurnId, Bytes)>,
    /// The last turn that was played, and its state then.
    latest: Option<(TurnId, RobotState)>,
    /// The turn on which it died or halted. It is always shown, so that the answers do not depend
    /// on whether the next round began before the robot asked.
    final_turn: Option<(TurnId, RobotState)>,
    events: VecDeque<Event>,
    skipped_turns: u32,
    lost_events: u32,
}

impl RobotSession {
    pub fn new(name: String, token: String) -> RobotSession {
        RobotSession {
            name,
            token,
            ..RobotSession::default()
        }
    }

    /// Notes a turn that has been played. Returns whether the robot can now be answered.
    pub fn observe_turn(
        &mut self,
        turn_id: TurnId,
        state: RobotState,
        events: impl Iterator<Item = Event>,
        now: Instant,
    ) -> bool {
        if self.dropped.is_some() {
            return false;
        }
        let before = self.latest.replace((turn_id, state));
        let could_act = before.is_some_and(|(_, before)| before.can_act);
        // As in classic, a robot that has stopped does not learn what its last bullets meet.
        let told = events.filter(|event| state.can_act || could_act || event.is_critical());
        told.for_each(|event| self.queue_event(event));
        if state.can_act {
            self.awaited = Some(turn_id);
            self.silent_since.get_or_insert(now);
        } else if could_act {
            self.final_turn = self.latest;
        } else {
            return false;
        }
        true
    }

    fn queue_event(&mut self, event: Event) {
        if self.events.len() == limits::EVENTS {
            let minor = self.events.iter().position(|old| !old.is_critical());
            self.events.remove(minor.unwrap_or(0));
            self.lost_events = self.lost_events.saturating_add(1);
        }
        self.events.push_back(event);
    }

    pub fn is_awaited(&self) -> bool {
        self.awaited.is_some() && self.dropped.is_none()
    }

    /// Ends the turn's wait. Returns the robot's commands, and whether it has missed the deadline.
    pub fn close_turn(&mut self) -> (Option<CommandChanges>, bool) {
        let is_late = self.is_awaited();
        self.skipped_turns = self.skipped_turns.saturating_add(is_late.into());
        self.awaited = None;
        (self.commands.take(), is_late)
    }

    pub fn commanded(&self) -> Option<TurnId> {
        self.commanded
    }

    /// Takes the commands for the turn of the last answer. Late ones are lost, and a repeat is
    /// ignored; both are answered all the same.
    pub fn command(
        &mut self,
        turn_id: TurnId,
        commands: CommandChanges,
        is_over: bool,
    ) -> Result<()> {
        self.check_not_dropped()?;
        if self.latest.is_none() {
            let why = "the battle has not started; GET this address to wait";
            return Err(Code::NotStarted.because(why));
        }
        if self.commanded == Some(turn_id) {
            return Ok(());
        }
        self.prepare_answer(is_over);
        let shown = self.answer.as_ref().map(|(shown, _)| *shown);
        if shown != Some(turn_id) {
            return Err(match shown.or(self.commanded) {
                Some(known) if turn_id < known => Code::StaleTurn
                    .because(format!("{turn_id} is over; the robot has reached {known}")),
                _ => Code::FutureTurn.because(format!(
                    "the robot has not reached {turn_id}; name the turn of its last answer"
                )),
            });
        }
        (self.commanded, self.answer) = (shown, None);
        if self.awaited == shown {
            (self.awaited, self.commands) = (None, Some(commands));
        }
        self.silent_since = self.awaited.map(|_| Instant::now());
        Ok(())
    }

    /// The answer to the commands for `moment`, or to the start, if there is one yet.
    pub fn answer(&mut self, turn_id: Option<TurnId>, is_over: bool) -> Result<Option<Bytes>> {
        self.check_not_dropped()?;
        if turn_id != self.commanded {
            return Err(Code::StaleTurn.because("the robot has sent later commands meanwhile"));
        }
        self.prepare_answer(is_over);
        Ok(self.answer.as_ref().map(|(_, json)| json.clone()))
    }

    fn check_not_dropped(&self) -> Result<()> {
        (self.dropped.as_ref()).map_or(Ok(()), |why| Err(Code::Dropped.because(why)))
    }

    fn prepare_answer(&mut self, is_over: bool) {
        if self.answer.is_some() {
            return;
        }
        let is_news = |&(turn_id, state): &(TurnId, RobotState)| {
            is_over || (state.can_act && Some(turn_id) > self.commanded)
        };
        let final_turn = self.final_turn.take();
        let Some((turn_id, state)) = final_turn.or(self.latest.filter(is_news)) else {
            return;
        };
        let seen = (self.events).partition_point(|event| event.turn_id() <= turn_id);
        let answer = Answer {
            round: turn_id.round,
            turn: turn_id.turn,
            finished: is_over && final_turn.is_none(),
            skipped_turns: mem::take(&mut self.skipped_turns),
            lost_events: mem::take(&mut self.lost_events),
            state,
            events: self.events.drain(..seen).collect(),
        };
        let mut json = Vec::with_capacity(ANSWER_BYTES);
        serde_json::to_writer(&mut json, &answer).expect("every key is text");
        self.answer = Some((turn_id, json.into()));
    }
}
