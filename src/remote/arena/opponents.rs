//! Classic opponents, and the workers that play them. Java is looked for when one is first named.

use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use tokio::sync::{Semaphore, SemaphorePermit};

use super::problem::{Code, Problem, Result, fault};
use crate::battle::{Lineup, LineupError};
use crate::jar::{Contestant, JarError};
use crate::worker::{Pool, PoolOptions};

pub struct Opponents {
    lineup: Mutex<Lineup>,
    options: PoolOptions,
    pool: OnceLock<Pool>,
    /// One permit for each worker, so that a battle never waits inside the pool. The pool's wait
    /// blocks a thread, cannot be cancelled, keeps no order and does not tell when it ends. Here a
    /// queued battle can be cancelled, starts in its turn, and shows as `queued` until then.
    idle_workers: Semaphore,
}

fn refusal(error: LineupError) -> Problem {
    match error {
        LineupError::Jar(JarError::Unknown { name, nearest, .. }) => {
            // The jars that could not be read are left out, because they name the server's files.
            let unreadable = Vec::new();
            Code::BadValue.because(JarError::Unknown {
                name,
                nearest,
                unreadable,
            })
        }
        LineupError::Jar(error @ JarError::Refused { .. }) => Code::BadValue.because(error),
        LineupError::Toolchain(cause) => fault("opponents need Java, which is not ready", cause),
        cause => fault("an opponent cannot be read", cause),
    }
}

impl Opponents {
    pub fn new(lineup: Lineup, options: PoolOptions) -> Opponents {
        Opponents {
            lineup: Mutex::new(lineup),
            idle_workers: Semaphore::new(options.jobs.get().min(Semaphore::MAX_PERMITS)),
            options,
            pool: OnceLock::new(),
        }
    }

    fn lineup(&self) -> MutexGuard<'_, Lineup> {
        self.lineup.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn jobs(&self) -> NonZeroUsize {
        self.options.jobs
    }

    /// The names of all opponents. Blocks.
    pub(super) fn names(&self) -> Result<Vec<String>> {
        self.lineup().ids().map_err(refusal)
    }

    /// Reads the opponents with these names. Blocks. Once this has succeeded, there is a pool.
    pub(super) fn find(&self, names: &[String]) -> Result<Vec<Contestant>> {
        let mut lineup = self.lineup();
        let toolchain = lineup.toolchain().map_err(refusal)?;
        (self.pool).get_or_init(|| Pool::new(toolchain.clone(), self.options.clone()));
        let found = names.iter().map(|name| lineup.named(name).map_err(refusal));
        found.collect()
    }

    pub(super) fn pool(&self) -> Option<&Pool> {
        self.pool.get()
    }

    /// Waits until a worker is free. Battles get them in the order in which they ask.
    pub(super) async fn reserve_worker(&self) -> SemaphorePermit<'_> {
        (self.idle_workers.acquire().await).expect("the semaphore is never closed")
    }
}
