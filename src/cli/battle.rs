//! `jarena battle`.

use std::fs::File;
use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use indicatif::ProgressBar;

use super::console::ConsoleFiles;
use super::destination::Destination;
use super::rule_options::RuleOptions;
use super::status::{BadInput, Status};
use super::viewing::Viewing;
use super::workers::{self, Limits};
use super::{RobotFolders, output, report};
use crate::battle::{
    Battle, BattleError, Debugging, Observer, Recorder, Roster, Trace, random_seed,
};
use crate::rules::{Game, Reply};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("recorded").multiple(true))]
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
    /// Write a recording to this file, for `jarena replay`
    #[arg(long, value_name = "FILE", group = "recorded")]
    record: Option<PathBuf>,
    /// Record robots' debug painting and debug properties too
    #[arg(long, requires = "recorded")]
    paint: bool,
    /// Show the battle in the browser once it is played
    #[arg(long, group = "recorded")]
    watch: bool,
    #[command(flatten)]
    viewing: Viewing,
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
    if arguments.viewing.is_given() && !arguments.watch {
        return Err(BadInput("--port and --no-open need --watch".to_owned()).into());
    }
    let record = arguments
        .record
        .as_deref()
        .map(Destination::new)
        .transpose()?;
    let viewer = arguments
        .watch
        .then(|| arguments.viewing.listen())
        .transpose()?;
    let one = Some(NonZeroUsize::MIN);
    let (pool, mut lineup) = workers::start(one, &arguments.limits, &arguments.folders)?;
    let contestants = lineup.contestants(&arguments.contestants)?;
    let seed = arguments.seed.unwrap_or_else(random_seed);
    let mut battle = Battle::new(contestants, rules, seed);
    battle.data = arguments.data;
    battle.reuse_classes = false;
    battle.paint = arguments.paint;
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
        recorder: (record.is_some() || viewer.is_some()).then(|| Recorder::new(&battle)),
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
    let recording = audience.recorder.map(|recorder| recorder.finish(&result));
    let (recording, recorded) = match recording.transpose() {
        Ok(recording) => (recording, Ok(())),
        Err(cause) => (
            None,
            Err(BadInput(format!("cannot record the battle: {cause}"))),
        ),
    };
    // Neither a full disk nor a closed pipe may cost both the result and the recording.
    let written = (record.zip(recording.as_ref())).map_or(Ok(()), |(file, recording)| {
        file.write(&recording.to_bytes())
    });

    if arguments.json {
        output::print_json(&result)?;
    } else {
        output::print(&report::describe(&result))?;
    }
    saved?;
    recorded?;
    written?;
    if let Some((viewer, recording)) = viewer.zip(recording) {
        drop(pool);
        viewer.show(&recording)?;
    }
    Ok(Status::Success)
}

/// All that follows the battle while it is played.
struct Audience {
    progress: ProgressBar,
    trace: Option<Trace<File>>,
    consoles: Option<ConsoleFiles>,
    recorder: Option<Recorder>,
}

impl Audience {
    fn tell(
        &mut self,
        mut news: impl FnMut(&mut dyn Observer) -> io::Result<()>,
    ) -> io::Result<()> {
        self.trace.as_mut().map_or(Ok(()), |trace| news(trace))?;
        self.recorder
            .as_mut()
            .map_or(Ok(()), |recorder| news(recorder))
    }
}

impl Observer for Audience {
    fn wants_turns(&self) -> bool {
        self.trace.is_some() || self.recorder.is_some()
    }

    fn progress(&mut self, rounds_played: u32) -> io::Result<()> {
        self.progress.set_position(rounds_played.into());
        self.consoles.as_mut().map_or(Ok(()), ConsoleFiles::flush)
    }

    fn wants_console(&self) -> bool {
        self.consoles.is_some() || self.recorder.is_some()
    }

    fn console(&mut self, robot: usize, text: &str) -> io::Result<()> {
        self.tell(|observer| observer.console(robot, text))?;
        (self.consoles.as_mut()).map_or(Ok(()), |consoles| consoles.write(robot, text))
    }

    fn debugging(&mut self, robot: usize, debugging: &Debugging) -> io::Result<()> {
        self.tell(|observer| observer.debugging(robot, debugging))
    }

    fn round_started(&mut self, game: &Game, replies: &[Reply]) -> io::Result<()> {
        self.tell(|observer| observer.round_started(game, replies))
    }

    fn turn_ended(&mut self, game: &Game, replies: &[Reply]) -> io::Result<()> {
        self.tell(|observer| observer.turn_ended(game, replies))
    }

    fn round_ended(&mut self, game: &Game) -> io::Result<()> {
        self.tell(|observer| observer.round_ended(game))
    }
}
