//! What `challenge`, `compare`, `tune` and `forecast` share: their options, their store, and a
//! report that Ctrl-C does not cut off.

mod bed;
mod incidents;
mod progress;
mod verdict_options;
mod versus;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use bed::{BedFile, BedOptions};
pub use incidents::{Incidents, NOT_REPEATABLE, SAVED_DATA_DOUBT};
use jarena_rules::Rules;
pub use progress::Progress;
use serde::Serialize;
pub use verdict_options::VerdictOptions;
pub use versus::Versus;

use super::battle_command::battle_command;
use super::status::Status;
use super::workers::{self, Limits};
use super::{RobotFolders, output};
use crate::authoring::TestBed;
use crate::authoring::results::{JournalError, PlayError, Player, ResultsFile, Store};
use crate::bad_input::BadInput;
use crate::battle::{BattleError, Lineup};
use crate::formats::Style;
use crate::jar::Contestant;
use crate::worker::Pool;

#[derive(clap::Args)]
pub struct Measuring {
    #[command(flatten)]
    pub folders: RobotFolders,
    /// Keep battles in this file alone, instead of in the store that all measurements share
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Start each battle from the data in the robots' jars, not from what they saved in earlier ones
    #[arg(long)]
    fresh_data: bool,
    /// The copies of the saved data that each lineup has, which play its seasons in turn
    #[arg(long, value_name = "N", default_value_t = 4, conflicts_with = "fresh_data",
        value_parser = clap::value_parser!(u32).range(1..=4096))]
    chains: u32,
    /// The number that every battle's seed is derived from
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        allow_negative_numbers = true
    )]
    pub seed: i64,
    /// The most battles to play at once [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    jobs: Option<u16>,
    /// Print the findings as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

/// A report, with what this run has added to it.
#[derive(Serialize)]
struct WithRun<'a, R> {
    #[serde(flatten)]
    report: &'a R,
    played: usize,
    interrupted: bool,
}

impl Measuring {
    /// No worker starts until a battle must be played. `beside_bed` is a challenge's results file.
    pub fn open(
        &self,
        beside_bed: Option<(PathBuf, ResultsFile)>,
    ) -> anyhow::Result<(Arc<Pool>, Lineup, Store)> {
        let jobs = self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()));
        let (pool, toolchain) = workers::idle_pool(jobs, &self.limits.machine)?;
        let mut store = Store::new(toolchain.results_dir(), self.limits.machine.options());
        let own = self.results.clone().map(|path| (path, ResultsFile::Alone));
        if let Some((path, role)) = own.or(beside_bed) {
            match store.use_file(&path, role) {
                Ok(damaged) => damaged.iter().for_each(|line| {
                    warn(&format!(
                        "{}: line {line} is damaged, and is left out",
                        path.display()
                    ));
                }),
                Err(error) if role == ResultsFile::Source => warn(&error.to_string()),
                Err(error) => return Err(bad_results(error)),
            }
        }
        Ok((
            pool,
            self.folders.lineup()?.with_toolchain(toolchain),
            store,
        ))
    }

    pub fn results(&self) -> Option<&Path> {
        self.results.as_deref()
    }

    pub fn test_bed(&self, lineups: Vec<Vec<Contestant>>, rules: Rules, style: Style) -> TestBed {
        TestBed {
            lineups,
            rules,
            style,
            work_limit: self.limits.work_limit,
            seed: self.seed,
            chains: (!self.fresh_data).then_some(self.chains),
        }
    }

    /// The `jarena battle` command for the robots that these words name.
    pub fn command(
        &self,
        robot: &String,
        opponents: &[String],
        rules: &Rules,
        seed: i64,
    ) -> String {
        let robots = [robot].into_iter().chain(opponents);
        battle_command(robots, rules, seed, &self.folders, &self.limits)
    }

    /// Prints the report, as JSON or as the text. After a signal, the process then ends by it.
    pub fn finish(
        &self,
        player: &Player,
        report: &impl Serialize,
        text: String,
        status: Status,
    ) -> anyhow::Result<Status> {
        match self.json {
            true => output::print_json(&WithRun {
                report,
                played: player.played,
                interrupted: player.is_interrupted,
            })?,
            false => output::print(&text)?,
        }
        if player.is_interrupted {
            output::diagnose("Stopped early. The same command goes on from here.");
            return Err(BattleError::Closed.into());
        }
        player.store.prune();
        Ok(status)
    }
}

pub fn contestant(lineup: &mut Lineup, word: &String) -> anyhow::Result<Contestant> {
    Ok(lineup.contestants(std::slice::from_ref(word))?.remove(0))
}

pub fn warn(warning: &str) {
    output::diagnose(&format!("warning: {warning}"));
}

/// For `map_err`, so that the exit status says whose fault it is.
pub fn failure(error: impl Into<PlayError>) -> anyhow::Error {
    match error.into() {
        PlayError::Battle(error) => error.into(),
        PlayError::Journal(error) => bad_results(error),
    }
}

fn bad_results(error: JournalError) -> anyhow::Error {
    let message =
        format!("{error}; --results names another file, and JARENA_RESULTS another store");
    match &error {
        JournalError::Unusable { cause, .. } => BadInput::unless_machine_fault(cause, message),
        _ => BadInput(message).into(),
    }
}
