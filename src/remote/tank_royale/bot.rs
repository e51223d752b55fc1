//! One running bot, from its start to the end of the game.

use std::f64::consts::TAU;
use std::io;
use std::time::Duration;

use jarena_rules::{Event, Game, IncidentKind, Reply, Robot};
use tokio::sync::Barrier;
use tokio::time::{Instant, sleep, timeout};

use super::console::{Console, MAX_BYTES_PER_ROUND};
use super::folder::{BotError, BotFolder};
use super::handshake::Listener;
use super::intent::{Intent, with_flags_of};
use super::link::Link;
use super::messages::{self, READY_TIMEOUT, Setup};
use super::process::Process;
use super::tick::Ticker;
use crate::battle::Note;
use crate::battle::outside::{CommandChanges, RemotePeer};
use crate::machine_fault::is_machine_fault;

/// Enough for a script that first compiles the bot, or installs its packages.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(60);
/// For the bot's handlers of the game's end, which may save files.
const EXIT_TIMEOUT: Duration = Duration::from_secs(2);
/// A bot may or may not answer the tick of its death, and that answer may reach into a new round.
const ROUND_START_PATIENCE: Duration = Duration::from_millis(50);
/// After this many skipped turns in a row, a bot gets no ticks until it speaks or a round starts.
const MAX_SILENT_TURNS: u32 = 3;

pub struct Bot {
    pub index: usize,
    pub is_droid: bool,
    process: Process,
    console: Console,
    link: Link,
    ticker: Ticker,
    pilot: RemotePeer,
    /// What its last intent asked for.
    orders: CommandChanges,
    fire_assist: bool,
    stage: Stage,
    silent_turns: u32,
    reported: Vec<IncidentKind>,
    notes: Vec<Note>,
}

#[derive(PartialEq)]
enum Stage {
    Playing,
    Dead,
    RoundEnded,
}

impl Bot {
    /// Starts the bot's program, and waits for its handshake.
    pub async fn start(folder: &BotFolder, index: usize) -> Result<Self, BotError> {
        let failed = |cause: io::Error| {
            let mut error = folder.error(format!("cannot be started: {cause}"));
            error.is_bad_input = !is_machine_fault(&cause);
            error
        };
        let listener = Listener::bind().map_err(failed)?;
        let (mut console, output) = Console::open().map_err(failed)?;
        let command = folder.command(&listener.url, &listener.secret);
        let mut process = Process::start(command, output).map_err(failed)?;
        let arrival = console.during(async {
            tokio::select! {
                arrival = listener.accept() => Ok(arrival),
                status = process.exit() => Err(format!("ended before it joined ({status})")),
                () = sleep(CONNECT_TIMEOUT) => Err(format!(
                    "did not join at SERVER_URL with SERVER_SECRET within {CONNECT_TIMEOUT:?}"
                )),
            }
        });
        let arrival = (arrival.await).map_err(|problem| folder.error(console.explain(&problem)))?;
        let arrival = arrival.map_err(failed)?;
        Ok(Bot {
            index,
            is_droid: arrival.is_droid,
            process,
            console,
            link: Link::new(arrival.socket),
            ticker: Ticker::default(),
            pilot: RemotePeer::default(),
            orders: CommandChanges::default(),
            fire_assist: true,
            stage: Stage::Playing,
            silent_turns: 0,
            reported: Vec::new(),
            notes: Vec::new(),
        })
    }

    /// Tells the bot about a step of the game, and returns what it does about it.
    pub async fn step(&mut self, game: &Game, setup: &Setup) -> (Reply, Vec<Note>) {
        self.link.catch_up();
        self.read_inbox().await;
        if game.total_turns() == 0 {
            self.start_game(game, setup).await;
        }
        if game.turn() == 0 {
            self.start_round(game).await;
        } else if self.stage == Stage::Playing {
            self.play_turn(game, setup.turn_timeout).await;
        }
        let is_last_round = game.round() + 1 == setup.rounds;
        if self.stage != Stage::RoundEnded && is_decided(game, self.index) {
            self.stage = Stage::RoundEnded;
            (self.link.send(&messages::round_ended(game, self.index))).await;
            if is_last_round {
                self.end_game(game).await;
            }
        }
        self.read_inbox().await;
        self.pass_console_on();
        self.ticker.remember(game, self.index);
        (self.reply(game), std::mem::take(&mut self.notes))
    }

    /// Python's library hangs up if a ping goes unanswered for 20 seconds, and another bot may
    /// take longer than that.
    pub async fn wait_for_others(&mut self, all_bots: &Barrier) {
        tokio::select! {
            biased;
            _ = all_bots.wait() => {}
            _ = self.link.listen() => {}
        }
    }

