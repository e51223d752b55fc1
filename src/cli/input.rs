//! A command's input, from a file or a pipe.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use std::{process, thread};

use super::status::Status;
use crate::bad_input::BadInput;
use crate::formats::{self, NotText};
use crate::worker::Pool;

/// A line's number from 1, and its text.
pub type NumberedLine = (usize, Result<String, NotText>);

/// The lines of JSON in a file, or on standard input for `-`.
pub fn json_lines(
    path: &Path,
) -> anyhow::Result<impl Iterator<Item = anyhow::Result<NumberedLine>> + use<>> {
    let input: Box<dyn Read + Send> = match path == Path::new("-") {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).map_err(BadInput::cannot("read", path))?),
    };
    let path = path.to_owned();
    Ok(formats::json_lines(input).map(move |line| line.map_err(BadInput::cannot("read", &path))))
}

/// Once the program that holds standard input closes it or dies, the pool is closed and this
/// process ends with `status`, whatever its other threads are doing.
///
/// This takes nothing from the input, since handing each request on would cost more than a turn.
/// So it sees the end only behind what has been read, and clients must wait for each answer.
pub fn end_with_input(pool: Option<Arc<Pool>>, status: Status) -> io::Result<()> {
    let is_open = || match io::stdin().lock().fill_buf() {
        Ok(unread) => !unread.is_empty(),
        Err(error) => error.kind() == io::ErrorKind::Interrupted,
    };
    let watch = move || {
        while is_open() {
            thread::sleep(Duration::from_millis(100));
        }
        if let Some(pool) = pool {
            pool.close();
        }
        process::exit(status as i32)
    };
    thread::Builder::new().spawn(watch).map(drop)
}
