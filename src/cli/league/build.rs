//! `jarena league build`: every step from robots to a site, each of which is safe to repeat.

use std::path::PathBuf;

use super::add::Entrants;
use super::run::Target;
use super::{WorkerOptions, create, show, site};
use crate::cli::status::Status;
use crate::league::store::Store;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    entrants: Entrants,
    /// The folder to write the site to
    #[arg(long, value_name = "DIR", default_value = "site")]
    site: PathBuf,
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    workers: WorkerOptions,
    #[command(flatten, next_help_heading = "Settings of a new league")]
    pub settings: create::Arguments,
    #[command(flatten)]
    watching: site::Choice,
}

pub fn run(store: &Store, arguments: Arguments) -> anyhow::Result<Status> {
    let workers = arguments.workers.start()?;
    let added = arguments.entrants.add(store, &workers)?;
    let played = arguments.target.reach(store, &workers)?;
    show::run(store, show::Arguments::default())?;
    let written = (arguments.watching).export(store, Some(&workers), &arguments.site)?;
    Ok(added.max(played).max(written))
}
