//! The Python package, at the other end of the standard streams. Each request gets one answer.
//!
//! A frame is a big-endian length, a byte for its kind, and its content. `_session.py` is the other
//! side, and always comes from the same wheel.

use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::thread;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::Value;

use super::round_log::PlayedRound;
use super::setup::Setup;
use crate::control::read_frame;
use crate::os;
use crate::remote::commands::Commands;

/// The kinds of request.
const JSON: u8 = 0;
const NUMBERS: u8 = 1;
/// The kinds of answer.
const GRANTED: u8 = 0;
const REFUSED: u8 = 1;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Setup(Setup),
    Reset(Reset),
    /// For each agent.
    Commands(Vec<Commands>),
    /// The agents' continuous actions, one after another. They come as little-endian doubles.
    #[serde(skip)]
    Numbers(Vec<f64>),
    Recording,
}

impl Request {
    /// Waits for the next one, or for why it cannot be used.
    pub fn read() -> io::Result<Result<Request, String>> {
        read_frame(&mut io::stdin()).map(|frame| Request::parse(&frame))
    }

    fn parse(frame: &[u8]) -> Result<Request, String> {
        match frame {
            [NUMBERS, bytes @ ..] => {
                let numbers = bytes.as_chunks().0.iter().copied().map(f64::from_le_bytes);
                Ok(Request::Numbers(numbers.collect()))
            }
            [JSON, text @ ..] => {
                // The user has not seen this text, so a mistake gets a field's name and no column.
                let value: Value = serde_json::from_slice(text).map_err(|why| why.to_string())?;
                serde_path_to_error::deserialize(value).map_err(|why| why.to_string())
            }
            _ => Err("the request is of no known kind".to_owned()),
        }
    }
}

/// Asks for the next episode.
#[derive(Clone, Copy, Deserialize)]
pub struct Reset {
    /// For the next battle, if the episode starts one.
    pub seed: i64,
    /// Whether it does so even if the present battle has rounds left.
    pub starts_battle: bool,
}

pub struct Client {
    /// See [`Setup::busy_wait`].
    busy_wait: Duration,
    /// How long the last request took to come.
    last_wait: Cell<Duration>,
    /// The last episode that has ended.
    pub last_round: RefCell<Option<PlayedRound>>,
}

impl Client {
    pub fn new(setup: &Setup) -> Self {
        Client {
            busy_wait: Duration::from_secs_f64(setup.busy_wait),
            last_wait: Cell::default(),
            last_round: RefCell::default(),
        }
    }

    /// Waits for a request that `take` accepts, and sends its refusals of others.
    pub fn ask<T>(&self, mut take: impl FnMut(Request) -> Result<T, String>) -> io::Result<T> {
        loop {
            let refusal = match self.next_request()? {
                Ok(Request::Recording) => match self.recording() {
                    Ok(file) => {
                        self.answer(&file)?;
                        continue;
                    }
                    Err(refusal) => refusal,
                },
                request => match request.and_then(&mut take) {
                    Ok(taken) => return Ok(taken),
                    Err(refusal) => refusal,
                },
            };
            send(REFUSED, refusal.as_bytes())?;
        }
    }

    pub fn ask_for_reset(&self) -> io::Result<Reset> {
        self.ask(|request| match request {
            Request::Reset(reset) => Ok(reset),
            _ => Err("no episode is being played; call reset first".to_owned()),
        })
    }

    pub fn answer(&self, content: &[u8]) -> io::Result<()> {
        send(GRANTED, content)
    }

    fn next_request(&self) -> io::Result<Result<Request, String>> {
        let start = Instant::now();
        if self.last_wait.get() < self.busy_wait {
            while os::input_is_empty() && start.elapsed() < self.busy_wait {
                thread::yield_now();
            }
        }
        let request = Request::read();
        self.last_wait.set(start.elapsed());
        request
    }

    fn recording(&self) -> Result<Vec<u8>, String> {
        let round = self.last_round.borrow();
        let round = round
            .as_ref()
            .ok_or("there is no finished episode to record")?;
        Ok(round.recording().map_err(|why| why.to_string())?.to_bytes())
    }
}

fn send(kind: u8, content: &[u8]) -> io::Result<()> {
    let length = u32::try_from(content.len() + 2).map_err(io::Error::other)?;
    // Standard output is buffered by lines, so a last newline sends it all in one write.
    let frame = [&length.to_be_bytes()[..], &[kind], content, b"\n"].concat();
    let mut output = io::stdout().lock();
    output.write_all(&frame)?;
    output.flush()
}
