//! Jars and class trees as robots and teams, found by the names that classic gives them.

mod archive;
mod catalog;
mod contestant;
mod entry;
mod error;
mod kinds;
mod limits;
mod open;
mod package;
mod properties;
mod source;
#[cfg(test)]
mod tests;
mod tree;
mod version;

pub use catalog::Catalog;
pub use contestant::{Contestant, Robot, Team, robot_in};
pub use error::JarError;
pub use kinds::Kinds;
pub use open::{open_jar, open_library};
pub use package::Package;
