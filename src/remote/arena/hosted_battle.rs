//! One battle on the server, from its creation to its end.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use jarena_rules::BattleResult;
use tokio::sync::{Notify, watch};

use super::config::BattleConfig;
use super::limits;
use super::problem::{Code, Problem, Result};
use super::recordings::RecordingState;
use super::session::RobotSession;
use crate::battle::Battle;
use crate::web::random_hex;

/// What a battle's thread and its requests share.
pub struct HostedBattle {
    pub id: String,
    pub secret: String,
    pub config: BattleConfig,
    state: Mutex<BattleState>,
    /// Wakes the battle's thread, when there may be nobody left to wait for.
    pub commanded: Condvar,
    /// Wakes the robots' requests.
    pub answered: Notify,
    /// Wakes those who wait for another phase.
    pub phase_changed: Notify,
    /// Each request that waits for the end holds a receiver.
    spectators: watch::Sender<()>,
}

/// The part of a hosted battle that changes.
pub struct BattleState {
    pub phase: Phase,
    /// When the phase began.
    pub since: Instant,
    /// The HTTP robots, as they entered. The list is fixed once the battle starts.
    pub sessions: Vec<RobotSession>,
    pub recording: RecordingState,
    /// When the battle was first found without robots and spectators.
    abandoned_since: Option<Instant>,
}

pub enum Phase {
    Entering,
    /// It waits for a worker.
    Queued,
    Running,
    Finished(Box<BattleResult>),
    /// It was cancelled, or failed.
    Stopped(Problem),
}

/// Compares in constant time, so that the time does not tell where the two differ.
fn is_same_secret(known: &str, given: &str) -> bool {
    let pairs = known.bytes().zip(given.bytes());
    known.len() == given.len() && pairs.fold(0, |sum, (a, b)| sum | (a ^ b)) == 0
}

impl BattleState {
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Finished(_) | Phase::Stopped(_))
    }

    pub fn check_not_stopped(&self) -> Result<()> {
        match &self.phase {
            Phase::Stopped(problem) => Err(problem.clone()),
            _ => Ok(()),
        }
    }

    fn check_entering(&self) -> Result<()> {
        self.check_not_stopped()?;
        match self.phase {
            Phase::Entering => Ok(()),
            _ => Err(Code::AlreadyStarted.because("the battle has been started already")),
        }
    }

    pub fn session(&mut self, token: &str) -> Result<&mut RobotSession> {
        let why =
            "no robot in this battle has that token; send it as `Authorization: Bearer TOKEN`";
        let mut sessions = self.sessions.iter_mut();
        (sessions.find(|session| is_same_secret(&session.token, token)))
            .ok_or_else(|| Code::UnknownRobot.because(why))
    }

    pub fn names(&self) -> Vec<&str> {
        self.sessions
            .iter()
            .map(|session| session.name.as_str())
            .collect()
    }
}

impl HostedBattle {
    pub fn new(config: BattleConfig) -> HostedBattle {
        HostedBattle {
            id: random_hex::<12>(),
            secret: random_hex::<16>(),
            config,
            state: Mutex::new(BattleState {
                phase: Phase::Entering,
                since: Instant::now(),
                sessions: Vec::new(),
                recording: RecordingState::Growing(0),
                abandoned_since: None,
            }),
            commanded: Condvar::new(),
            answered: Notify::new(),
            phase_changed: Notify::new(),
            spectators: watch::Sender::new(()),
        }
    }

