//! One HTTP robot's dialogue with its battle: commands and answers in turn.

use std::collections::VecDeque;
use std::mem;
use std::time::Instant;

use axum::body::Bytes;

use super::limits;
use super::problem::{Code, Result};
use super::view::{Answer, Event, Moment, RobotState};
use crate::battle::outside::CommandChanges;

/// Room for an answer with a few events.
const ANSWER_BYTES: usize = 1024;

#[derive(Default)]
pub struct Seat {
    pub name: String,
    pub token: String,
    /// Why it is no longer waited for.
    pub dropped: Option<String>,
    /// Since when the battle has wanted commands, and got none.
    pub silent_since: Option<Instant>,
    /// The turn for which the battle now wants its commands.
    awaited: Option<Moment>,
    orders: Option<CommandChanges>,
    /// The turn that its last commands named.
    commanded: Option<Moment>,
    /// The answer to those commands, or to the start. It is kept for a repeat of the request.
    answer: Option<(Moment, Bytes)>,
    latest: Option<(Moment, RobotState)>,
    /// The turn on which it died or halted. It is always shown, so that the answers do not depend
    /// on whether the next round began before the robot asked.
    last_gasp: Option<(Moment, RobotState)>,
    events: VecDeque<Event>,
    skipped_turns: u32,
    lost_events: u32,
}

impl Seat {
    pub fn new(name: String, token: String) -> Seat {
        Seat {
            name,
            token,
            ..Seat::default()
        }
    }

    /// Takes in a turn that has been played. Returns whether the robot can now be answered.
    pub fn witness(
        &mut self,
        moment: Moment,
        state: RobotState,
        events: impl Iterator<Item = Event>,
        now: Instant,
    ) -> bool {
        if self.dropped.is_some() {
            return false;
        }
        let before = self.latest.replace((moment, state));
        let could_act = before.is_some_and(|(_, before)| before.can_act);
        // As in classic, a robot that has stopped does not learn what its last bullets meet.
        let told = events.filter(|event| state.can_act || could_act || event.is_critical());
        told.for_each(|event| self.keep(event));
        if state.can_act {
            self.awaited = Some(moment);
            self.silent_since.get_or_insert(now);
        } else if could_act {
            self.last_gasp = self.latest;
        } else {
            return false;
        }
        true
    }

    fn keep(&mut self, event: Event) {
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

    /// Ends the turn's wait. Returns the robot's orders, and whether it has missed the deadline.
    pub fn close_turn(&mut self) -> (Option<CommandChanges>, bool) {
        let is_late = self.is_awaited();
        self.skipped_turns = self.skipped_turns.saturating_add(is_late.into());
        self.awaited = None;
        (self.orders.take(), is_late)
    }

    pub fn commanded(&self) -> Option<Moment> {
        self.commanded
    }

    /// Takes the commands for the turn of the last answer. Late ones are lost, and a repeat is
    /// ignored; both are answered all the same.
    pub fn command(&mut self, moment: Moment, orders: CommandChanges, is_over: bool) -> Result<()> {
        self.check_presence()?;
        if self.latest.is_none() {
            let why = "the battle has not started; GET this address to wait";
            return Err(Code::NotStarted.because(why));
        }
        if self.commanded == Some(moment) {
            return Ok(());
        }
        self.prepare_answer(is_over);
        let shown = self.answer.as_ref().map(|(shown, _)| *shown);
        if shown != Some(moment) {
            return Err(match shown.or(self.commanded) {
                Some(known) if moment < known => Code::StaleTurn
                    .because(format!("{moment} is over; the robot has reached {known}")),
                _ => Code::FutureTurn.because(format!(
                    "the robot has not reached {moment}; name the turn of its last answer"
                )),
            });
        }
        (self.commanded, self.answer) = (shown, None);
        if self.awaited == shown {
            (self.awaited, self.orders) = (None, Some(orders));
        }
        self.silent_since = self.awaited.map(|_| Instant::now());
        Ok(())
    }

    /// The answer to the commands for `moment`, or to the start, if there is one yet.
    pub fn answer(&mut self, moment: Option<Moment>, is_over: bool) -> Result<Option<Bytes>> {
        self.check_presence()?;
        if moment != self.commanded {
            return Err(Code::StaleTurn.because("the robot has sent later commands meanwhile"));
        }
        self.prepare_answer(is_over);
        Ok(self.answer.as_ref().map(|(_, json)| json.clone()))
    }

    fn check_presence(&self) -> Result<()> {
        (self.dropped.as_ref()).map_or(Ok(()), |why| Err(Code::Dropped.because(why)))
    }

    fn prepare_answer(&mut self, is_over: bool) {
        if self.answer.is_some() {
            return;
        }
        let is_news = |&(moment, state): &(Moment, RobotState)| {
            is_over || (state.can_act && Some(moment) > self.commanded)
        };
        let last_gasp = self.last_gasp.take();
        let Some((moment, state)) = last_gasp.or(self.latest.filter(is_news)) else {
            return;
        };
        let seen = (self.events).partition_point(|event| event.moment() <= moment);
        let answer = Answer {
            round: moment.round,
            turn: moment.turn,
            finished: is_over && last_gasp.is_none(),
            skipped_turns: mem::take(&mut self.skipped_turns),
            lost_events: mem::take(&mut self.lost_events),
            state,
            events: self.events.drain(..seen).collect(),
        };
        let mut json = Vec::with_capacity(ANSWER_BYTES);
        serde_json::to_writer(&mut json, &answer).expect("every key is text");
        self.answer = Some((moment, json.into()));
    }
}
