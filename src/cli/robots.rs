//! `jarena robots`.

use super::status::Status;
use super::{RobotFolders, output};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    folders: RobotFolders,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    for id in arguments.folders.lineup()?.ids()? {
        output::print(&output::printable(&id))?;
    }
    Ok(Status::Success)
}
