//! The host that waits, on a battle's own thread, for its HTTP robots.

use std::io;
use std::sync::{MutexGuard, PoisonError};
use std::time::Instant;

use jarena_rules::{BattleResult, Game, IncidentKind, Reply};

use super::bout::{Bout, State};
use super::recordings::BoundedRecorder;
use super::view::{Event, Moment, RobotState};
use crate::battle::outside::RemotePeer;
use crate::battle::{Battle, BattleError, Host, Note, Roster, play_outside};
use crate::worker::Pool;

struct Referee<'a> {
    bout: &'a Bout,
    roster: Roster,
    /// One for each seat.
    players: Vec<Player>,
    is_repeatable: bool,
}

struct Player {
    /// Its place among the battle's robots.
    index: usize,
    pilot: RemotePeer,
    reported: Vec<IncidentKind>,
}

/// Plays and records the bout's battle. One with jars needs a pool.
pub fn play(
    bout: &Bout,
    battle: &Battle,
    pool: Option<&Pool>,
) -> Result<BattleResult, BattleError> {
    let player = |name: &&str| Player {
        index: (battle.robots())
            .position(|robot| robot.is_outside && robot.class_name == *name)
            .expect("the battle was made from the seats"),
        pilot: RemotePeer::default(),
        reported: Vec::new(),
    };
    let players = bout.lock().names().iter().map(player).collect();
    let mut referee = Referee {
        bout,
        roster: Roster::new(&battle.contestants),
        players,
        is_repeatable: true,
    };
    let mut recorder = BoundedRecorder::new(bout, battle);
    let result = match pool {
        Some(pool) => pool.run_relayed(battle, &mut referee, &mut recorder)?,
        None => play_outside(battle, &mut referee, &mut recorder)?,
    };
    recorder.finish(&result);
    Ok(result)
}

impl<'a> Referee<'a> {
    fn show(&self, game: &Game, now: Instant) {
        let mut has_news = false;
        for (seat, player) in self.bout.lock().seats.iter_mut().zip(&self.players) {
            let state = RobotState::of(game, player.index);
            let events = Event::all_of(game, player.index, &self.roster);
            has_news |= seat.witness(Moment::of(game), state, events, now);
        }
        if has_news {
            self.bout.answered.notify_waiters();
        }
    }

    /// Returns once nobody is awaited, or at the deadline. Drops those who are silent for too long.
    fn await_commands(&self, deadline: Option<Instant>) -> io::Result<MutexGuard<'a, State>> {
        let silence = self.bout.plan.silence;
        let mut state = self.bout.lock();
        loop {
            if state.is_over() {
                return Err(io::Error::other("the battle is cancelled"));
            }
            let now = Instant::now();
            let mut next_drop: Option<Instant> = None;
            for seat in state.seats.iter_mut().filter(|seat| seat.is_awaited()) {
                let limit = seat.silent_since.unwrap_or(now) + silence;
                if limit <= now {
                    let time = humantime::format_duration(silence);
                    seat.dropped = Some(format!("the robot sent no commands for {time}"));
                } else {
                    next_drop = Some(next_drop.map_or(limit, |other| other.min(limit)));
                }
            }
            let until = next_drop.map(|limit| deadline.map_or(limit, |own| own.min(limit)));
            let Some(until) = until.filter(|&until| until > now) else {
                return Ok(state);
            };
            let woken = self.bout.commanded.wait_timeout(state, until - now);
            state = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

impl Player {
    fn report_once(&mut self, kind: IncidentKind, message: impl ToString, notes: &mut Vec<Note>) {
        if !self.reported.contains(&kind) {
            self.reported.push(kind);
            notes.push(Note::Incident {
                robot: self.index,
                kind,
                message: message.to_string(),
                evicted: false,
            });
        }
    }
}

impl Host for Referee<'_> {
    fn wake(
        &mut self,
        game: &Game,
        replies: &mut [Reply],
        notes: &mut Vec<Note>,
    ) -> Result<(), BattleError> {
        let now = Instant::now();
        self.show(game, now);
        let mut state = self.await_commands(self.bout.plan.timeout.map(|time| now + time))?;
        for (seat, player) in state.seats.iter_mut().zip(&mut self.players) {
            let (orders, is_late) = seat.close_turn();
            replies[player.index] = player.pilot.reply(game, player.index, orders.as_ref());
            if is_late {
                let message = "Its commands missed the deadline. Only the first time is listed.";
                player.report_once(IncidentKind::SkippedTurn, message, notes);
            } else if let Some(why) = &seat.dropped
                && RemotePeer::is_listening(game, player.index)
            {
                let message = format_args!("It is no longer waited for: {why}.");
                player.report_once(IncidentKind::Disconnected, message, notes);
            } else {
                continue;
            }
            if std::mem::take(&mut self.is_repeatable) {
                let message = "The clock decided which of its commands counted.";
                player.report_once(IncidentKind::NotRepeatable, message, notes);
            }
        }
        Ok(())
    }
}
