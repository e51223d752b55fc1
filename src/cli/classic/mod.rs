//! Classic's own files and command line.

mod battle_file;
mod flags;
mod home;
mod results_file;

pub use battle_file::BattleFile;
pub use flags::{is_classic, translate};
pub use home::robot_folders_near;
pub use results_file::results_text;
