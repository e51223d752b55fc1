//! `jarena league`, with one file for each of its commands.

mod add;
mod build;
mod create;
mod cup;
mod export;
mod remove;
mod retry;
mod run;
mod serve;
mod show;
mod site;
mod verify;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::status::Status;
use super::{output, workers};
use crate::league::examiner::Examiner;
use crate::league::store::Store;
use crate::league::{LeagueError, wait};
use crate::toolchain::Toolchain;
use crate::worker::Pool;

#[derive(clap::Args)]
#[command(after_help = "Try: jarena league build robots/")]
pub struct Arguments {
    /// The league's SQLite file, or a postgres:// URL
    #[arg(
        long,
        global = true,
        value_name = "DATABASE",
        default_value = "league.db"
    )]
    league: String,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Go from robots to a ranking site: create or open, add, run, and write the site
    Build(build::Arguments),
    /// Make an empty league
    Create(create::Arguments),
    /// Enter jars, sources, folders of them, or a RoboRumble participants list
    Add(add::Arguments),
    /// Take robots out of the tables; their battles are kept
    Remove(remove::Arguments),
    /// Give deactivated robots another probation
    Retry(retry::Arguments),
    /// Play until every pairing has its battles
    Run(run::Arguments),
    /// Print the rankings
    Show(show::Arguments),
    /// Write the rankings or the pairings as CSV or JSON
    Export(export::Arguments),
    /// Play stored battles again, and compare them
    Verify(verify::Arguments),
    /// Serve the league's website, which follows the battles as they are played
    Serve(serve::Arguments),
    /// Write the league's website as static files
    Site(site::Arguments),
    /// Play a knockout seeded from the table, and write a page that shows it match by match
    Cup(cup::Arguments),
}

pub fn run(Arguments { league, command }: Arguments) -> anyhow::Result<Status> {
    let store = match &command {
        Command::Build(arguments) => arguments.settings.open_or_create(&league)?,
        Command::Create(arguments) => arguments.create(&league)?,
        _ => wait(Store::open(&league))?,
    };
    let status = match command {
        Command::Build(arguments) => build::run(&store, arguments),
        Command::Create(_) => Ok(Status::Success),
        Command::Add(arguments) => add::run(&store, arguments),
        Command::Remove(arguments) => remove::run(&store, arguments),
        Command::Retry(arguments) => retry::run(&store, arguments),
        Command::Run(arguments) => run::run(&store, arguments),
        Command::Show(arguments) => show::run(&store, arguments),
        Command::Export(arguments) => export::run(&store, &league, arguments),
        Command::Verify(arguments) => verify::run(&store, arguments),
        Command::Serve(arguments) => serve::run(&store, arguments),
        Command::Site(arguments) => site::run(&store, arguments),
        Command::Cup(arguments) => cup::run(&store, &league, arguments),
    };
    wait(store.close());
    status
}

/// How battles are played, where that changes no repeatable result.
#[derive(clap::Args)]
struct WorkerOptions {
    /// The most battles to play at once [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    jobs: Option<u16>,
    #[command(flatten)]
    limits: workers::MachineLimits,
}

struct Workers {
    pool: Arc<Pool>,
    toolchain: Toolchain,
    jobs: usize,
    slow_after: Duration,
}

impl Workers {
    fn examiner<'a>(&'a self, store: &'a Store, jar_folders: &'a [PathBuf]) -> Examiner<'a> {
        Examiner {
            store,
            pool: &self.pool,
            toolchain: &self.toolchain,
            jar_folders,
        }
    }
}

impl WorkerOptions {
    fn start(&self) -> anyhow::Result<Workers> {
        let jobs = self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()));
        let (pool, toolchain) = workers::start_pool(jobs, &self.limits)?;
        Ok(Workers {
            pool,
            toolchain,
            jobs: jobs.map_or_else(crate::parallel::cores, usize::from),
            slow_after: self.limits.shortest(),
        })
    }
}

/// Reports what went wrong with one entry or battle, so that the rest can go on. A failing
/// database or a signal would fail them all, and so is an error.
fn report(subject: &str, error: LeagueError) -> anyhow::Result<Status> {
    if error.is_interruption() || matches!(&error, LeagueError::Store(cause) if cause.is_fault()) {
        return Err(error.into());
    }
    output::diagnose(&match error.to_string() {
        message if message.starts_with(subject) => format!("error: {message}"),
        message => format!("error: {}: {message}", output::printable(subject)),
    });
    Ok(Status::of(&error.into()))
}
