//! `jarena batch`: reading, playing and printing are three steps, joined by iterators.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::batch_input::{self, Line};
use super::status::{BadInput, Status};
use super::{RobotFolders, output};
use crate::battle::{Battle, BattleResult, Engine, Lineup};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file, or - for standard input, with lines like {"robots": ["demo.Orbiter", "demo.Weaver"],
    /// "rounds": 35, "field": [800, 600], "seed": 1}
    #[arg(value_name = "FILE")]
    file: PathBuf,
    #[command(flatten)]
    folders: RobotFolders,
    /// The most battles to play at once; this version plays one at a time
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

/// What has become of one line of the input.
struct Entry<T> {
    line: usize,
    outcome: anyhow::Result<T>,
}

/// An error in place of an entry ends the batch, as the input cannot be read any further.
type Step<T> = Result<Entry<T>, BadInput>;

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let lines = batch_input::read(&arguments.file)?;
    let mut lineup = arguments.folders.lineup()?;
    let engine = Engine::start(lineup.toolchain()?)?;
    let battles = lines.map(|line| Ok(look_up(line?, &mut lineup)));
    print(play(battles, engine))
}

fn look_up(line: Line, lineup: &mut Lineup) -> Entry<Battle> {
    let outcome = line.request.map_err(Into::into).and_then(|request| {
        let contestants = lineup.contestants(&request.robots)?;
        Ok(Battle::new(contestants, request.rules, request.seed))
    });
    Entry {
        line: line.number,
        outcome,
    }
}

/// Gives the results in the order of the battles.
fn play(
    battles: impl Iterator<Item = Step<Battle>>,
    mut engine: Engine,
) -> impl Iterator<Item = Step<BattleResult>> {
    battles.map(move |entry| {
        let Entry { line, outcome } = entry?;
        let outcome = outcome.and_then(|battle| Ok(engine.run(&battle, &mut ())?));
        Ok(Entry { line, outcome })
    })
}

fn print(results: impl Iterator<Item = Step<BattleResult>>) -> anyhow::Result<Status> {
    let mut worst = Status::Success;
    for entry in results {
        let Entry { line, outcome } = entry?;
        match outcome {
            Ok(result) => output::print_json(&result)?,
            Err(error) => {
                worst = worst.max(Status::of(&error));
                let message = format!("line {line}: {error:#}");
                output::diagnose(&format!("error: {message}"));
                output::print_json(&serde_json::json!({ "error": message }))?;
            }
        }
    }
    Ok(worst)
}
