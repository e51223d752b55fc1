//! Text decoding, and the files that people type or that classic's tools write.

mod battle_file;
mod challenge;
pub mod participants;
pub mod preferences;
mod properties;
mod rankings;
mod results_file;
mod scoring_style;
mod settings;
mod start_positions;
mod text;

pub use battle_file::BattleFile;
pub use challenge::{Challenge, ChallengeError};
pub use properties::Properties;
pub use rankings::{Ranked, Rankings};
pub use results_file::results_text;
pub use scoring_style::Style;
pub use settings::{Setting, settings};
pub use start_positions::StartPositions;
pub use text::{NotText, decode, guessed_encoding, json_lines, typed_lines};
