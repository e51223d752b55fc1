//! The `jarena battle` command that plays one battle of a measurement again.

use jarena_rules::Rules;

use super::workers::Limits;
use super::{RobotFolders, shell};

/// `robots` are the words that named them.
pub fn battle_command<'a>(
    robots: impl Iterator<Item = &'a String>,
    rules: &Rules,
    seed: i64,
    folders: &RobotFolders,
    limits: &Limits,
) -> String {
    let mut words = vec!["jarena battle".to_owned()];
    words.extend(robots.map(|word| operand(word)));
    for (option, path) in folders.arguments() {
        words.push(format!("{option} {}", operand(&path.to_string_lossy())));
    }
    let (rounds, width, height) = (rules.rounds, rules.width, rules.height);
    words.push(format!(
        "--rounds {rounds} --field {width}x{height} --seed {seed}"
    ));
    words.join(" ") + &limits.options()
}

/// Only a path can start with a hyphen, and it must not pass for an option.
pub fn operand(word: &str) -> String {
    let prefix = if word.starts_with('-') { "./" } else { "" };
    shell::quote(&format!("{prefix}{word}"))
}
