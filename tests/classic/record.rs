//! A battle's outputs, in the form of a case file.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::files_under;
use crate::support::trace::round_digests;

const COLUMNS: [&str; 10] = [
    "score",
    "survival",
    "survival_bonus",
    "bullet_damage",
    "bullet_bonus",
    "ram_damage",
    "ram_bonus",
    "firsts",
    "seconds",
    "thirds",
];
/// What `probe.Log` puts before each line.
const MARK: &str = "> ";

pub fn lines(result: &str, trace: &Path, consoles: &Path) -> Vec<String> {
    let result: Value = serde_json::from_str(result).unwrap();
    let mut lines = vec![format!("turns {}", result["turns"])];
    for (turns, digest) in round_digests(trace) {
        lines.push(format!("round {turns} {digest}"));
    }
    for row in result["results"].as_array().unwrap() {
        let figures = COLUMNS.map(|column| row[column].to_string()).join(" ");
        lines.push(format!(
            "result {}: {figures}",
            row["name"].as_str().unwrap()
        ));
    }
    lines.extend(printed(consoles));
    lines
}

/// Each console file's name starts with its robot's place in the entry order.
fn printed(consoles: &Path) -> Vec<String> {
    let mut files = files_under(consoles);
    files.sort_by_key(|file| {
        let name = file.file_name().unwrap().to_str().unwrap();
        name.split('-').next().unwrap().parse::<usize>().unwrap()
    });
    let mut lines = Vec::new();
    for (robot, file) in files.iter().enumerate() {
        let text = fs::read_to_string(file).unwrap();
        let marked = text.lines().filter(|line| line.starts_with(MARK));
        lines.extend(marked.map(|line| format!("robot {robot} {line}")));
    }
    lines
}
