//! The worker proper: it confines itself, starts Java, and plays the battles that it is sent.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{env, mem, thread};

use jarena_rules::{Game, PackedReply, Reply};

use super::process::{JAVA_STAMP, PANICKED};
use super::protocol::{self, Answer, Report, Turn, pack};
use super::task::Task;
use super::watchdog::Watchdog;
use crate::battle::outside::Hold;
use crate::battle::{
    BattleError, Debugging, Engine, Eviction, Host, Limits, Note, Observer, Roster, Timekeeper,
};
use crate::jvm::{Heap, Inspection};
use crate::os::{self, ThreadClock, stack_guard};
use crate::toolchain::Toolchain;

const BUFFER_BYTES: usize = 1 << 16;
/// Replaces the limits on time under a debugger, which stops robots and slows them down.
const NO_LIMIT: Duration = Duration::from_secs(100 * 365 * 24 * 3600);

/// The pipe to the parent, which the battle's thread shares with the watchdog.
struct Parent(Mutex<BufWriter<File>>);

impl Parent {
    fn send(&self, report: &Report) -> io::Result<()> {
        let mut out = self.0.lock().expect("a panic ends the worker");
        protocol::send(&mut *out, report)?;
        match report {
            Report::Turn(_) => Ok(()),
            _ => out.flush(),
        }
    }

    fn flush(&self) -> io::Result<()> {
        self.0.lock().expect("a panic ends the worker").flush()
    }
}

/// Serves in the working directory, until the parent leaves or the JVM is spoilt. Returns the exit
/// status only if Java was never started.
pub fn run(tasks: File, reports: File) -> io::Result<i32> {
    std::panic::set_hook(Box::new(|panic| {
        let _ = writeln!(io::stderr(), "{panic}");
        os::exit(PANICKED)
    }));
    let toolchain = parents_toolchain()?;
    let mut tasks = BufReader::new(tasks);
    let Ok((heap, inspection)) = protocol::receive::<(Heap, Inspection)>(&mut tasks, u32::MAX)
    else {
        return Ok(0);
    };
    let parent = BufWriter::with_capacity(BUFFER_BYTES, reports);
    let parent = Arc::new(Parent(Mutex::new(parent)));
    let cached = [toolchain.shim_jar().parent(), toolchain.class_archive()];
    let needs = os::Needs {
        java_home: toolchain.java_home(),
        readable: cached.into_iter().flatten().collect(),
        scratch: ".".as_ref(),
        memory_bytes: heap.process_bytes(),
        debugger_port: inspection.debugger_port,
    };
    for warning in os::confine(&needs)? {
        parent.send(&Report::Unconfined(warning))?;
    }
    let battles = thread::Builder::new().name("battle".into());
    let battles = battles.stack_size(os::STACK_BYTES).spawn(move || {
        let last = match run_tasks(&toolchain, heap, inspection, tasks, &parent) {
            Ok(()) => os::exit(0),
            Err(BattleError::Evict(eviction)) => Report::Evict(eviction),
            Err(BattleError::Unexplained) => Report::Unexplained,
            Err(error) => Report::Failed(error.to_string()),
        };
        os::exit(parent.send(&last).is_err().into())
    })?;
    battles.join().expect("a panic ends the worker")
}

/// The parent has filled the cache, so this builds only what has been deleted or damaged since.
fn parents_toolchain() -> io::Result<Toolchain> {
    let toolchain = Toolchain::prepare().map_err(io::Error::other)?;
    if env::var(JAVA_STAMP) != Ok(toolchain.java_stamp()) {
        let home = toolchain.java_home().display();
        return Err(io::Error::other(format!(
            "the Java in {home} has changed since jarena started; start jarena again"
        )));
    }
    Ok(toolchain)
}

fn run_tasks(
    toolchain: &Toolchain,
    heap: Heap,
    inspection: Inspection,
    mut tasks: BufReader<File>,
    parent: &Arc<Parent>,
) -> Result<(), BattleError> {
    let (alarm, clock) = (parent.clone(), ThreadClock::of_this_thread());
    let watchdog = Watchdog::start(clock, heap.process_bytes(), move |report| {
        os::exit(alarm.send(&report).is_err().into())
    })?;
    let mut warning = None;
    let connected = || warning = os::forbid_connections();
    let mut engine = Engine::start(toolchain, heap, inspection, connected)?;
    if let Some(warning) = warning {
        parent.send(&Report::Unconfined(warning))?;
    }
    let debugs = inspection.debugger_port.is_some();
    stack_guard::install()?;
    let mut packages = HashMap::new();
    while let Ok(task) = protocol::receive(&mut tasks, u32::MAX) {
        toolchain.check_unchanged()?;
        let task = match task {
            Task::Play(task) => task,
            Task::Rewrite(update, hash, rewrite_options) => {
                let package = update.open(&mut packages, |packages| packages[&hash].clone());
                let classes = engine.rewrite(&package, &rewrite_options)?;
                parent.send(&Report::Rewritten(pack(classes)))?;
                continue;
            }
        };
        let mut options = task.options;
        if debugs {
            (options.stall_limit, options.time_limit) = (NO_LIMIT, NO_LIMIT);
        }
        let (battle, resources) = task.open(&mut packages);
        let mut reporter = Reporter {
            parent,
            watchdog: &watchdog,
            wants_turns: options.turns && !options.relayed,
            is_live: options.live,
            wants_console: options.console,
            step: 0,
            console: Vec::new(),
            debugging: Vec::new(),
        };
        let mut exchange = options.relayed.then(|| Exchange {
            tasks: &mut tasks,
            parent,
            watchdog: &watchdog,
            robots: Roster::new(&battle.contestants).outside_robots(),
            hold: None,
            step: 0,
        });
        let outside = exchange.as_mut().map(|host| host as &mut dyn Host);
        let limits = Limits {
            heap: options.heap,
            time: options.time_limit,
            timekeeper: &Overtime {
                parent,
                watchdog: &watchdog,
            },
        };
        watchdog.begin_battle(options.stall_limit, options.time_limit);
        let outcome = engine.run(&battle, &resources, limits, outside, &mut reporter);
        watchdog.rest();
        toolchain.check_unchanged()?;
        let (result, ending) = outcome?;
        if inspection.is_on() {
            parent.send(&Report::Inspected(ending.inspected))?;
        }
        if ending.retires {
            parent.send(&Report::Retiring)?;
        }
        parent.send(&Report::Finished(Box::new(result), ending.data))?;
    }
    Ok(())
}

