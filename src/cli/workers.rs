//! The pool behind a command, its limits, and what Ctrl-C does to it.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, Once};
use std::time::{Duration, Instant};
use std::{env, process, thread};

use anyhow::Context;

use super::status::Status;
use super::{RobotFolders, output};
use crate::battle::{BattleError, DEFAULT_WORK_LIMIT, Lineup, WORK_LIMITS};
use crate::jvm::{HEAP_SIZES, Inspection};
use crate::league::LeagueError;
use crate::os;
use crate::toolchain::Toolchain;
use crate::worker::{self, DEFAULT_STALL_LIMIT, Pool, PoolOptions};

/// When a robot that does not end its turn is stopped.
#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// A robot's budget of work, in simple instructions: each turn refills an eighth of it, and a
    /// robot that uses it up is disabled for the round
    #[arg(long, value_name = "N", default_value_t = DEFAULT_WORK_LIMIT,
        value_parser = clap::value_parser!(u64).range(WORK_LIMITS))]
    pub work_limit: u64,
    #[command(flatten)]
    pub machine: MachineLimits,
}

/// What robots may use of the machine.
#[derive(clap::Args)]
pub struct MachineLimits {
    /// The processor time after which a robot that is stuck inside Java's library is sent off
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_STALL_LIMIT.as_secs(),
        value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    stall_limit: u64,
    /// The processor time in a battle after which a slow robot is sent off
    /// [default: 90, or three times the stall limit if that is more]
    #[arg(long, value_name = "SECONDS",
        value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    time_limit: Option<u64>,
    /// The memory that a battle's robots may keep, from 64 to 8192 MB [default: 512 for a duel,
    /// 1024 for a melee]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32)
        .range(i64::from(*HEAP_SIZES.start())..=i64::from(*HEAP_SIZES.end())))]
    pub heap: Option<u32>,
}

impl MachineLimits {
    pub fn apply_to(&self, mut options: PoolOptions) -> PoolOptions {
        options.stall_limit = Duration::from_secs(self.stall_limit);
        options.time_limit = self.time_limit.map(Duration::from_secs);
        options.heap = self.heap;
        options
    }

    /// The options that give another command the same limits, each after a space.
    pub fn options(&self) -> String {
        let stall_limit =
            Some(self.stall_limit).filter(|&own| own != DEFAULT_STALL_LIMIT.as_secs());
        option("stall-limit", stall_limit)
            + &option("time-limit", self.time_limit)
            + &option("heap", self.heap.map(u64::from))
    }

    /// The least time after which a robot can be sent off.
    pub fn shortest(&self) -> Duration {
        Duration::from_secs(self.stall_limit.min(self.time_limit.unwrap_or(u64::MAX)))
    }
}

impl Limits {
    /// The options that give another command the same limits, each after a space.
    pub fn options(&self) -> String {
        let work_limit = Some(self.work_limit).filter(|&limit| limit != DEFAULT_WORK_LIMIT);
        option("work-limit", work_limit) + &self.machine.options()
    }
}

fn option(name: &str, value: Option<u64>) -> String {
    value.map_or_else(String::new, |value| format!(" --{name} {value}"))
}

/// Returns a pool whose first worker is starting, and the robots that it can play.
pub fn start(
    jobs: Option<NonZeroUsize>,
    limits: &Limits,
    folders: &RobotFolders,
) -> anyhow::Result<(Arc<Pool>, Lineup)> {
    start_inspected(jobs, limits, folders, Inspection::default())
}

/// As [`start`], with workers that an author can look into.
pub fn start_inspected(
    jobs: Option<NonZeroUsize>,
    limits: &Limits,
    folders: &RobotFolders,
    inspection: Inspection,
) -> anyhow::Result<(Arc<Pool>, Lineup)> {
    let (pool, toolchain) = open_pool(jobs, &limits.machine, inspection)?;
    // The debugger gets the first worker, which must have the heap for its battle.
    if inspection.debugger_port.is_none() {
        pool.warm_up()?;
    }
    Ok((pool, folders.lineup()?.with_toolchain(toolchain)))
}

