//! Many battles at once: one thread reads them into a queue, and another starts each when a
//! worker is free.

use std::iter;
use std::marker::PhantomData;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use jarena_rules::BattleResult;

use super::loaders::RobotCode;
use super::pool::{Pool, SlotGuard, Slots, code_of};
use super::queue::Queue;
use super::state::lock;
use crate::battle::{Battle, BattleError};
use crate::parallel::{self, NoThread};

/// How many results may wait behind one that is not ready.
const MAX_UNREPORTED: usize = 4096;

type Outcome<E> = Result<BattleResult, E>;

/// What follows one battle of a batch. `()` is nothing.
pub trait BatchObserver<E>: Send + 'static {
    /// What it writes to. Battles with a claim in common are played one at a time, in order.
    fn claims(&self) -> Vec<String>;

    /// Plays the battle, on a thread of the batch, once this worker is free for it.
    fn play(self, battle: &Battle, worker: SlotGuard) -> Outcome<E>;
}

impl<E: From<BattleError>> BatchObserver<E> for () {
    fn claims(&self) -> Vec<String> {
        Vec::new()
    }

    fn play(self, battle: &Battle, worker: SlotGuard) -> Outcome<E> {
        Ok(worker.run(battle, &mut ())?)
    }
}

/// The outcomes of [`Pool::run_all`]. Once it is dropped, no more battles start.
pub struct Results<'a, E> {
    /// A channel for each battle's outcome, in order.
    promises: Receiver<Receiver<Outcome<E>>>,
    /// Each until it has been waited for.
    reader: Option<JoinHandle<()>>,
    runner: Option<JoinHandle<Result<(), NoThread>>>,
    queue: Arc<SharedQueue<E>>,
    pool: PhantomData<&'a Pool>,
}

type Play<E> = Box<dyn FnOnce(SlotGuard) -> Outcome<E> + Send>;

struct Job<E> {
    play: Play<E>,
    robots: Vec<RobotCode>,
    outcome: SyncSender<Outcome<E>>,
}

struct SharedQueue<E> {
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
    battles: impl Iterator<Item = Result<(Battle, impl BatchObserver<E>), E>> + Send + 'static,
) -> Results<'a, E> {
    let queue = Arc::new(SharedQueue {
        state: Mutex::new(State {
            queue: Queue::new(slots.pool.options.look_ahead.get()),
            is_complete: false,
            is_abandoned: false,
        }),
        changed: Condvar::new(),
    });
    let (sender, promises) = mpsc::sync_channel(MAX_UNREPORTED);
    let (own, slots) = (queue.clone(), slots.clone());
    let runner = spawn(move || own.play_all(&slots));
    let (own, failures) = (queue.clone(), sender.clone());
    // It may be blocked on its input for good, so only the end of the results waits for it.
    let read = move || {
        for battle in battles {
            let (outcome, promise) = mpsc::sync_channel(1);
            if sender.send(promise).is_err() {
                return;
            }
            match battle {
                Ok((battle, observer)) => own.add(battle, observer, outcome),
                Err(error) => drop(outcome.send(Err(error))),
            }
        }
        own.change(|state| state.is_complete = true);
    };
    let threads = runner.and_then(|runner| Ok((spawn(read)?, runner)));
    let threads = threads.map_err(|error| {
        // Both channels are empty and open, so neither send can fail.
        let (outcome, promise) = mpsc::sync_channel(1);
        let _ = (outcome.send(Err(error.into())), failures.send(promise));
    });
    let (reader, runner) = threads.ok().unzip();
    Results {
        promises,
        reader,
        runner,
        queue,
        pool: PhantomData,
    }
}

fn spawn<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<JoinHandle<T>, BattleError> {
    thread::Builder::new()
        .spawn(work)
        .map_err(|cause| NoThread(cause).into())
}

impl<E> SharedQueue<E> {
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

impl<E: From<BattleError> + Send> SharedQueue<E> {
    fn add(
        &self,
        battle: Battle,
        observer: impl BatchObserver<E>,
        outcome: SyncSender<Outcome<E>>,
    ) {
        let with_data = battle.robots().filter(|_| battle.keeps_data());
        let mut claims = observer.claims();
        claims.extend(with_data.map(|robot| robot.class_name.clone()));
        let job = Job {
            robots: code_of(&battle),
            play: Box::new(move |worker| observer.play(&battle, worker)),
            outcome,
        };
        if let Some(mut state) = self.wait_until(|state| !state.queue.is_full()) {
            state.queue.push(job, claims);
            self.changed.notify_all();
        }
    }

    fn play_all(&self, slots: &Slots) -> Result<(), NoThread> {
        let jobs = iter::from_fn(|| self.next_job(slots));
        let played = parallel::for_each(
            slots.pool.options.jobs.get(),
            jobs,
            |(guard, job, claims)| {
                let run = AssertUnwindSafe(|| (job.play)(guard));
                let outcome = panic::catch_unwind(run).unwrap_or_else(|_| {
                    Err(BattleError::Worker("its thread panicked".into()).into())
                });
                // If nobody waits for it any more, the batch is abandoned.
                let _ = job.outcome.send(outcome);
                self.change(|state| state.queue.release(&claims));
            },
        );
        // After a failure, this breaks the promises of the battles that still wait.
        self.change(|state| {
            state.is_abandoned = true;
            state.queue.clear();
        });
        played
    }

    /// The best battle for a free worker, with that worker and the battle's claims.
    fn next_job<'a>(&self, slots: &'a Slots) -> Option<(SlotGuard<'a>, Job<E>, Vec<String>)> {
        let mut state = self.wait_until(|state| {
            state.queue.has_ready() || (state.is_complete && state.queue.is_empty())
        })?;
        state.queue.has_ready().then_some(())?;
        // Choosing both under one lock means that no worker is started while another is idle.
        let guard = slots.acquire(&[]);
        let (job, claims) = (state.queue).take(|job| guard.slot.affinity(&job.robots))?;
        drop(state);
        self.changed.notify_all();
        Some((guard, job, claims))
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
        Some(promise.recv().unwrap_or_else(|_| {
            Err(match self.runner.take().map(JoinHandle::join) {
                Some(Ok(Err(no_thread))) => no_thread.into(),
                _ => BattleError::Closed,
            }
            .into())
        }))
    }
}

impl<E> Drop for Results<'_, E> {
    fn drop(&mut self) {
        self.queue.change(|state| state.is_abandoned = true);
    }
}
