//! Jars and class trees as robots and teams, found by the names that classic gives them.

mod archive;
mod catalog;
mod check;
mod class_file;
mod class_path;
mod codesize;
mod contestant;
mod division;
mod entry;
mod error;
mod kinds;
mod library;
mod limits;
mod open;
mod outline;
mod own_files;
mod pack;
mod package;
mod playing_part;
mod source;
mod team_file;
#[cfg(test)]
pub(crate) mod tests;
mod tree;
mod version;

pub use catalog::{Catalog, jars_in};
pub use check::{Finding, Level, Report, check, check_bytes};
pub use class_path::{ClassFolder, ClassPath, Resources};
pub use codesize::{
    Codesize, Detail, WeightClass, codesize, codesize_of_bytes, measure, measure_bytes,
};
pub use contestant::{Contestant, Robot, Team, robot_in};
pub use division::Division;
pub use error::{Fault, JarError, Refusal};
pub use kinds::{Kinds, is_robot_type};
pub use library::Library;
pub use limits::MAX_JAR_BYTES;
pub use open::{author_in, contestant_in, open_jar, open_library, read_jar};
pub use outline::Outline;
pub use pack::{Draft, OLDEST_JAVA, ROBOCODE_VERSION, zip};
pub use package::Package;
pub use team_file::{TeamFile, class_in};
pub use tree::ClassTree;
pub use version::compare as compare_versions;
