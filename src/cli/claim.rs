//! `jarena claim`.

use super::output;
use super::status::Status;
use super::submit::signed_in;
use crate::rumble::entering::{Claim, ClaimRequest};

#[derive(clap::Args)]
pub struct Arguments {
    /// The rumble's address
    url: String,
    /// The name of a robot that has no owner
    robot: String,
    /// What shows the operator that the robot is yours
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let (robot, note) = (arguments.robot, arguments.note.unwrap_or_default());
    let client = signed_in(&arguments.url)?;
    let claim: Claim = client.post("/api/v1/claims", &ClaimRequest { robot, note })?;
    let line = format!(
        "{}: claim {} waits for an operator",
        claim.robot, claim.number
    );
    output::print(&output::printable(&line))?;
    Ok(Status::Success)
}
