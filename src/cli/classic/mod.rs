//! Classic's command line, and its folders.

mod flags;
mod home;

pub use flags::{is_classic, translate};
pub use home::robot_folders_near;