    pub fn lock(&self) -> MutexGuard<'_, BattleState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn check_creator(&self, secret: &str) -> Result<()> {
        let why = "this needs the battle's secret; send it as `Authorization: Bearer SECRET`";
        match is_same_secret(&self.secret, secret) {
            true => Ok(()),
            false => Err(Code::WrongSecret.because(why)),
        }
    }

    /// Enters an HTTP robot. Returns its token, and the battle if this entry starts it.
    pub fn enter(&self, name: &str) -> Result<(String, Option<Battle>)> {
        self.config.check_entry(name)?;
        let mut state = self.lock();
        state.check_entering()?;
        if state.names().contains(&name) {
            return Err(Code::NameTaken.because(format!("{name:?} has entered already")));
        }
        if state.sessions.len() == limits::HTTP_ROBOTS {
            let why = format!("a battle takes {} HTTP robots", limits::HTTP_ROBOTS);
            return Err(Code::BattleFull.because(why));
        }
        let token = random_hex::<16>();
        state
            .sessions
            .push(RobotSession::new(name.to_owned(), token.clone()));
        let is_complete = self.config.start_when == Some(state.sessions.len());
        let battle = is_complete.then(|| self.close_entries(&mut state));
        // A robot that is refused never learns its token, so it must not stay entered.
        let battle = battle
            .transpose()
            .inspect_err(|_| drop(state.sessions.pop()));
        Ok((token, battle?))
    }

    /// Before the start, this frees the robot's place. Later, the robot stays on the field.
    pub fn leave(&self, token: &str) -> Result<()> {
        let mut state = self.lock();
        let dropped = &mut state.session(token)?.dropped;
        dropped.get_or_insert_with(|| "the robot left the battle".to_owned());
        if let Phase::Entering = state.phase {
            state.sessions.retain(|session| session.dropped.is_none());
        }
        self.commanded.notify_one();
        self.answered.notify_waiters();
        Ok(())
    }

    /// Ends the phase of entering. Returns the battle, which the caller must then play.
    pub fn close_entries(&self, state: &mut BattleState) -> Result<Battle> {
        state.check_entering()?;
        if state.sessions.is_empty() {
            return Err(Code::NoRobots.because("no robot has entered yet"));
        }
        let battle = self.config.battle(&state.names());
        (battle.validate()).map_err(|error| Code::BadValue.because(error))?;
        state.since = Instant::now();
        state.phase = match battle.has_jars() {
            true => Phase::Queued,
            false => Phase::Running,
        };
        Ok(battle)
    }

    /// Changes the phase and wakes all who wait, unless the battle is over.
    pub fn set_phase(&self, phase: Phase) {
        let mut state = self.lock();
        if !state.is_over() {
            (state.phase, state.since) = (phase, Instant::now());
            self.commanded.notify_one();
            self.answered.notify_waiters();
            self.phase_changed.notify_waiters();
        }
    }

    pub fn cancel(&self, why: &str) {
        self.set_phase(Phase::Stopped(Code::Cancelled.because(why)));
    }

    /// Waits until `find` returns something. It looks now, and whenever `changed` is notified.
    pub async fn until<T>(
        &self,
        changed: &Notify,
        mut find: impl FnMut(&mut BattleState) -> Option<T>,
    ) -> T {
        loop {
            let notified = changed.notified();
            if let Some(found) = find(&mut self.lock()) {
                return found;
            }
            notified.await;
        }
    }

    /// Waits for the battle's end, and so keeps it from being abandoned.
    pub async fn await_end(&self) {
        let _spectator = self.spectators.subscribe();
        self.lock().abandoned_since = None;
        let end = |state: &mut BattleState| state.is_over().then_some(());
        self.until(&self.phase_changed, end).await;
    }

    /// How long a started battle has had no HTTP robot and no spectator. It counts from the first
    /// call that finds it so.
    pub fn time_abandoned(&self) -> Duration {
        let mut state = self.lock();
        let is_abandoned = matches!(state.phase, Phase::Queued | Phase::Running)
            && state
                .sessions
                .iter()
                .all(|session| session.dropped.is_some())
            && self.spectators.is_closed();
        match is_abandoned {
            true => (state.abandoned_since.get_or_insert_with(Instant::now)).elapsed(),
            false => Duration::ZERO,
        }
    }
}
