//! `jarena api-jar`.

use std::path::PathBuf;

use super::destination::Destination;
use super::output;
use super::status::Status;
use crate::jar;
use crate::toolchain::Toolchain;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write the jar
    #[arg(default_value = "robocode-api.jar")]
    file: PathBuf,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let destination = Destination::new(&arguments.file)?;
    destination.write(&jar::api_jar(Toolchain::prepare()?.api_files()?))?;
    output::diagnose(&format!("wrote {}", arguments.file.display()));
    Ok(Status::Success)
}
