//! `jarena league serve`.

use std::net::{IpAddr, Ipv4Addr};

use crate::cli::listening::listen;
use crate::cli::output;
use crate::cli::status::Status;
use crate::league::site;
use crate::league::store::Store;

#[derive(clap::Args)]
pub struct Arguments {
    /// The address to listen on; 0.0.0.0 opens the site to other machines
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// The port to listen on; 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 8080)]
    port: u16,
    #[command(flatten)]
    workers: super::WorkerOptions,
}

pub fn run(store: &Store, arguments: Arguments) -> anyhow::Result<Status> {
    let store = &store.without_retries();
    let listener = listen(arguments.host, arguments.port)?;
    let replayer = super::site::replayer(store, &arguments.workers.start()?);
    site::serve(store.clone(), replayer, listener, output::diagnose)?;
    Ok(Status::Success)
}
