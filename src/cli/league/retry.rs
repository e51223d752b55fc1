//! `jarena league retry`.

use super::{WorkerOptions, add, report};
use crate::cli::status::Status;
use crate::jar::Division;
use crate::league::entering::Registrar;
use crate::league::store::Store;
use crate::league::wait;

#[derive(clap::Args)]
pub struct Arguments {
    /// A name with its version, or a name alone for its latest version
    #[arg(required = true, value_name = "ROBOT")]
    robots: Vec<String>,
    /// Only in this division
    #[arg(long, value_name = "NAME")]
    division: Option<Division>,
    #[command(flatten)]
    workers: WorkerOptions,
}

pub fn run(store: &Store, arguments: Arguments) -> anyhow::Result<Status> {
    let workers = arguments.workers.start()?;
    let registrar = Registrar::new(workers.examiner(store, &[]));
    let mut worst = Status::Success;
    for entry in wait(store.try_again(&arguments.robots, arguments.division))? {
        worst = worst.max(match registrar.try_again(&entry) {
            Ok(admission) => add::print(&[admission]),
            Err(error) => report(&entry.id, error),
        }?);
    }
    Ok(worst)
}
