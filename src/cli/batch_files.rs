//! The files that a line of `jarena batch` asks for.

use std::fs::File;
use std::io;
use std::path::{self, Path, PathBuf};

use anyhow::Context;
use jarena_rules::BattleResult;
use same_file::Handle;

use super::audience::Audience;
use super::console::ConsoleFiles;
use super::destination::Destination;
use super::output::StandardOutput;
use crate::bad_input::BadInput;
use crate::battle::{Battle, BattleError, Recorder, Roster, Trace};
use crate::paths::real_path;
use crate::worker::{BatchObserver, SlotGuard};

pub struct Files {
    pub trace: Option<PathBuf>,
    pub console: Option<PathBuf>,
    pub record: Option<PathBuf>,
}

/// The context of an error after which the battle's result still stands.
#[derive(Debug, thiserror::Error)]
#[error("the battle was played, but is not recorded")]
pub struct Unrecorded(pub BattleResult);

impl Files {
    fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.trace, &self.console, &self.record]
            .into_iter()
            .flatten()
    }

    /// Refuses files that would replace the batch's input, its output or each other.
    pub fn check(&self, input: &Path) -> Result<(), BadInput> {
        let mut taken = Vec::new();
        // On Windows, a look at a pipe waits for any thread that is reading it.
        let is_input = |path: &Path| input == Path::new("-") && is_file_of(Handle::stdin(), path);
        for path in self.paths() {
            let place = place_of(path);
            let fault = if StandardOutput::is_named_by(path) || is_file_of(Handle::stdout(), path) {
                "the results take standard output"
            } else if place == place_of(input) || is_input(path) {
                "it is the batch's own input"
            } else if taken.contains(&place) {
                "the line names it twice"
            } else {
                taken.push(place);
                continue;
            };
            return Err(BadInput(format!(
                "cannot write {}: {fault}",
                path.display()
            )));
        }
        Ok(())
    }
}

/// Whether a standard stream is redirected to this file, or from it.
fn is_file_of(stream: io::Result<Handle>, path: &Path) -> bool {
    path.is_file() && stream.is_ok_and(|own| Handle::from_path(path).is_ok_and(|file| file == own))
}

/// The same for each way to spell a path, whether or not its last part exists.
fn place_of(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let in_real_folder = || Some(real_path(path.parent()?).ok()?.join(path.file_name()?));
    real_path(&path)
        .ok()
        .or_else(in_real_folder)
        .unwrap_or(path)
}

impl BatchObserver<anyhow::Error> for Files {
    fn claims(&self) -> Vec<String> {
        let claim = |path: &PathBuf| place_of(path).display().to_string();
        self.paths().map(claim).collect()
    }

    fn play(self, battle: &Battle, worker: SlotGuard) -> anyhow::Result<BattleResult> {
        // Only a battle that can start replaces the files of an earlier one.
        battle.validate()?;
        let record = self.record.as_deref().map(Destination::new).transpose()?;
        let consoles = (self.console.as_deref())
            .map(|folder| ConsoleFiles::create(folder, &Roster::new(&battle.contestants)));
        let consoles = consoles.transpose()?;
        let trace = |path| File::create(path).map_err(BadInput::cannot("write", path));
        let trace = self.trace.as_deref().map(trace).transpose()?;
        let mut audience = Audience {
            consoles,
            trace: trace.map(|file| Trace::new(Box::new(file) as _)),
            recorder: record.is_some().then(|| Recorder::new(battle)),
            ..Audience::default()
        };
        let outcome = worker.run(battle, &mut audience);
        let result = match &outcome {
            Ok(result) => Some(result),
            Err(BattleError::Unsaved { result, .. }) => Some(&**result),
            Err(_) => None,
        };
        if let (Some(result), Some(recorder), Some(file)) = (result, audience.recorder, record) {
            (recorder.finish(result))
                .map_err(|cause| BadInput(cause.to_string()).into())
                .and_then(|recording| file.write(&recording.to_bytes()))
                .with_context(|| Unrecorded(result.clone()))?;
        }
        Ok(outcome?)
    }
}
