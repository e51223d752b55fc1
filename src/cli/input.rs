//! A command's input, from a file or a pipe.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::{process, thread};

use super::status::Status;
use crate::bad_input::BadInput;
use crate::control::read_frame;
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

/// The frames that a program sends on standard input. When it closes that, or dies, the pool is
/// closed and this process ends with `status`, whatever its other threads are doing.
pub fn frames(pool: Option<Arc<Pool>>, status: Status) -> io::Result<Receiver<Vec<u8>>> {
    let (sender, frames) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        while let Ok(frame) = read_frame(&mut io::stdin()) {
            let _ = sender.send(frame);
        }
        if let Some(pool) = pool {
            pool.close();
        }
        process::exit(status as i32)
    })?;
    Ok(frames)
}
