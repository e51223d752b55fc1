//! Jars and class trees as robots and teams, found by the names that classic gives them.

mod archive;
mod catalog;
mod check;
mod class_file;
mod codesize;
mod contestant;
mod division;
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
pub use check::{Finding, Level, Report, check, check_bytes};
pub use codesize::{Codesize, Detail, WeightClass, codesize, codesize_of_bytes, measure};
pub use contestant::{Contestant, Robot, Team, robot_in};
pub use division::Division;
pub use error::JarError;
pub use kinds::Kinds;
pub use open::{open_jar, open_library};
pub use package::Package;
