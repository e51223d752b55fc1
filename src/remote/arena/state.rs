//! What the arena's requests share: its battles, which it starts and expires, and its resources.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;

use super::config::BattleConfig;
use super::download_limit::DownloadLimit;
use super::hosted_battle::{HostedBattle, Phase};
use super::opponents::Opponents;
use super::problem::{Code, Result, fault};
use super::{host, limits, recordings};
use crate::battle::Battle;

pub struct ArenaState {
    pub(super) opponents: Opponents,
    /// How long a battle is kept while it does not run.
    pub(super) keep: Duration,
    /// Limits how many files are made at once. A download holds a permit until its first bytes are
    /// ready.
    pub(super) file_permits: Arc<Semaphore>,
    pub(super) downloads: DownloadLimit,
    battles: Mutex<HashMap<String, Arc<HostedBattle>>>,
}

impl ArenaState {
    pub fn new(opponents: Opponents, keep: Duration) -> ArenaState {
        ArenaState {
            opponents,
            keep,
            file_permits: Arc::new(Semaphore::new(limits::FILES_MADE_AT_ONCE)),
            downloads: DownloadLimit::default(),
            battles: Mutex::default(),
        }
    }

    fn battles(&self) -> MutexGuard<'_, HashMap<String, Arc<HostedBattle>>> {
        self.battles.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn create(&self, config: BattleConfig) -> Result<Arc<HostedBattle>> {
        let mut battles = self.battles();
        if battles.len() >= limits::BATTLES {
            let ended = battles.values().filter_map(|hosted| {
                let state = hosted.lock();
                state.is_over().then(|| (state.since, hosted.id.clone()))
            });
            let Some((_, oldest)) = ended.min() else {
                let why = format!("the server has {} open battles; try later", battles.len());
                return Err(Code::Busy.because(why));
            };
            battles.remove(&oldest);
        }
        let hosted = Arc::new(HostedBattle::new(config));
        battles.insert(hosted.id.clone(), hosted.clone());
        Ok(hosted)
    }

    pub(super) fn find(&self, id: &str) -> Result<Arc<HostedBattle>> {
        let why = "there is no such battle, or it has expired";
        (self.battles().get(id).cloned()).ok_or_else(|| Code::UnknownBattle.because(why))
    }

    /// Plays the battle in the background, once there is a worker if it needs one.
    pub(super) fn start(self: Arc<Self>, hosted: Arc<HostedBattle>, battle: Battle) {
        tokio::spawn(async move {
            let cancelled =
                hosted.until(&hosted.phase_changed, |state| state.is_over().then_some(()));
            let _worker = match battle.has_jars() {
                false => None,
                true => tokio::select! {
                    biased;
                    () = cancelled => return,
                    worker = self.opponents.reserve_worker() => Some(worker),
                },
            };
            hosted.set_phase(Phase::Running);
            let (arena, own) = (self.clone(), hosted.clone());
            let played = spawn_blocking(move || host::play(&own, &battle, arena.opponents.pool()));
            let failure = match played.await {
                Ok(Ok(result)) => return hosted.set_phase(Phase::Finished(Box::new(result))),
                Ok(Err(_)) if hosted.lock().is_over() => return,
                Ok(Err(cause)) => cause.to_string(),
                Err(panic) => panic.to_string(),
            };
            hosted.set_phase(Phase::Stopped(fault("the battle failed", failure)));
        });
    }

    /// Forgets the battles that have been idle for too long, cancels those that run too long or
    /// are abandoned, and keeps the recordings within their memory.
    pub(super) fn expire(&self) {
        let mut battles = self.battles();
        battles.retain(|_, hosted| {
            if hosted.time_abandoned() >= limits::ABANDONED_TIMEOUT {
                hosted.cancel("every HTTP robot has left, and nobody waits for the battle's end");
            }
            let state = hosted.lock();
            let is_running = matches!(state.phase, Phase::Running);
            let is_due = state.since.elapsed()
                >= if is_running {
                    limits::BATTLE_TIMEOUT
                } else {
                    self.keep
                };
            drop(state);
            if is_due {
                hosted.cancel("the battle has expired");
            }
            is_running || !is_due
        });
        recordings::trim(battles.values().map(Arc::as_ref), limits::RECORDING_BYTES);
    }

    pub(super) fn close(&self) {
        for hosted in self.battles().values() {
            hosted.cancel("the server is stopping");
        }
        if let Some(pool) = self.opponents.pool() {
            pool.close();
        }
    }
}
