//! The battle with which a volunteer shows that it plays as everyone else does.
//!
//! A server never runs a robot, so it has to be told the hash. If the rules or these demo robots
//! change, a test in `tests/rumble` fails and shows the new one. Raise the rules' version with it.

use jarena_rules::{RULES_VERSION, Rules};

use super::protocol::Proof;
use crate::battle::SANDBOX_VERSION;

/// The hash of [`battle`].
pub const HASH: &str = "ace2aa8fc75dee37";

/// All three robots draw random numbers, and two steer and aim by trigonometry.
pub fn battle() -> Proof {
    Proof {
        rules_version: RULES_VERSION,
        sandbox_version: SANDBOX_VERSION,
        robots: (["demo.Orbiter", "demo.Stepper", "demo.Patrol"].map(String::from)).into(),
        rules: Rules::default().with_rounds(1),
        seed: 1,
    }
}
