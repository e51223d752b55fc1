//! Robots' files between battles, laid out as classic does: `<package>/<Class>.data/<file>`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::error::BattleError;
use crate::atomic_file::AtomicFile;
use crate::jvm::DataFiles;

/// Far above a robot's quota, but a limit on what a subverted worker can put on the disk.
const MAX_FOLDER_BYTES: usize = 64 << 20;
const MAX_FILES: usize = 20_000;
const MAX_NAME_BYTES: usize = 255;

fn folder(root: &Path, class_name: &str) -> PathBuf {
    root.join(format!("{}.data", class_name.replace('.', "/")))
}

fn failed(path: &Path) -> impl FnOnce(io::Error) -> BattleError {
    let path = path.to_owned();
    |cause| BattleError::Data { path, cause }
}

fn read_folder(folder: &Path) -> io::Result<DataFiles> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(DataFiles::new()),
        entries => entries?,
    };
    let mut files = DataFiles::new();
    for entry in entries {
        let entry = entry?;
        if entry.file_type()?.is_file()
            && let Ok(name) = entry.file_name().into_string()
        {
            files.insert(name, fs::read(entry.path())?);
        }
    }
    Ok(files)
}

/// Reads what a robot class has stored.
pub fn load(root: &Path, class_name: &str) -> Result<DataFiles, BattleError> {
    fs::create_dir_all(root).map_err(failed(root))?;
    let folder = folder(root, class_name);
    read_folder(&folder).map_err(failed(&folder))
}

/// Replaces what a robot class has stored. Each file changes at once or not at all.
pub fn save(root: &Path, class_name: &str, files: &DataFiles) -> Result<(), BattleError> {
    let folder = folder(root, class_name);
    let replace = || {
        let size: usize = files.values().map(Vec::len).sum();
        if size > MAX_FOLDER_BYTES || files.len() > MAX_FILES {
            let most = MAX_FOLDER_BYTES >> 20;
            return Err(io::Error::other(format!(
                "a robot may keep {MAX_FILES} files and {most} MiB"
            )));
        }
        let before = read_folder(&folder)?;
        // The names come from a robot, so any that could leave the folder are dropped.
        let plain = |name: &str| {
            name.len() <= MAX_NAME_BYTES
                && !name.contains('\0')
                && Path::new(name).file_name() == Some(name.as_ref())
        };
        for (name, content) in files {
            if plain(name) && before.get(name) != Some(content) {
                fs::create_dir_all(&folder)?;
                // Outside the robot's folder, so that it never finds a half-written file.
                AtomicFile::new_in(root)?.persist(&folder.join(name), content)?;
            }
        }
        let mut deleted = before.keys().filter(|name| !files.contains_key(*name));
        deleted.try_for_each(|name| fs::remove_file(folder.join(name)))
    };
    replace().map_err(failed(&folder))
}
