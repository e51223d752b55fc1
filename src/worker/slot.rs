//! The place of one worker in a pool. It is filled when needed, and again after a loss.

use std::io::{self, BufReader, Read};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use serde::Serialize;

use super::loaders::{KeptLoaders, RobotCode};
use super::process::{Exit, Process};
use super::protocol::{self, Files, MAX_REPORT_BYTES, Report};
use super::state::PoolState;
use super::task::{BattleOptions, BattleTask, KnownPackages, Task};
use crate::battle::{Battle, BattleError, BattleResources};
use crate::jar::Package;
use crate::jvm::Heap;
use crate::toolchain::RewriteOptions;

/// A jar can be made to keep the rewriter busy, with a class that its robot never loads.
const REWRITING_LIMIT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Slot(Option<Worker>);

struct Worker {
    reports: BufReader<Reports>,
    packages_known: KnownPackages,
    loaders: KeptLoaders,
    battles: u64,
    heap: Heap,
}

impl Worker {
    fn process(&self) -> &Arc<Process> {
        &self.reports.get_ref().0
    }

    fn send(&self, message: &impl Serialize) {
        self.process().send(message);
    }
}

struct Reports(Arc<Process>);

impl Read for Reports {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&self.0.reports).read(buffer)
    }
}

impl Slot {
    /// How many of these robots the worker has compiled, and then how recently it has met their
    /// packages. It is lowest for a worker that is yet to be started.
    pub fn affinity(&self, robots: &[RobotCode]) -> Option<(usize, usize)> {
        let worker = self.0.as_ref()?;
        let compiled = robots.iter().filter(|code| worker.loaders.has(code));
        let packages = robots.iter().map(|code| code.package);
        Some((compiled.count(), worker.packages_known.affinity(packages)))
    }

    /// Makes sure that there is a worker, with a heap for at least this many robots.
    pub fn ensure_worker(&mut self, pool: &PoolState, robots: usize) -> Result<(), BattleError> {
        let heap = pool.heap_for(robots);
        if self.0.as_ref().is_none_or(|worker| worker.heap < heap) {
            self.end_worker();
            let worker = self.0.insert(Worker {
                reports: BufReader::with_capacity(1 << 16, Reports(pool.start_process()?)),
                packages_known: KnownPackages::default(),
                loaders: KeptLoaders::default(),
                battles: 0,
                heap,
            });
            worker.send(&(heap, pool.next_inspection()));
        }
        Ok(())
    }

    pub fn send_battle(
        &mut self,
        battle: &Battle,
        resources: &BattleResources,
        options: BattleOptions,
    ) {
        if let Some(worker) = &mut self.0 {
            worker.battles += 1;
            worker.loaders.note(battle, resources);
            let task = BattleTask::new(battle, resources, options, &mut worker.packages_known);
            worker.send(&Task::Play(Box::new(task)));
        }
    }

    /// Answers a report of a relayed battle.
    pub fn relay(&self, answer: &impl Serialize) {
        if let Some(worker) = &self.0 {
            worker.send(answer);
        }
    }

    /// Whether no robot's code has run in the worker.
    pub fn is_untouched(&self) -> bool {
        self.0.as_ref().is_none_or(|worker| worker.battles == 0)
    }

    /// Has a robot's classes rewritten. A worker that takes too long gives an empty set, and one
    /// that fails gives none. Either is ended.
    pub fn rewrite(
        &mut self,
        pool: &PoolState,
        package: &Arc<Package>,
        rewrite_options: &RewriteOptions,
    ) -> Option<Files> {
        self.ensure_worker(pool, 0).ok()?;
        let worker = self.0.as_mut()?;
        let process = worker.process().clone();
        let (answered, answer) = mpsc::channel::<()>();
        let timer = thread::Builder::new().spawn(move || {
            let is_late = answer.recv_timeout(REWRITING_LIMIT) == Err(RecvTimeoutError::Timeout);
            is_late.then(|| process.end()).is_some()
        });
        let timer = timer.ok()?;
        let update = worker.packages_known.update_for([package].into_iter());
        worker.send(&Task::Rewrite(
            update,
            package.hash(),
            rewrite_options.clone(),
        ));
        let classes = loop {
            match protocol::receive(&mut worker.reports, MAX_REPORT_BYTES) {
                Ok(Report::Unconfined(warning)) => pool.warn_unconfined(&warning),
                Ok(Report::Rewritten(classes)) => break Some(classes),
                _ => break None,
            }
        };
        drop(answered);
        let was_late = timer.join().unwrap_or(true);
        if was_late || classes.is_none() {
            self.end_worker();
        }
        classes.or_else(|| was_late.then(Files::new))
    }

    /// Whether the worker has played another battle before the present one.
    pub fn is_used(&self) -> bool {
        self.0.as_ref().is_some_and(|worker| worker.battles > 1)
    }

    /// The worker's next report, or what became of it.
    pub fn receive(&mut self) -> Result<Report, Exit> {
        let fault = |cause: &str| Exit {
            cause: cause.to_owned(),
            is_crash: false,
        };
        let worker = self.0.as_mut().ok_or_else(|| fault("it was not started"))?;
        protocol::receive(&mut worker.reports, MAX_REPORT_BYTES).map_err(|error| {
            let exit = worker.process().end();
            match error.kind() {
                io::ErrorKind::InvalidData => fault("it sent a garbled report"),
                _ => exit,
            }
        })
    }

    /// Ends the worker, and waits for it.
    pub fn end_worker(&mut self) {
        if let Some(worker) = self.0.take() {
            worker.process().end();
        }
    }
}
