//! A command's input, from a file or a pipe.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::bad_input::BadInput;
use crate::formats::{self, NotText};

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
