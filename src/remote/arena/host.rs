//! The host that waits, on a battle's own thread, for its HTTP robots.

use std::io;
use std::sync::{MutexGuard, PoisonError};
use std::time::Instant;

use jarena_rules::{BattleResult, Game, IncidentKind, Reply};

use super::hosted_battle::{BattleState, HostedBattle};
use super::recordings::BoundedRecorder;
use crate::battle::outside::RemotePeer;
use crate::battle::{Battle, BattleError, Host, Note, Roster, play_outside};
use crate::remote::view::{Event, RobotState, TurnId};
use crate::worker::Pool;

struct HttpHost<'a> {
    hosted: &'a HostedBattle,
    roster: Roster,
    /// In the order of the sessions.
    http_robots: Vec<HttpRobot>,
    is_repeatable: bool,
}

struct HttpRobot {
    /// Its index among the battle's robots.
    index: usize,
    peer: RemotePeer,
    reported: Vec<IncidentKind>,
}

/// Plays and records a hosted battle. One with jars needs a pool.
pub fn play(
    hosted: &HostedBattle,
    battle: &Battle,
    pool: Option<&Pool>,
) -> Result<BattleResult, BattleError> {
    let http_robot = |name: &&str| HttpRobot {
        index: (battle.robots())
            .position(|robot| robot.is_outside && robot.class_name == *name)
            .expect("the battle was made from the sessions"),
        peer: RemotePeer::default(),
        reported: Vec::new(),
    };
    let http_robots = hosted.lock().names().iter().map(http_robot).collect();
    let mut host = HttpHost {
        hosted,
        roster: Roster::new(&battle.contestants),
        http_robots,
        is_repeatable: true,
    };
    let mut recorder = BoundedRecorder::new(hosted, battle);
    let result = match pool {
        Some(pool) => pool.run_relayed(battle, &mut host, &mut recorder)?,
        None => play_outside(battle, &mut host, &mut recorder)?,
    };
    recorder.finish(&result);
    Ok(result)
}

impl<'a> HttpHost<'a> {
    /// Passes the last turn to each session, and wakes the requests that can now be answered.
    fn publish_turn(&self, game: &Game, now: Instant) {
        let mut has_news = false;
        let mut battle = self.hosted.lock();
        for (session, robot) in battle.sessions.iter_mut().zip(&self.http_robots) {
            let state = RobotState::of(game, robot.index);
            let events = Event::all_of(game, robot.index, &self.roster);
            has_news |= session.observe_turn(TurnId::of(game), state, events, now);
        }
        drop(battle);
        if has_news {
            self.hosted.answered.notify_waiters();
        }
    }

    /// Returns once nobody is awaited, or at the deadline. Drops those who are silent for too long.
    fn await_commands(&self, deadline: Option<Instant>) -> io::Result<MutexGuard<'a, BattleState>> {
        let silence = self.hosted.config.silence;
        let mut state = self.hosted.lock();
        loop {
            if state.is_over() {
                return Err(io::Error::other("the battle is cancelled"));
            }
            let now = Instant::now();
            let mut next_drop: Option<Instant> = None;
            for session in state.sessions.iter_mut().filter(|one| one.is_awaited()) {
                let limit = session.silent_since.unwrap_or(now) + silence;
                if limit <= now {
                    let time = humantime::format_duration(silence);
                    session.dropped = Some(format!("the robot sent no commands for {time}"));
                } else {
                    next_drop = Some(next_drop.map_or(limit, |other| other.min(limit)));
                }
            }
            let until = next_drop.map(|limit| deadline.map_or(limit, |own| own.min(limit)));
            let Some(until) = until.filter(|&until| until > now) else {
                return Ok(state);
            };
            let woken = self.hosted.commanded.wait_timeout(state, until - now);
            state = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

impl HttpRobot {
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

impl Host for HttpHost<'_> {
    fn wake(
        &mut self,
        game: &Game,
        replies: &mut [Reply],
        notes: &mut Vec<Note>,
    ) -> Result<(), BattleError> {
        let now = Instant::now();
        self.publish_turn(game, now);
        let mut state = self.await_commands(self.hosted.config.timeout.map(|time| now + time))?;
        for (session, robot) in state.sessions.iter_mut().zip(&mut self.http_robots) {
            let (commands, is_late) = session.close_turn();
            replies[robot.index] = robot.peer.reply(game, robot.index, commands.as_ref());
            if is_late {
                let message = "Its commands missed the deadline. Only the first time is listed.";
                robot.report_once(IncidentKind::SkippedTurn, message, notes);
            } else if let Some(why) = &session.dropped
                && RemotePeer::is_listening(game, robot.index)
            {
                let message = format_args!("It is no longer waited for: {why}.");
                robot.report_once(IncidentKind::Disconnected, message, notes);
            } else {
                continue;
            }
            if std::mem::take(&mut self.is_repeatable) {
                let message = "The clock decided which of its commands counted.";
                robot.report_once(IncidentKind::NotRepeatable, message, notes);
            }
        }
        Ok(())
    }
}
