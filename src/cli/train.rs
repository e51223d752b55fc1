//! `jarena train`, the hidden command behind the Python package's environments.

use std::io;
use std::num::NonZeroUsize;

use super::rule_options::RuleOptions;
use super::status::Status;
use super::workers::{self, Limits};
use super::{RobotFolders, input, output};
use crate::control::read_frame;
use crate::remote::training::{Environment, Setup};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    folders: RobotFolders,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments {
        folders,
        rules,
        limits,
    } = arguments;
    let rules = rules.into_rules()?;
    let setup = Setup::parse(&read_frame(&mut io::stdin())?)?;
    // Agents that only play each other need no Java.
    let (pool, mut lineup) = match setup.has_opponents() {
        true => {
            let (pool, lineup) = workers::start(Some(NonZeroUsize::MIN), &limits, &folders)?;
            (Some(pool), lineup)
        }
        false => (None, folders.lineup()?),
    };
    let requests = input::frames(pool.clone(), Status::Success)?;
    let environment = Environment::new(setup, &mut lineup, rules, limits.work_limit)?;
    let warn = |text: &str| output::diagnose(&format!("warning: {}", output::printable(text)));
    match environment.serve(requests, pool.as_deref(), warn)? {}
}
