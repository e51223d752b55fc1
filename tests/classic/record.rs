//! A battle's outputs, in the form of a case file.

use std::fs;
use std::path::Path;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::support::files_under;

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
const ROBOT_FIELDS: [&str; 8] = [
    "x",
    "y",
    "energy",
    "velocity",
    "heading",
    "gun_heading",
    "radar_heading",
    "gun_heat",
];
const BULLET_FIELDS: [&str; 5] = ["owner", "x", "y", "heading", "power"];
/// What `probe.Log` puts before each line.
const MARK: &str = "> ";

pub fn lines(result: &str, trace: &Path, consoles: &Path) -> Vec<String> {
    let result: Value = serde_json::from_str(result).unwrap();
    let mut lines = vec![format!("turns {}", result["turns"])];
    lines.extend(rounds(trace));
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

fn rounds(trace: &Path) -> Vec<String> {
    let trace = fs::read_to_string(trace).unwrap();
    let turns: Vec<Value> = trace
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let digest = |round: &[Value]| {
        let mut sha = Sha256::new();
        for number in round.iter().flat_map(numbers) {
            // Adding zero turns -0.0 into 0.0.
            sha.update((number + 0.0).to_be_bytes());
        }
        format!(
            "round {} {}",
            round.len(),
            hex::encode(&sha.finalize()[..8])
        )
    };
    turns
        .chunk_by(|a, b| a["round"] == b["round"])
        .map(digest)
        .collect()
}

fn numbers(turn: &Value) -> Vec<f64> {
    let number = |value: &Value| value.as_f64().unwrap();
    let mut numbers = vec![number(&turn["turn"])];
    for robot in turn["robots"].as_array().unwrap() {
        let alive = robot["alive"].as_bool().unwrap();
        numbers.push(alive.into());
        if alive {
            numbers.extend(ROBOT_FIELDS.map(|field| number(&robot[field])));
        }
    }
    for bullet in turn["bullets"].as_array().unwrap() {
        numbers.extend(BULLET_FIELDS.map(|field| number(&bullet[field])));
    }
    numbers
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