/// Returns a pool whose first worker is starting.
pub fn start_pool(
    jobs: Option<NonZeroUsize>,
    limits: &MachineLimits,
) -> anyhow::Result<(Arc<Pool>, Toolchain)> {
    let (pool, toolchain) = idle_pool(jobs, limits)?;
    pool.warm_up()?;
    Ok((pool, toolchain))
}

/// Returns a pool that starts no worker before its first battle.
pub fn idle_pool(
    jobs: Option<NonZeroUsize>,
    limits: &MachineLimits,
) -> anyhow::Result<(Arc<Pool>, Toolchain)> {
    open_pool(jobs, limits, Inspection::default())
}

fn open_pool(
    jobs: Option<NonZeroUsize>,
    limits: &MachineLimits,
    inspection: Inspection,
) -> anyhow::Result<(Arc<Pool>, Toolchain)> {
    let toolchain = Toolchain::prepare()?;
    let mut options = limits.apply_to(options(jobs)?);
    options.inspection = inspection;
    let pool = Arc::new(Pool::new(toolchain.clone(), options));
    close_on_signal(&pool)?;
    Ok((pool, toolchain))
}

/// For workers of this very program.
pub fn options(jobs: Option<NonZeroUsize>) -> anyhow::Result<PoolOptions> {
    let program = os::own_program().context("cannot find this program")?;
    let mut options = PoolOptions::new(program);
    options.jobs = jobs.unwrap_or(options.jobs);
    options.notify = output::diagnose;
    options.on_dropped_data = warn_of_dropped_data;
    if env::var_os("JARENA_EXPLAIN_CLASSES").is_some_and(|value| !value.is_empty()) {
        options.on_fresh_classes = explain_fresh_classes;
    }
    Ok(options)
}

fn explain_fresh_classes(robot: &str, reason: &str) {
    static EXPLAINED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if (EXPLAINED.lock()).is_ok_and(|mut robots| robots.insert(robot.to_owned())) {
        let line = format!("{robot} is loaded anew for each battle: {reason}");
        output::diagnose(&output::printable(&line));
    }
}

fn warn_of_dropped_data(robot: &str) {
    static WARNED: Once = Once::new();
    WARNED.call_once(|| {
        output::diagnose(&format!(
            "warning: {} wrote data files, which are dropped after the battle; \
             `jarena battle` and `jarena batch` keep them with --data DIR",
            output::printable(robot)
        ));
    });
}

/// How long a signal waits for a report, whose reader may have stopped reading.
const REPORT_TIME: Duration = Duration::from_secs(15);
static IS_REPORTING: AtomicBool = AtomicBool::new(false);

pub struct Reporting(());

/// Until this is dropped, a signal only closes the pool, so that the command can print what it has.
pub fn report_before_stopping() -> Reporting {
    IS_REPORTING.store(true, SeqCst);
    Reporting(())
}

impl Drop for Reporting {
    fn drop(&mut self) {
        IS_REPORTING.store(false, SeqCst);
    }
}

/// Workers would end without this too, but only after the shell has its prompt back.
fn close_on_signal(pool: &Arc<Pool>) -> anyhow::Result<()> {
    let signals = os::stop_signals().context("cannot listen for signals")?;
    let pool = Arc::downgrade(pool);
    let listener = thread::Builder::new().spawn(move || {
        for signal in signals {
            if let Some(pool) = pool.upgrade() {
                pool.close();
            }
            let deadline = Instant::now() + REPORT_TIME;
            while IS_REPORTING.load(SeqCst) && Instant::now() < deadline {
                thread::sleep(Duration::from_millis(10));
            }
            signal.obey();
        }
    });
    listener.map(drop).context("cannot start a thread")
}

/// Only a signal closes the pool, and it is about to end the process. That is no error to print.
pub fn wait_if_interrupted(error: &anyhow::Error) {
    while matches!(error.downcast_ref(), Some(BattleError::Closed))
        || error
            .downcast_ref()
            .is_some_and(LeagueError::is_interruption)
    {
        thread::park();
    }
}

/// The arguments of the hidden command that a pool runs.
#[derive(clap::Args)]
pub struct Arguments {
    parent_version: String,
    temporary: PathBuf,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let status = worker::run_worker(&arguments.parent_version, &arguments.temporary)?;
    process::exit(status)
}
