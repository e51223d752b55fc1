//! Challenges: a robot against the test bed that one of RoboRunner's `.rrc` files lists.

mod file;
mod style;

pub use file::{Challenge, ChallengeError};
