//! `jarena withdraw`.

use super::output;
use super::status::Status;
use super::submit::{print_entry, robot_address, signed_in};
use crate::jar::Division;
use crate::rumble::entering::RobotEntry;

#[derive(clap::Args)]
pub struct Arguments {
    /// The rumble's address
    url: String,
    /// A name with its version, or a name alone for every version
    robot: String,
    /// Only from this division
    #[arg(long, value_name = "NAME")]
    division: Option<Division>,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let mut address = robot_address(arguments.robot.trim());
    address.extend(arguments.division.map(|only| format!("?division={only}")));
    let left: Vec<RobotEntry> = signed_in(&arguments.url)?.delete(&address)?;
    if left.is_empty() {
        output::diagnose(&format!(
            "{} was neither ranked nor on probation",
            arguments.robot
        ));
    }
    left.iter().try_for_each(print_entry)?;
    Ok(Status::Success)
}
