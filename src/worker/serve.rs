//! The worker proper: it confines itself, starts Java, and plays the battles that it is sent.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::sync::{Arc, Mutex};
use std::{mem, thread};

use jarena_rules::{Game, PackedReply, Reply};

use super::os::{self, ThreadClock, stack_guard};
use super::process::PANICKED;
use super::protocol::{self, Report, Turn, pack};
use super::task::Task;
use super::watchdog::Watchdog;
use crate::battle::{
    BattleError, Debugging, Engine, Eviction, Host, Limits, Note, Observer, Roster, Timekeeper,
};
use crate::jvm::Heap;
use crate::toolchain::Toolchain;

const BUFFER_BYTES: usize = 1 << 16;

/// The line to the parent, which the battle's thread shares with the watchdog.
struct Outbox(Mutex<BufWriter<File>>);

impl Outbox {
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

/// Serves in the working directory, until the parent leaves or the JVM is spoilt.
pub fn run(toolchain: Toolchain) -> io::Result<()> {
    // Unwinding would remove the folder that this process shares with its supervisor.
    std::panic::set_hook(Box::new(|panic| {
        let _ = writeln!(io::stderr(), "{panic}");
        os::exit(PANICKED)
    }));
    let line = os::take_standard_input()?;
    let outbox = BufWriter::with_capacity(BUFFER_BYTES, line.try_clone()?);
    let outbox = Arc::new(Outbox(Mutex::new(outbox)));
    os::limit_files()?;
    #[cfg(target_os = "linux")]
    let missing = os::confinement::confine(&os::confinement::needed_by(&toolchain), ".".as_ref())?;
    #[cfg(not(target_os = "linux"))]
    let missing = ["only Linux can confine the processes that run robots".to_owned()];
    for wall in missing {
        outbox.send(&Report::MissingWall(wall))?;
    }
    let battles = thread::Builder::new().name("battle".into());
    let battles = battles
        .stack_size(stack_guard::STACK_BYTES)
        .spawn(move || {
            let last = match play_orders(&toolchain, line, &outbox) {
                Ok(()) => os::exit(0),
                Err(BattleError::Evict(eviction)) => Report::Evict(eviction),
                Err(BattleError::Unexplained) => Report::Unexplained,
                Err(error) => Report::Failed(error.to_string()),
            };
            os::exit(outbox.send(&last).is_err().into())
        })?;
    battles.join().expect("a panic ends the worker")
}

fn play_orders(toolchain: &Toolchain, line: File, outbox: &Arc<Outbox>) -> Result<(), BattleError> {
    let mut line = BufReader::new(line);
    let Ok(heap) = protocol::receive::<Heap>(&mut line, u32::MAX) else {
        return Ok(());
    };
    let (alarm, clock) = (outbox.clone(), ThreadClock::of_this_thread());
    let watchdog = Watchdog::start(clock, heap.process_bytes(), move |report| {
        os::exit(alarm.send(&report).is_err().into())
    })?;
    let mut engine = Engine::start(toolchain, heap)?;
    stack_guard::install()?;
    let mut packages = HashMap::new();
    while let Ok(task) = protocol::receive(&mut line, u32::MAX) {
        toolchain.check_unchanged()?;
        let order = match task {
            Task::Play(order) => order,
            Task::Rewrite(delivery, hash, rewrite_options) => {
                let package = delivery.open(&mut packages, |packages| packages[&hash].clone());
                let classes = engine.rewrite(&package, &rewrite_options)?;
                outbox.send(&Report::Rewritten(pack(classes)))?;
                continue;
            }
        };
        let watch = order.watch;
        let (battle, resources) = order.open(&mut packages);
        let mut reporter = Reporter {
            outbox,
            watchdog: &watchdog,
            wants_turns: watch.turns && !watch.relayed,
            wants_console: watch.console,
            step: 0,
            console: Vec::new(),
            debugging: Vec::new(),
        };
        let mut exchange = watch.relayed.then(|| Exchange {
            line: &mut line,
            outbox,
            watchdog: &watchdog,
            seats: Roster::new(&battle.contestants).outside_seats(),
            step: 0,
        });
        let outside = exchange.as_mut().map(|host| host as &mut dyn Host);
        let limits = Limits {
            heap: watch.heap,
            time: watch.time_limit,
            timekeeper: &Overtime {
                outbox,
                watchdog: &watchdog,
            },
        };
        watchdog.begin_battle(watch.stall_limit, watch.time_limit);
        let outcome = engine.run(&battle, &resources, limits, outside, &mut reporter);
        watchdog.rest();
        toolchain.check_unchanged()?;
        let (result, ending) = outcome?;
        if ending.retires {
            outbox.send(&Report::Retiring)?;
        }
        let written = ending.written.into_iter();
        let written = written.map(|(class, files)| (class, pack(files)));
        outbox.send(&Report::Finished(Box::new(result), written.collect()))?;
    }
    Ok(())
}

/// Passes slow robots from the watchdog to the battle, and their evictions to the parent.
struct Overtime<'a> {
    outbox: &'a Outbox,
    watchdog: &'a Watchdog,
}

impl Timekeeper for Overtime<'_> {
    fn take_overtime(&self) -> Option<usize> {
        self.watchdog.take_overtime()
    }

    fn sent_off(&self, eviction: Eviction) -> Result<(), BattleError> {
        // A slow parent blocks this, which is no stall.
        self.watchdog.rest();
        self.outbox.send(&Report::SentOff(eviction))?;
        self.watchdog.expect(eviction.round, eviction.turn);
        Ok(())
    }
}

/// The worker's side of the [relay](super::relay). It reports each turn in place of the
/// [`Reporter`], so that the parent has the jars' replies by the time that it needs them.
struct Exchange<'a> {
    line: &'a mut BufReader<File>,
    outbox: &'a Outbox,
    watchdog: &'a Watchdog,
    seats: Vec<usize>,
    step: u64,
}

impl Host for Exchange<'_> {
    fn wake(
        &mut self,
        _game: &Game,
        replies: &mut [Reply],
        notes: &mut Vec<Note>,
    ) -> Result<(), BattleError> {
        // Outside robots may think for as long as the parent lets them.
        self.watchdog.rest();
        let mut turn = Turn {
            step: self.step,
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
        self.outbox.send(&Report::Turn(turn))?;
        self.outbox.flush()?;
        let answer: Vec<PackedReply> = protocol::receive(self.line, u32::MAX)?;
        for (&seat, packed) in self.seats.iter().zip(answer) {
            replies[seat] = packed.into();
        }
        Ok(())
    }
}

/// Tells the watchdog which turn comes next, and the parent what its observer wants.
struct Reporter<'a> {
    outbox: &'a Outbox,
    watchdog: &'a Watchdog,
    wants_turns: bool,
    wants_console: bool,
    step: u64,
    console: Vec<(usize, String)>,
    debugging: Vec<(usize, Debugging)>,
}

impl Reporter<'_> {
    /// A slow parent blocks this, which is no stall.
    fn send(&self, report: &Report) -> io::Result<()> {
        self.watchdog.rest();
        self.outbox.send(report)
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
            };
            self.send(&Report::Turn(turn))?;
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
