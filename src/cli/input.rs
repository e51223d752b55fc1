//! A command's input, from a file or a pipe.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use crate::bad_input::BadInput;

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> anyhow::Result<Box<dyn BufRead + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(BufReader::new(io::stdin())));
    }
    let file = File::open(path).map_err(BadInput::cannot("read", path))?;
    Ok(Box::new(BufReader::new(file)))
}