/// Passes slow robots from the watchdog to the battle, and their evictions to the parent.
struct Overtime<'a> {
    parent: &'a Parent,
    watchdog: &'a Watchdog,
}

impl Timekeeper for Overtime<'_> {
    fn take_overtime(&self) -> Option<usize> {
        self.watchdog.take_overtime()
    }

    fn sent_off(&self, eviction: Eviction) -> Result<(), BattleError> {
        // A slow parent blocks this, which is no stall.
        self.watchdog.rest();
        self.parent.send(&Report::SentOff(eviction))?;
        self.watchdog.expect(eviction.round, eviction.turn);
        Ok(())
    }
}

/// The worker's side of the [relay](super::relay). It reports each turn in place of the
/// [`Reporter`], so that the parent has the jars' replies by the time that it needs them.
struct Exchange<'a> {
    tasks: &'a mut BufReader<File>,
    parent: &'a Parent,
    watchdog: &'a Watchdog,
    robots: Vec<usize>,
    hold: Option<Hold>,
    step: u64,
}

impl Host for Exchange<'_> {
    fn wake(
        &mut self,
        game: &Game,
        replies: &mut [Reply],
        notes: &mut Vec<Note>,
    ) -> Result<(), BattleError> {
        // Outside robots may think for as long as the parent lets them.
        self.watchdog.rest();
        self.hold.take_if(|hold| hold.is_over(game));
        let mut turn = Turn {
            step: self.step,
            waits: self.hold.is_none(),
            replies: replies.iter().copied().map(PackedReply::from).collect(),
            ..Turn::default()
        };
        self.step += 1;
        for note in mem::take(notes) {
            match note {
                Note::Console { robot, text } => turn.console.push((robot, text)),
                Note::Debugging { robot, debugging } => turn.debugging.push((robot, debugging)),
                Note::Incident { .. } => notes.push(note),
            }
        }
        self.parent.send(&Report::Turn(turn))?;
        if let Some(hold) = &mut self.hold {
            hold.reply(game, replies);
            return Ok(());
        }
        self.parent.flush()?;
        let answer: Answer = protocol::receive(self.tasks, u32::MAX)?;
        for (&robot, packed) in self.robots.iter().zip(answer.replies) {
            replies[robot] = packed.into();
        }
        self.hold = answer.hold;
        Ok(())
    }

    /// Takes the answer to the [`Reporter`]'s `RoundsPlayed`.
    fn goes_on(&mut self, game: &Game) -> Result<bool, BattleError> {
        self.watchdog.rest();
        let goes_on = protocol::receive(self.tasks, u32::MAX)?;
        self.watchdog.expect(game.round() + 1, 0);
        Ok(goes_on)
    }
}

/// Tells the watchdog which turn comes next, and the parent what its observer wants.
struct Reporter<'a> {
    parent: &'a Parent,
    watchdog: &'a Watchdog,
    wants_turns: bool,
    is_live: bool,
    wants_console: bool,
    step: u64,
    console: Vec<(usize, String)>,
    debugging: Vec<(usize, Debugging)>,
}

impl Reporter<'_> {
    /// A slow parent blocks this, which is no stall.
    fn send(&self, report: &Report) -> io::Result<()> {
        self.watchdog.rest();
        self.parent.send(report)
    }
}

impl Observer for Reporter<'_> {
    fn wants_console(&self) -> bool {
        self.wants_console
    }

    fn console(&mut self, robot: usize, text: &str) -> io::Result<()> {
        self.console.push((robot, text.to_owned()));
        Ok(())
    }

    fn debugging(&mut self, robot: usize, debugging: &Debugging) -> io::Result<()> {
        self.debugging.push((robot, debugging.clone()));
        Ok(())
    }

    fn round_started(&mut self, game: &Game, replies: &[Reply]) -> io::Result<()> {
        self.turn_ended(game, replies)
    }

    fn turn_ended(&mut self, game: &Game, replies: &[Reply]) -> io::Result<()> {
        if self.wants_turns || !self.console.is_empty() || !self.debugging.is_empty() {
            let wanted = if self.wants_turns { replies } else { &[] };
            let turn = Turn {
                step: self.step,
                console: mem::take(&mut self.console),
                debugging: mem::take(&mut self.debugging),
                replies: wanted.iter().copied().map(PackedReply::from).collect(),
                waits: false,
            };
            self.send(&Report::Turn(turn))?;
            if self.is_live {
                self.parent.flush()?;
            }
        }
        self.step += 1;
        self.watchdog.expect(game.round(), game.turn() + 1);
        Ok(())
    }

    fn progress(&mut self, rounds_played: u32) -> io::Result<()> {
        self.send(&Report::RoundsPlayed(rounds_played))?;
        self.watchdog.expect(rounds_played, 0);
        Ok(())
    }
}
