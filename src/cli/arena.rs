//! `jarena arena`.

use std::io;
use std::net::{IpAddr, Ipv4Addr};
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::Context;

use super::listening::listen;
use super::status::Status;
use super::{RobotFolders, output, workers};
use crate::remote::arena::{ArenaState, Opponents, serve};

#[derive(clap::Args)]
#[command(after_help = "Try: jarena arena, and then python3 examples/http/robot.py")]
pub struct Arguments {
    /// The address to listen on; 0.0.0.0 lets anyone who can reach this machine create battles
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// The port to listen on; 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 8080)]
    port: u16,
    #[command(flatten)]
    robots: RobotFolders,
    /// How many battles with classic robots to play at once; others wait [default: one per core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// How long a battle is kept before its start, and after its end
    #[arg(long, value_name = "TIME", default_value = "15m", value_parser = super::serve::time)]
    keep: Duration,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let options = workers::options(arguments.jobs)?;
    let opponents = Opponents::new(arguments.robots.lineup()?, options);
    let listener = listen(arguments.host, arguments.port)?;
    // A log that nobody reads must not fail a request, as its own error message would.
    let log = tracing_subscriber::fmt().with_target(false);
    log.log_internal_errors(false)
        .with_writer(io::stderr)
        .init();
    output::print(&format!("Serving http://{}", listener.local_addr()?))?;
    serve(ArenaState::new(opponents, arguments.keep), listener)
        .context("cannot serve the arena")?;
    Ok(Status::Success)
}
