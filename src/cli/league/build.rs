//! `jarena league build`: every step from robots to rankings, each of which is safe to repeat.

use super::add::Entrants;
use super::run::Target;
use super::{WorkerOptions, create, show};
use crate::cli::status::Status;
use crate::league::store::Store;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    entrants: Entrants,
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    workers: WorkerOptions,
    #[command(flatten, next_help_heading = "Settings of a new league")]
    pub settings: create::Arguments,
}

pub fn run(store: &Store, arguments: Arguments) -> anyhow::Result<Status> {
    let workers = arguments.workers.start()?;
    let added = arguments.entrants.add(store, &workers)?;
    let played = arguments.target.reach(store, &workers)?;
    show::run(store, show::Arguments::default())?;
    Ok(added.max(played))
}
