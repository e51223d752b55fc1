//! All of a server's battles: it keeps them, has them played, and forgets them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;

use super::bout::{Bout, Phase};
use super::jars::Jars;
use super::plan::Plan;
use super::problem::{Code, Result, fault};
use super::transfers::Transfers;
use super::{limits, recordings, referee};
use crate::battle::Battle;

pub struct Lobby {
    pub(super) jars: Jars,
    /// How long a battle is kept while it does not run.
    pub(super) keep: Duration,
    /// A download holds a permit until its first bytes are ready.
    pub(super) file_makers: Arc<Semaphore>,
    pub(super) transfers: Transfers,
    bouts: Mutex<HashMap<String, Arc<Bout>>>,
}

impl Lobby {
    pub fn new(jars: Jars, keep: Duration) -> Lobby {
        Lobby {
            jars,
            keep,
            file_makers: Arc::new(Semaphore::new(limits::FILES_MADE_AT_ONCE)),
            transfers: Transfers::default(),
            bouts: Mutex::default(),
        }
    }

    fn bouts(&self) -> MutexGuard<'_, HashMap<String, Arc<Bout>>> {
        self.bouts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn create(&self, plan: Plan) -> Result<Arc<Bout>> {
        let mut bouts = self.bouts();
        if bouts.len() >= limits::BATTLES {
            let ended = bouts.values().filter_map(|bout| {
                let state = bout.lock();
                state.is_over().then(|| (state.since, bout.id.clone()))
            });
            let Some((_, oldest)) = ended.min() else {
                let why = format!("the server has {} open battles; try later", bouts.len());
                return Err(Code::Busy.because(why));
            };
            bouts.remove(&oldest);
        }
        let bout = Arc::new(Bout::new(plan));
        bouts.insert(bout.id.clone(), bout.clone());
        Ok(bout)
    }

    pub(super) fn find(&self, id: &str) -> Result<Arc<Bout>> {
        let why = "there is no such battle, or it has expired";
        (self.bouts().get(id).cloned()).ok_or_else(|| Code::UnknownBattle.because(why))
    }

    /// Plays the battle in the background, once there is a worker if it needs one.
    pub(super) fn start(self: Arc<Self>, bout: Arc<Bout>, battle: Battle) {
        tokio::spawn(async move {
            let cancelled = bout.until(&bout.moved_on, |state| state.is_over().then_some(()));
            let _worker = match battle.has_jars() {
                false => None,
                true => tokio::select! {
                    biased;
                    () = cancelled => return,
                    worker = self.jars.reserve_worker() => Some(worker),
                },
            };
            bout.move_on(Phase::Running);
            let (lobby, own) = (self.clone(), bout.clone());
            let played = spawn_blocking(move || referee::play(&own, &battle, lobby.jars.pool()));
            let failure = match played.await {
                Ok(Ok(result)) => return bout.move_on(Phase::Finished(Box::new(result))),
                Ok(Err(_)) if bout.lock().is_over() => return,
                Ok(Err(cause)) => cause.to_string(),
                Err(panic) => panic.to_string(),
            };
            bout.move_on(Phase::Stopped(fault("the battle failed", failure)));
        });
    }

    /// Forgets the battles that have not moved on for too long, cancels those that run on or are
    /// abandoned, and keeps the recordings within their memory.
    pub(super) fn expire(&self) {
        let mut bouts = self.bouts();
        bouts.retain(|_, bout| {
            if bout.time_abandoned() >= limits::ABANDONED {
                bout.cancel("every HTTP robot has left, and nobody waits for the battle's end");
            }
            let state = bout.lock();
            let is_running = matches!(state.phase, Phase::Running);
            let is_due = state.since.elapsed()
                >= if is_running {
                    limits::BATTLE
                } else {
                    self.keep
                };
            drop(state);
            if is_due {
                bout.cancel("the battle has expired");
            }
            is_running || !is_due
        });
        recordings::trim(bouts.values().map(Arc::as_ref), limits::RECORDING_BYTES);
    }

    pub(super) fn close(&self) {
        for bout in self.bouts().values() {
            bout.cancel("the server is stopping");
        }
        if let Some(pool) = self.jars.pool() {
            pool.close();
        }
    }
}
