//! What an environment is made with, besides the rules.

use std::num::{NonZeroU8, NonZeroU32};

use serde::Deserialize;

use super::client::Request;
use crate::bad_input::BadInput;

/// The client's first request.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// How many agents each of their sides has. They are entered first.
    pub(super) teams: Vec<NonZeroU8>,
    /// The words that name the contestants from which each battle's opponents are drawn.
    pub(super) opponents: Vec<String>,
    pub(super) opponent_count: u8,
    /// The turns of one step.
    pub(super) hold: NonZeroU32,
    pub(super) auto_radar: bool,
    pub(super) play_to_end: bool,
    /// Whether each step has the true state.
    pub(super) state: bool,
    /// Whether each step has the agents' statuses and events as JSON.
    pub(super) events: bool,
    /// The seconds for which either side polls before it sleeps, if its last wait was shorter.
    /// Waking a core can cost more than a whole step.
    pub(super) busy_wait: f64,
}

impl Setup {
    pub fn read() -> anyhow::Result<Setup> {
        let Request::Setup(setup) = Request::read()?.map_err(BadInput)? else {
            anyhow::bail!("the environment is not set up");
        };
        let refusal = if setup.teams.is_empty() {
            "an environment needs an agent"
        } else if setup.teams.len() + usize::from(setup.opponent_count) < 2 {
            "a battle needs two sides; add an opponent, or another agent or team"
        } else if setup.has_opponents() && setup.opponents.is_empty() {
            "the list of opponents is empty"
        } else {
            return Ok(setup);
        };
        Err(BadInput(refusal.to_owned()).into())
    }

    pub fn has_opponents(&self) -> bool {
        self.opponent_count > 0
    }

    pub(super) fn agents(&self) -> usize {
        self.teams.iter().map(|size| usize::from(size.get())).sum()
    }
}
