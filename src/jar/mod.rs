//! Jars and class trees as robots and teams, found by the names that classic gives them.

mod contestant;
mod error;
mod kinds;
mod package;
mod properties;

pub use contestant::{Contestant, Robot, Team, robot_in};
pub use error::JarError;
pub use kinds::Kinds;
pub use package::Package;
