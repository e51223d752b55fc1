//! `jarena league add`.

use std::collections::HashSet;
use std::path::PathBuf;

use super::{WorkerOptions, Workers, report};
use crate::bad_input::BadInput;
use crate::battle::Lineup;
use crate::cli::output::{self, printable};
use crate::cli::robot_folders::ProjectPaths;
use crate::cli::status::Status;
use crate::league::discovery::{Material, Submission, discover};
use crate::league::entering::{Admission, Registrar};
use crate::league::hand_ins::HandIns;
use crate::league::store::{EntryState, Store};
use crate::league::wait;
use crate::parallel;
use crate::toolchain::ProjectOptions;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    entrants: Entrants,
    #[command(flatten)]
    workers: WorkerOptions,
}

#[derive(clap::Args)]
pub struct Entrants {
    /// Jars, .java, .class or .team files, folders of them or of projects, or participants lists
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A folder that may hold a list's jars, which are then not downloaded; may be repeated
    #[arg(long = "robots", value_name = "DIR")]
    jar_folders: Vec<PathBuf>,
    #[command(flatten)]
    shared: ProjectPaths,
}

pub fn run(store: &Store, arguments: Arguments) -> anyhow::Result<Status> {
    arguments.entrants.add(store, &arguments.workers.start()?)
}

impl Entrants {
    pub fn add(&self, store: &Store, workers: &Workers) -> anyhow::Result<Status> {
        // A mistyped folder would otherwise turn into a download of the whole list.
        for folder in &self.jar_folders {
            folder
                .read_dir()
                .map_err(BadInput::cannot("read", folder))?;
        }
        let options = ProjectOptions {
            is_strangers: true,
            ..self.shared.options()
        };
        // A mistake in the options is reported once, and not for each source.
        Lineup::with_options(&[], options.clone())?;
        let examiner = workers.examiner(store, &self.jar_folders);
        let mut registrar = Registrar::new(examiner);
        let submissions: Vec<_> = self.paths.iter().flat_map(|path| discover(path)).collect();
        let mut hand_ins = HandIns::open(store, &submissions)?;
        for (name, source) in hand_ins.entered_sources()? {
            registrar.reserve(name, source);
        }
        let progress = output::progress_bar(Some(submissions.len() as u64), "entries");
        let (mut worst, mut told) = (Status::Success, HashSet::new());
        let entries = wait(store.entries())?;
        let examine = |submission: &Submission| examiner.examine(submission, &options, &entries);
        parallel::in_order(
            workers.jobs,
            &submissions,
            examine,
            |submission, examined| {
                if matches!(submission.material, Material::Leftover) {
                    let origin = submission.origin();
                    let note =
                        format!("note: {origin} has no source any more; name it to enter it");
                    progress.suspend(|| output::diagnose(&note));
                }
                for note in examined
                    .notes
                    .iter()
                    .filter(|&one| told.insert(one.clone()))
                {
                    progress.suspend(|| output::diagnose(note));
                }
                let outcome = registrar.enter(submission, examined);
                hand_ins.note(submission, &outcome)?;
                worst = worst.max(progress.suspend(|| match outcome {
                    Ok(admissions) => print(&admissions),
                    Err(error) => report(&submission.origin(), error),
                })?);
                progress.inc(1);
                anyhow::Ok(())
            },
        )?;
        drop(progress);
        for refused in hand_ins.left_behind() {
            let advice = "it is shown as refused until `jarena league remove` names it";
            output::diagnose(&format!("note: {} is gone; {advice}", refused.file));
        }
        Ok(worst)
    }
}

/// One line for the divisions in which it fared alike.
pub fn print(admissions: &[Admission]) -> anyhow::Result<Status> {
    let fate = |one: &Admission| (one.changed, one.entry.state, one.entry.message.clone());
    let mut status = Status::Success;
    for alike in admissions.chunk_by(|a, b| fate(a) == fate(b)) {
        let Admission { entry, changed } = &alike[0];
        let divisions: Vec<_> = alike.iter().map(|one| one.entry.division.name()).collect();
        let (still, state) = (if *changed { "" } else { "still " }, entry.state.name());
        let mut line = format!("{}: {still}{state} in {}", entry.id, divisions.join(", "));
        if let Some(message) = &entry.message {
            line += &format!(": {message}");
        }
        if entry.state == EntryState::Deactivated {
            status = Status::Negative;
        }
        output::print(&printable(&line))?;
    }
    Ok(status)
}
