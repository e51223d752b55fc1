//! What a pool's slots share: its options, its processes, and the files that pass through it.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use super::process::Process;
use super::rewriting::Rewriting;
use crate::battle::{Battle, BattleError, BattleResources, data};
use crate::jar::{Package, open_library};
use crate::jvm::{DataChanges, DataFolder, Heap, Inspected, Inspection};
use crate::toolchain::Toolchain;

/// The default of [`PoolOptions::stall_limit`].
pub const DEFAULT_STALL_LIMIT: Duration = Duration::from_secs(30);

/// The least default of [`PoolOptions::time_limit`]. With a last turn that ends at the stall limit,
/// a robot gets two minutes.
const TIME_LIMIT: Duration = Duration::from_secs(90);

/// How a [`Pool`](super::Pool) works.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PoolOptions {
    /// The path of the `jarena` program, built from the same sources as this library.
    pub program: PathBuf,
    /// The most battles that are played at once. The default is the number of cores.
    pub jobs: NonZeroUsize,
    /// The processor time after which a robot that has not ended its turn is sent off.
    pub stall_limit: Duration,
    /// The processor time in a battle after which a robot is sent off if it is slow, which is to
    /// take a ninth of this within 2,500 turns. The default is 90 seconds, or three times the stall
    /// limit if that is more.
    pub time_limit: Option<Duration>,
    /// The megabytes that a battle's robots may keep alive, from 64 to 8192. The default is 512 for
    /// one or two robots, and 1024 for more.
    pub heap: Option<u32>,
    /// From how many waiting battles a worker may choose. With 1, they start in order.
    pub look_ahead: NonZeroUsize,
    /// Gets warnings and what workers print, which is untrusted. The default is standard error.
    pub notify: fn(&str),
    /// Gets the name of a robot whose files were dropped, because its battle keeps no data.
    pub on_dropped_data: fn(&str),
    /// Gets the id of a robot whose classes no worker can keep between battles, and the reason.
    pub(crate) on_fresh_classes: fn(&str, &str),
    /// How an author looks into the pool's one battle, whose classes must not be reused.
    pub(crate) inspection: Inspection,
}

impl PoolOptions {
    pub fn new(program: impl Into<PathBuf>) -> Self {
        PoolOptions {
            program: program.into(),
            jobs: thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            stall_limit: DEFAULT_STALL_LIMIT,
            time_limit: None,
            heap: None,
            look_ahead: const { NonZeroUsize::new(32).unwrap() },
            notify: |text| drop(writeln!(io::stderr(), "{}", text.escape_debug())),
            on_dropped_data: |_| {},
            on_fresh_classes: |_, _| {},
            inspection: Inspection::default(),
        }
    }
}

pub struct PoolState {
    pub options: PoolOptions,
    pub toolchain: Toolchain,
    pub rewriting: Rewriting,
    pub inspected: Mutex<Option<Inspected>>,
    has_had_worker: AtomicBool,
    /// `None` once the pool is closed.
    processes: Mutex<Option<Vec<Weak<Process>>>>,
    kotlin: Mutex<Option<Arc<Package>>>,
    confinement_warnings: Mutex<BTreeSet<String>>,
}

/// The pool's locks guard nothing that a panic can leave half done.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl PoolState {
    pub fn new(toolchain: Toolchain, options: PoolOptions) -> Self {
        PoolState {
            options,
            rewriting: Rewriting::new(toolchain.class_cache()),
            toolchain,
            inspected: Mutex::default(),
            has_had_worker: false.into(),
            processes: Mutex::new(Some(Vec::new())),
            kotlin: Mutex::default(),
            confinement_warnings: Mutex::default(),
        }
    }

    pub fn time_limit(&self) -> Duration {
        let default = TIME_LIMIT.max(self.options.stall_limit.saturating_mul(3));
        self.options.time_limit.unwrap_or(default)
    }

    pub fn heap_for(&self, robots: usize) -> Heap {
        Heap::for_battle(robots, self.options.heap)
    }

    /// The inspection for a new worker. A debugger cannot follow the battle into a second one.
    pub fn next_inspection(&self) -> Inspection {
        let mut inspection = self.options.inspection;
        if self.has_had_worker.swap(true, Ordering::Relaxed)
            && inspection.debugger_port.take().is_some()
        {
            (self.options.notify)(
                "warning: the battle starts again in a new worker, without the debugger",
            );
        }
        inspection
    }

    pub fn start_process(&self) -> Result<Arc<Process>, BattleError> {
        let mut processes = lock(&self.processes);
        let processes = processes.as_mut().ok_or(BattleError::Closed)?;
        let program = &self.options.program;
        let process = Process::start(program, &self.toolchain, self.options.notify);
        let process = Arc::new(process.map_err(|cause| {
            BattleError::Worker(format!("cannot start {}: {cause}", program.display()))
        })?);
        processes.retain(|known| known.strong_count() > 0);
        processes.push(Arc::downgrade(&process));
        Ok(process)
    }

    pub fn close(&self) {
        // The lock is held throughout, so that a second caller waits too.
        let mut processes = lock(&self.processes);
        for process in processes.take().iter().flatten().filter_map(Weak::upgrade) {
            process.end();
        }
    }

    pub fn is_closed(&self) -> bool {
        lock(&self.processes).is_none()
    }

    pub fn missing_confinement(&self) -> Vec<String> {
        lock(&self.confinement_warnings).iter().cloned().collect()
    }

    /// Gives each warning only once, however many workers send it.
    pub fn warn_unconfined(&self, warning: &str) {
        const MOST_WARNINGS: usize = 8;
        let warning: String = warning.chars().take(500).collect();
        let mut warned = lock(&self.confinement_warnings);
        if warned.len() < MOST_WARNINGS && warned.insert(warning.clone()) {
            (self.options.notify)(&format!("warning: {warning}"));
        }
    }

    pub fn resources_for(
        &self,
        battle: &Battle,
        folders: &data::Folders,
    ) -> Result<BattleResources, BattleError> {
        let mut resources = BattleResources {
            data: folders.load()?,
            ..BattleResources::default()
        };
        if (battle.robots()).any(|robot| robot.package.uses_kotlin()) {
            let mut kotlin = lock(&self.kotlin);
            if kotlin.is_none() {
                let jar = self.toolchain.kotlin_stdlib()?;
                *kotlin = Some(open_library(&jar).map_err(BattleError::Library)?);
            }
            resources.kotlin = kotlin.clone();
        }
        Ok(resources)
    }

    pub fn save(
        &self,
        folders: &data::Folders,
        loaded: &[DataFolder],
        changes: Vec<DataChanges>,
    ) -> Result<(), BattleError> {
        if changes.is_empty() {
            return Ok(());
        }
        // Closing waits for this, so that Ctrl-C leaves no file half written.
        let open = lock(&self.processes);
        open.as_ref().ok_or(BattleError::Closed)?;
        folders.save(loaded, changes, self.options.on_dropped_data)
    }
}
