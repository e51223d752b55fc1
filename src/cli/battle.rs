//! `jarena battle`.

use std::fs::File;
use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use indicatif::ProgressBar;

use super::console::ConsoleFiles;
use super::rule_options::RuleOptions;
use super::status::{BadInput, Status};
use super::workers::{self, Limits};
use super::{RobotFolders, output, report};
use crate::battle::{Battle, BattleError, Observer, Roster, Trace, random_seed};
use crate::rules::{Game, Reply};

#[derive(clap::Args)]
pub struct Arguments {
    /// A jar, a .java file, a class folder, or the name of a robot or team
    #[arg(required = true, value_name = "ROBOT")]
    contestants: Vec<String>,
    #[command(flatten)]
    folders: RobotFolders,
    /// Decides everything that is left to chance [default: a new one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    /// Write the state after each turn to this file, as lines of JSON
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write what each robot prints to a file in this folder
    #[arg(long, value_name = "DIR")]
    console: Option<PathBuf>,
    /// Keep robots' data files in this folder between battles
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let rules = arguments.rules.into_rules()?;
    let one = Some(NonZeroUsize::MIN);
    let (pool, mut lineup) = workers::start(one, &arguments.limits, &arguments.folders)?;
    let contestants = lineup.contestants(&arguments.contestants)?;
    let seed = arguments.seed.unwrap_or_else(random_seed);
    let mut battle = Battle::new(contestants, rules, seed);
    battle.data = arguments.data;
    battle.reuse_classes = false;
    battle.work_limit = arguments.limits.work_limit;
    battle.validate()?;

    // Only now that the battle can start are the files of an earlier one replaced.
    let trace = (arguments.trace.as_deref())
        .map(|path| File::create(path).map_err(BadInput::cannot("write", path)));
    let consoles = (arguments.console.as_deref())
        .map(|folder| ConsoleFiles::create(folder, &Roster::new(&battle.contestants)));
    let mut audience = Audience {
        consoles: consoles.transpose()?,
        trace: trace.transpose()?.map(Trace::new),
        progress: match arguments.json {
            true => ProgressBar::hidden(),
            false => output::progress_bar(Some(battle.rules.rounds.into()), "rounds"),
        },
    };
    let (result, saved) = match pool.run(&battle, &mut audience) {
        Err(BattleError::Unsaved { result, cause }) => (*result, Err(*cause)),
        outcome => (outcome?, Ok(())),
    };
    audience.progress.finish_and_clear();

    if arguments.json {
        output::print_json(&result)?;
    } else {
        output::print(&report::describe(&result))?;
    }
    saved?;
    Ok(Status::Success)
}

/// All that follows the battle while it is played.
struct Audience {
    progress: ProgressBar,
    trace: Option<Trace<File>>,
    consoles: Option<ConsoleFiles>,
}

impl Observer for Audience {
    fn wants_turns(&self) -> bool {
        self.trace.is_some()
    }

    fn progress(&mut self, rounds_played: u32) -> io::Result<()> {
        self.progress.set_position(rounds_played.into());
        self.consoles.as_mut().map_or(Ok(()), ConsoleFiles::flush)
    }

    fn wants_console(&self) -> bool {
        self.consoles.is_some()
    }

    fn console(&mut self, robot: usize, text: &str) -> io::Result<()> {
        (self.consoles.as_mut()).map_or(Ok(()), |consoles| consoles.write(robot, text))
    }

    fn turn_ended(&mut self, game: &Game, replies: &[Reply]) -> io::Result<()> {
        (self.trace.as_mut()).map_or(Ok(()), |trace| trace.turn_ended(game, replies))
    }

    fn round_ended(&mut self, game: &Game) -> io::Result<()> {
        (self.trace.as_mut()).map_or(Ok(()), |trace| trace.round_ended(game))
    }
}
