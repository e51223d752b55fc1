//! The data that robots had saved after a battle, in a file that is named by its hash.
//!
//! A snapshot only saves time: without it, the battles that made the data are played again.

use std::path::Path;
use std::{fs, io};

use super::short_hash;
use crate::atomic_file;
use crate::battle::data::LineupData;

/// Returns its hash. No data has none, and no file.
pub fn write(folder: &Path, data: &LineupData) -> io::Result<Option<String>> {
    if data.is_empty() {
        return Ok(None);
    }
    let bytes = postcard::to_stdvec(data).map_err(io::Error::other)?;
    let hash = short_hash(&bytes);
    fs::create_dir_all(folder)?;
    atomic_file::write(&folder.join(&hash), &bytes)?;
    Ok(Some(hash))
}

/// Nothing if the file is missing or damaged.
pub fn read(folder: &Path, wanted: &Option<String>) -> Option<LineupData> {
    let Some(wanted) = wanted else {
        return Some(LineupData::new());
    };
    // The hash comes from a results file, and must not name any other path.
    let bytes = fs::read(folder.join(hex::encode(hex::decode(wanted).ok()?))).ok()?;
    (short_hash(&bytes) == *wanted).then(|| postcard::from_bytes(&bytes).ok())?
}