    async fn start_game(&mut self, game: &Game, setup: &Setup) {
        let account = "It is a Tank Royale bot, whose program has its own clock and chance.";
        self.report(IncidentKind::NotRepeatable, account.to_owned());
        self.link.ask(&setup.game_started(game, self.index)).await;
        let ready = (self.link).wait(Instant::now() + READY_TIMEOUT, Duration::ZERO);
        if !self.console.during(ready).await {
            let account = format!("It was not ready within {READY_TIMEOUT:?}, and was cut off");
            self.link.lose(&account);
        }
    }

    async fn start_round(&mut self, game: &Game) {
        self.stage = Stage::Playing;
        self.silent_turns = self.silent_turns.min(MAX_SILENT_TURNS - 1);
        self.stand_still();
        self.console.start_round();
        self.link.send(&messages::round_started(game)).await;
    }

    async fn play_turn(&mut self, game: &Game, turn_timeout: Duration) {
        if !RemotePeer::is_listening(game, self.index) {
            self.stage = Stage::Dead;
        }
        if !self.is_present() {
            return;
        }
        self.link.ask(&self.ticker.tick(game, self.index)).await;
        if self.stage == Stage::Dead {
            return;
        }
        let patience = match game.turn() {
            1 => ROUND_START_PATIENCE,
            _ => turn_timeout,
        };
        let answer = self.link.wait(Instant::now() + turn_timeout, patience);
        if self.console.during(answer).await {
            self.silent_turns = 0;
        } else if self.link.is_open() {
            self.silent_turns += 1;
            let account = format!("It sent no intent within {turn_timeout:?}.");
            self.report(IncidentKind::SkippedTurn, account);
            self.link.send(&messages::skipped_turn(game)).await;
        }
    }

    async fn end_game(&mut self, game: &Game) {
        if !self.link.is_open() {
            return;
        }
        (self.link.send(&messages::game_ended(game, self.index))).await;
        let leaving = async {
            self.link.close().await;
            self.process.exit().await
        };
        // A program that stays is ended with its process group.
        let _ = self.console.during(timeout(EXIT_TIMEOUT, leaving)).await;
    }

    async fn read_inbox(&mut self) {
        self.console.during(async {}).await;
        let inbox = self.link.take();
        for intent in inbox.intents {
            self.silent_turns = 0;
            self.orders = with_flags_of(&self.orders, intent.orders());
            self.fire_assist = intent.fire_assist.unwrap_or(self.fire_assist);
            for text in [intent.std_out, intent.std_err].iter().flatten() {
                self.console.add_sent(text);
            }
        }
        for (kind, account) in inbox.troubles {
            let account = match kind {
                IncidentKind::Disconnected => self.console.explain(&account),
                _ => account + ".",
            };
            self.report(kind, account);
        }
    }

    fn pass_console_on(&mut self) {
        let (robot, text) = (self.index, self.console.take());
        if !text.is_empty() {
            self.notes.push(Note::Console { robot, text });
        }
        if self.console.is_flooded() {
            let account = format!("It printed over {MAX_BYTES_PER_ROUND} bytes in one round.");
            self.report(IncidentKind::ConsoleFlood, account);
        }
    }

    /// The last intent's rates hold for a skipped turn, but it fires and rescans only once.
    fn reply(&mut self, game: &Game) -> Reply {
        if self.stage != Stage::Playing || !self.is_present() {
            self.stand_still();
        }
        let mut reply = self.pilot.reply(game, self.index, Some(&self.orders));
        if self.fire_assist
            && let Some(commands) = &mut reply.commands
            && let Some(shot) = &mut commands.shot
        {
            shot.assist = heading_to_first_scan(&game.robots()[self.index]);
        }
        (self.orders.fire, self.orders.scan) = (None, false);
        reply
    }

    fn stand_still(&mut self) {
        self.orders = with_flags_of(&self.orders, Intent::default().orders());
    }

    fn is_present(&self) -> bool {
        self.link.is_open() && self.silent_turns < MAX_SILENT_TURNS
    }

    fn report(&mut self, kind: IncidentKind, message: String) {
        if !self.reported.contains(&kind) {
            self.reported.push(kind);
            self.notes.push(Note::Incident {
                robot: self.index,
                kind,
                message,
                evicted: false,
            });
        }
    }
}

fn heading_to_first_scan(robot: &Robot) -> Option<f64> {
    robot.events.iter().find_map(|event| match event {
        Event::ScannedRobot { bearing, .. } => Some((robot.heading + bearing).rem_euclid(TAU)),
        _ => None,
    })
}

/// For a bot the round ends with its decision, and classic's turns after that pass without it.
fn is_decided(game: &Game, index: usize) -> bool {
    let mut events = game.robots()[index].events.iter();
    game.is_halted() || events.any(|event| matches!(event, Event::RoundEnded { .. }))
}
