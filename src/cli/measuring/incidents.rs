//! One robot's incidents of one kind in a measurement, as JSON and as a warning.

use jarena_rules::IncidentKind;
use serde::Serialize;

use crate::authoring::troubles::{Party, Trouble};
use crate::cli::output::{counted, printable};

pub const NOT_REPEATABLE: &str = "some battles may go differently on the same seed";
/// To follow a command that plays such a battle.
pub const SAVED_DATA_DOUBT: &str =
    "\n  That battle began with saved data, so it may go differently without.";

const MAX_CAUSE_LENGTH: usize = 300;

/// The last three fields describe the first.
#[derive(Serialize)]
pub struct Incidents {
    party: Party,
    robot: String,
    kind: IncidentKind,
    battles: usize,
    message: String,
    command: Option<String>,
    saved_data: bool,
}

impl Incidents {
    pub fn new(trouble: &Trouble, command: Option<String>) -> Self {
        Incidents {
            party: trouble.party,
            robot: trouble.robot.clone(),
            kind: trouble.kind,
            battles: trouble.battles,
            message: trouble.message.clone(),
            command,
            saved_data: trouble.saved_data,
        }
    }

    /// Who had which incident, its cause, and the command that shows it. `new` is what to call the
    /// robot that is measured.
    pub fn warning(&self, new: &str) -> String {
        let party = match self.party {
            Party::Old => "the old version",
            Party::New => new,
            Party::Opponent => "the opponent",
        };
        let (battles, robot) = (counted(self.battles, "battle"), printable(&self.robot));
        let mut text = format!("in {battles}, {party} {robot} {}:", self.kind.in_words());
        if let Some(cause) = self.message.lines().next() {
            text += &format!(
                "\n  {}",
                String::from_iter(cause.chars().take(MAX_CAUSE_LENGTH))
            );
        }
        if let Some(command) = &self.command {
            let doubt = if self.saved_data {
                SAVED_DATA_DOUBT
            } else {
                ""
            };
            text += &format!("\n  {command}{doubt}");
        }
        text
    }
}
