//! Runs many jobs at once. Callers say only which job is next.

use std::collections::BTreeMap;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, Scope};
use std::time::Duration;

/// How far [`in_order`] goes beyond the first item that is not taken, for each job at once.
const AHEAD_PER_JOB: usize = 32;

#[derive(Debug, thiserror::Error)]
#[error("cannot start a thread: {0}")]
pub struct NoThread(pub io::Error);

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Jobs that each run on a thread of their own.
pub struct Jobs<'scope, 'env, R> {
    scope: &'scope Scope<'scope, 'env>,
    sender: Sender<Option<R>>,
    ended: Receiver<Option<R>>,
}

impl<'scope, 'env, R: Send + 'scope> Jobs<'scope, 'env, R> {
    pub fn new(scope: &'scope Scope<'scope, 'env>) -> Self {
        let (sender, ended) = mpsc::channel();
        Jobs {
            scope,
            sender,
            ended,
        }
    }

    pub fn start(&self, job: impl FnOnce() -> R + Send + 'scope) -> Result<(), NoThread> {
        let mut signal = EndSignal(self.sender.clone(), None);
        let run = move || signal.hold(job());
        let started = thread::Builder::new().spawn_scoped(self.scope, run);
        started.map(drop).map_err(NoThread)
    }

    /// The result of the next job to end. There is none if time is up, or if that job panicked.
    pub fn wait(&self, timeout: Duration) -> Option<R> {
        self.ended.recv_timeout(timeout).ok().flatten()
    }
}

/// Says that its job has ended, also if that panicked.
struct EndSignal<R>(Sender<Option<R>>, Option<R>);

impl<R> EndSignal<R> {
    fn hold(&mut self, result: R) {
        self.1 = Some(result);
    }
}

impl<R> Drop for EndSignal<R> {
    fn drop(&mut self) {
        let _ = self.0.send(self.1.take());
    }
}

/// Does the jobs, at most `most` at once, and returns when all have ended.
///
/// A job is taken from `jobs` only when it can start. So the iterator can choose it by what is
/// running then, and may block until there is one.
pub fn for_each<T: Send>(
    most: usize,
    jobs: impl IntoIterator<Item = T>,
    work: impl Fn(T) + Sync,
) -> Result<(), NoThread> {
    thread::scope(|scope| {
        let (running, work) = (Jobs::new(scope), &work);
        for (started, job) in (1..).zip(jobs) {
            running.start(move || work(job))?;
            if started >= most {
                running.wait(Duration::MAX);
            }
        }
        Ok(())
    })
}

/// [`for_each`], which hands each item and its result to `take`, in order and on this thread. After
/// an error from `take`, no more jobs start. Only so many results wait behind a slow item.
pub fn in_order<T: Sync, R: Send, E: From<NoThread>>(
    most: usize,
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    mut take: impl FnMut(&T, R) -> Result<(), E>,
) -> Result<(), E> {
    let work = &work;
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        // An item has a ticket in here from its start until it is taken.
        let (issuer, tickets) = mpsc::sync_channel(AHEAD_PER_JOB * most.max(1));
        let run = move || {
            let jobs = (items.iter().enumerate()).take_while(|_| issuer.send(()).is_ok());
            for_each(most, jobs, |(index, item)| {
                let _ = sender.send((index, panic::catch_unwind(AssertUnwindSafe(|| work(item)))));
            })
        };
        let runner = thread::Builder::new()
            .spawn_scoped(scope, run)
            .map_err(NoThread)?;
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(
                index,
                result.unwrap_or_else(|panic| panic::resume_unwind(panic)),
            );
            while let Some(result) = early.remove(&due) {
                take(&items[due], result)?;
                let _ = tickets.recv();
                due += 1;
            }
        }
        Ok(runner
            .join()
            .unwrap_or_else(|panic| panic::resume_unwind(panic))?)
    })
}

/// The results of all the items, in order.
pub fn map<T: Sync, R: Send>(
    most: usize,
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> Result<Vec<R>, NoThread> {
    let mut results = Vec::new();
    in_order(most, items, work, |_, result| {
        results.push(result);
        Ok::<_, NoThread>(())
    })?;
    Ok(results)
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;

    #[test]
    fn jobs_run_side_by_side_and_are_taken_only_when_they_can_start() {
        let (running, trio) = (AtomicUsize::new(0), Barrier::new(3));
        let jobs = (0..9).inspect(|_| assert!(running.fetch_add(1, Relaxed) < 3));
        let work = |_| {
            trio.wait();
            running.fetch_sub(1, Relaxed);
        };
        for_each(3, jobs, work).unwrap();
    }

    #[test]
    fn results_come_in_order_until_one_is_refused() {
        let (first_two, mut taken) = (Barrier::new(2), Vec::new());
        // The first job ends only once the third has begun, and so after the second.
        let work = |&item: &u32| {
            if item == 0 || item == 2 {
                first_two.wait();
            }
            10 * item
        };
        let outcome = in_order(2, &[0, 1, 2, 3], work, |_, result| {
            taken.push(result);
            anyhow::ensure!(result < 20);
            Ok(())
        });
        assert!(outcome.is_err());
        assert_eq!(taken, [0, 10, 20]);
    }

    #[test]
    fn jobs_go_only_so_far_ahead_of_a_slow_one() {
        let (ahead, taken, pair) = (2 * AHEAD_PER_JOB, AtomicUsize::new(0), Barrier::new(2));
        // The first job ends only once the last that may pass it has begun.
        let work = |&item: &usize| {
            if item == 0 || item == ahead - 1 {
                pair.wait();
            }
            item - taken.load(Relaxed)
        };
        let mut furthest = 0;
        let take = |_: &usize, lead: usize| {
            furthest = furthest.max(lead);
            taken.fetch_add(1, Relaxed);
            Ok::<_, NoThread>(())
        };
        in_order(2, &Vec::from_iter(0..3 * ahead), work, take).unwrap();
        assert!(furthest < ahead, "{furthest}");
    }

    #[test]
    #[should_panic(expected = "the first")]
    fn a_panic_does_not_leave_the_rest_waiting() {
        let _ = map(1, &[(); 2 * AHEAD_PER_JOB], |()| panic!("the first"));
    }
}
