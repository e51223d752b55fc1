//! The pool, and the lending of its slots.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::{iter, mem};

use jarena_rules::BattleResult;

use super::attempts;
use super::batch::{self, BatchObserver, Results};
use super::loaders::RobotCode;
use super::slot::Slot;
use super::state::{PoolOptions, PoolState, lock};
use crate::battle::{Battle, BattleError, Host, Observer, play_outside};
use crate::jar::Contestant;
use crate::jvm::Inspected;
use crate::toolchain::Toolchain;

/// Plays battles in confined worker processes, which start when they are first needed.
///
/// Threads can share a pool. Dropping it ends its workers, and waits for them.
pub struct Pool(Arc<Slots>);

pub struct Slots {
    pub pool: PoolState,
    idle: Mutex<Vec<Slot>>,
    returned: Condvar,
}

/// A slot, until this is dropped.
pub struct SlotGuard<'a> {
    slots: &'a Slots,
    pub slot: Slot,
}

impl Pool {
    pub fn new(toolchain: Toolchain, options: PoolOptions) -> Self {
        let idle = iter::repeat_with(Slot::default).take(options.jobs.get());
        Pool(Arc::new(Slots {
            idle: Mutex::new(idle.collect()),
            pool: PoolState::new(toolchain, options),
            returned: Condvar::new(),
        }))
    }

    /// The most battles that it plays at once.
    pub(crate) fn jobs(&self) -> usize {
        self.0.pool.options.jobs.get()
    }

    /// Starts the first worker, whose Java then gets ready while the caller reads jars.
    pub fn warm_up(&self) -> Result<(), BattleError> {
        self.0.acquire(&[]).slot.ensure_worker(&self.0.pool, 0)
    }

    /// Plays one battle as soon as a worker is free. The observer is called on this thread, and
    /// `&mut ()` is none.
    pub fn run(
        &self,
        battle: &Battle,
        observer: &mut dyn Observer,
    ) -> Result<BattleResult, BattleError> {
        self.0.acquire(&code_of(battle)).run(battle, observer)
    }

    /// Waits for a free worker, so that the caller can choose a battle that suits it.
    pub(crate) fn free_worker(&self) -> SlotGuard<'_> {
        self.0.acquire(&[])
    }

    /// Plays one battle in a worker in which no robot has run.
    pub(crate) fn run_in_new_worker(&self, battle: &Battle) -> Result<BattleResult, BattleError> {
        let mut guard = self.0.acquire(&[]);
        if !guard.slot.is_untouched() {
            guard.slot.end_worker();
        }
        guard.run(battle, &mut ())
    }

    /// Plays a battle with outside robots, whose host is called on this thread. With a jar in it,
    /// it holds a worker for as long as it lasts.
    pub(crate) fn run_relayed(
        &self,
        battle: &Battle,
        outside: &mut dyn Host,
        observer: &mut dyn Observer,
    ) -> Result<BattleResult, BattleError> {
        if !battle.has_jars() {
            return play_outside(battle, outside, observer);
        }
        let slot = &mut self.0.acquire(&code_of(battle)).slot;
        attempts::run(&self.0.pool, slot, battle, Some(outside), observer)
    }

    /// Plays many battles at once, and gives an outcome for each, in their order. An error among
    /// the battles is its own outcome.
    ///
    /// Another thread reads `battles`, a bounded way ahead. Those that keep the data of one robot
    /// are played one after another, so the results do not depend on the number of jobs.
    pub fn run_all<E: From<BattleError> + Send + 'static>(
        &self,
        battles: impl Iterator<Item = Result<Battle, E>> + Send + 'static,
    ) -> Results<'_, E> {
        self.run_all_observed(battles.map(|battle| Ok((battle?, ()))))
    }

    /// The same, with an observer for each battle.
    pub(crate) fn run_all_observed<E: From<BattleError> + Send + 'static>(
        &self,
        battles: impl Iterator<Item = Result<(Battle, impl BatchObserver<E>), E>> + Send + 'static,
    ) -> Results<'_, E> {
        batch::start(&self.0, battles)
    }

    /// A sentence for each part of the confinement that this system lacks. A worker says so before
    /// its first battle.
    pub(crate) fn missing_confinement(&self) -> Vec<String> {
        self.0.pool.missing_confinement()
    }

    /// What [`PoolOptions::inspection`] found in the last battle.
    pub(crate) fn take_inspected(&self) -> Option<Inspected> {
        lock(&self.0.pool.inspected).take()
    }

    /// Ends the workers, and waits for them. Battles then fail with [`BattleError::Closed`].
    pub fn close(&self) {
        self.0.pool.close();
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.close();
    }
}

pub fn code_of(battle: &Battle) -> Vec<RobotCode> {
    battle.jars().map(RobotCode::of).collect()
}

impl Slots {
    /// Waits for an idle slot, and prefers the one that knows these robots best.
    pub fn acquire(&self, robots: &[RobotCode]) -> SlotGuard<'_> {
        let mut idle = lock(&self.idle);
        loop {
            let best = (0..idle.len()).max_by_key(|&place| idle[place].affinity(robots));
            if let Some(place) = best {
                let slot = idle.remove(place);
                return SlotGuard { slots: self, slot };
            }
            idle = (self.returned.wait(idle)).unwrap_or_else(PoisonError::into_inner);
        }
    }
}

impl SlotGuard<'_> {
    /// How many of the contestant's robots the worker has compiled.
    pub fn compiled_robots(&self, contestant: &Contestant) -> usize {
        let robots: Vec<_> = contestant.robots().iter().map(RobotCode::of).collect();
        (self.slot.affinity(&robots)).map_or(0, |(compiled, _)| compiled)
    }

    pub fn run(
        mut self,
        battle: &Battle,
        observer: &mut dyn Observer,
    ) -> Result<BattleResult, BattleError> {
        attempts::run(&self.slots.pool, &mut self.slot, battle, None, observer)
    }
}

impl Drop for SlotGuard<'_> {
    fn drop(&mut self) {
        lock(&self.slots.idle).push(mem::take(&mut self.slot));
        self.slots.returned.notify_one();
    }
}
