//! Many battles at once: one thread reads them into a queue, and one for each job plays them.

use std::marker::PhantomData;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use jarena_rules::BattleResult;

use super::pool::{Pool, Slots, packages_of};
use super::queue::Queue;
use super::state::lock;
use super::task::Hash;
use crate::battle::{Battle, BattleError};

/// How many results may wait behind one that is not ready.
const MAX_UNREPORTED: usize = 4096;

type Outcome<E> = Result<BattleResult, E>;

/// The outcomes of [`Pool::run_all`]. Once it is dropped, no more battles start.
pub struct Results<'a, E> {
    /// A channel for each battle's outcome, in order.
    promises: Receiver<Receiver<Outcome<E>>>,
    reader: Option<JoinHandle<()>>,
    board: Arc<Board<E>>,
    pool: PhantomData<&'a Pool>,
}

struct Job<E> {
    battle: Battle,
    packages: Vec<Hash>,
    outcome: SyncSender<Outcome<E>>,
}

struct Board<E> {
    state: Mutex<State<E>>,
    changed: Condvar,
}

struct State<E> {
    queue: Queue<Job<E>>,
    is_complete: bool,
    is_abandoned: bool,
}

pub fn start<'a, E: From<BattleError> + Send + 'static>(
    slots: &Arc<Slots>,
    battles: impl Iterator<Item = Result<Battle, E>> + Send + 'static,
) -> Results<'a, E> {
    let board = Arc::new(Board {
        state: Mutex::new(State {
            queue: Queue::new(slots.pool.options.look_ahead.get()),
            is_complete: false,
            is_abandoned: false,
        }),
        changed: Condvar::new(),
    });
    let (sender, promises) = mpsc::sync_channel(MAX_UNREPORTED);
    let (own, slots) = (board.clone(), slots.clone());
    let failures = sender.clone();
    // It may be blocked on its input for good, so only the end of the results waits for it.
    let reader = spawn(move || {
        let mut players = 0;
        for battle in battles {
            let (outcome, promise) = mpsc::sync_channel(1);
            if sender.send(promise).is_err() {
                return;
            }
            let battle = battle.and_then(|battle| {
                if players < slots.pool.options.jobs.get() {
                    let (board, slots) = (own.clone(), slots.clone());
                    spawn(move || while board.play_one(&slots).is_some() {})?;
                    players += 1;
                }
                Ok(battle)
            });
            match battle {
                Ok(battle) => own.post(battle, outcome),
                Err(error) => drop(outcome.send(Err(error))),
            }
        }
        own.change(|state| state.is_complete = true);
    });
    let reader = reader.map_err(|error| {
        // Both channels are empty and open, so neither send can fail.
        let (outcome, promise) = mpsc::sync_channel(1);
        let _ = (outcome.send(Err(error.into())), failures.send(promise));
    });
    Results {
        promises,
        reader: reader.ok(),
        board,
        pool: PhantomData,
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) -> Result<JoinHandle<()>, BattleError> {
    let started = thread::Builder::new().spawn(work);
    started.map_err(BattleError::no_thread)
}

impl<E> Board<E> {
    fn change(&self, change: impl FnOnce(&mut State<E>)) {
        change(&mut lock(&self.state));
        self.changed.notify_all();
    }

    /// Gives nothing if the batch is abandoned first.
    fn wait_until(&self, test: impl Fn(&State<E>) -> bool) -> Option<MutexGuard<'_, State<E>>> {
        let waits = |state: &mut State<E>| !state.is_abandoned && !test(state);
        let state = self.changed.wait_while(lock(&self.state), waits);
        Some(state.unwrap_or_else(PoisonError::into_inner)).filter(|state| !state.is_abandoned)
    }
}

impl<E: From<BattleError>> Board<E> {
    fn post(&self, battle: Battle, outcome: SyncSender<Outcome<E>>) {
        let keepers = battle.robots().filter(|_| battle.data.is_some());
        let claims = keepers.map(|robot| robot.class_name.clone()).collect();
        let job = Job {
            packages: packages_of(&battle),
            battle,
            outcome,
        };
        if let Some(mut state) = self.wait_until(|state| !state.queue.is_full()) {
            state.queue.push(job, claims);
            self.changed.notify_all();
        }
    }

    fn play_one(&self, slots: &Slots) -> Option<()> {
        let mut state = self.wait_until(|state| {
            state.queue.has_ready() || (state.is_complete && state.queue.is_empty())
        })?;
        state.queue.has_ready().then_some(())?;
        // Choosing both under one lock means that no worker is started while another is idle.
        let loan = slots.lend(&[]);
        let (job, claims) = (state.queue).take(|job| loan.slot.familiarity(&job.packages))?;
        drop(state);
        self.changed.notify_all();
        let run = AssertUnwindSafe(|| loan.run(&job.battle, &mut ()));
        let outcome = panic::catch_unwind(run)
            .unwrap_or_else(|_| Err(BattleError::Worker("its thread panicked".into())));
        // If nobody waits for it any more, the next call finds the batch abandoned.
        let _ = job.outcome.send(outcome.map_err(E::from));
        self.change(|state| state.queue.release(&claims));
        Some(())
    }
}

impl<E: From<BattleError>> Iterator for Results<'_, E> {
    type Item = Outcome<E>;

    fn next(&mut self) -> Option<Self::Item> {
        let Ok(promise) = self.promises.recv() else {
            // A batch that was cut short must not look complete.
            if let Err(panic) = self.reader.take()?.join() {
                panic::resume_unwind(panic);
            }
            return None;
        };
        let lost = |_| Err(BattleError::Closed.into());
        Some(promise.recv().unwrap_or_else(lost))
    }
}

impl<E> Drop for Results<'_, E> {
    fn drop(&mut self) {
        self.board.change(|state| state.is_abandoned = true);
    }
}
