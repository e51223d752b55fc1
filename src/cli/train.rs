//! `jarena train`, the hidden command behind the Python package's environments.

use std::io::ErrorKind::{BrokenPipe, UnexpectedEof};
use std::num::NonZeroUsize;

use super::rule_options::RuleOptions;
use super::status::Status;
use super::workers::{self, Limits};
use super::{RobotFolders, input, output};
use crate::battle::BattleError;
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
    let setup = Setup::read()?;
    // Agents that only play each other need no Java.
    let (pool, mut lineup) = match setup.has_opponents() {
        true => {
            let (pool, lineup) = workers::start(Some(NonZeroUsize::MIN), &limits, &folders)?;
            (Some(pool), lineup)
        }
        false => (None, folders.lineup()?),
    };
    input::end_with_input(pool.clone(), Status::Success)?;
    let environment = Environment::new(setup, &mut lineup, rules, limits.work_limit)?;
    let warn = |text: &str| output::diagnose(&format!("warning: {}", output::printable(text)));
    let Err(error) = environment.serve(pool.as_deref(), warn);
    if let Some(pool) = pool {
        pool.close();
    }
    match error {
        // Python has closed the environment.
        BattleError::Output(cause) if matches!(cause.kind(), BrokenPipe | UnexpectedEof) => {
            Ok(Status::Success)
        }
        error => Err(error.into()),
    }
}
