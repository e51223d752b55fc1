//! Plays cases with the `jarena` program.

use std::slice;
use std::time::Duration;

use assert_cmd::Command;
use serde_json::{Value, json};

use crate::case::Case;
use crate::robots::folder_for;
use crate::support::jarena;
use crate::support::trace::{RoundDigest, round_digests};

/// A failure says why, in words that follow the case's name.
pub type Verdict<T = ()> = Result<T, String>;

/// Only a battle that hangs takes this long.
const BATTLE_TIMEOUT: Duration = Duration::from_secs(900);

/// The result of `jarena battle`, and the digests of its trace.
pub fn traced(case: &Case) -> Verdict<(Value, Vec<RoundDigest>)> {
    let scratch = tempfile::tempdir().unwrap();
    let trace = scratch.path().join("trace.jsonl");
    let robots = folder_for(slice::from_ref(case), scratch.path());
    let [width, height] = case.field;
    let mut command = Command::from_std(jarena());
    command.args(["battle", "--json"]).args(&case.robots);
    command.arg(format!("--rounds={}", case.rounds));
    command.arg(format!("--field={width}x{height}"));
    command.arg(format!("--seed={}", case.seed));
    command
        .arg("--robots")
        .arg(robots)
        .arg("--trace")
        .arg(&trace);
    let output = command.timeout(BATTLE_TIMEOUT).output().unwrap();
    if !output.status.success() {
        let errors = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{}: {}", output.status, errors.trim()));
    }
    let result = serde_json::from_slice(&output.stdout).unwrap();
    Ok((result, round_digests(&trace)))
}

/// The line that `jarena batch` prints for each case, from a single worker.
pub fn batch(cases: &[Case]) -> Vec<Value> {
    let scratch = tempfile::tempdir().unwrap();
    let input = cases.iter().map(|case| {
        let battle = json!({"robots": case.robots, "rounds": case.rounds, "field": case.field,
            "seed": case.seed});
        format!("{battle}\n")
    });
    let mut command = Command::from_std(jarena());
    command.args(["batch", "-", "--jobs=1", "--robots"]);
    command.arg(folder_for(cases, scratch.path()));
    command.write_stdin(input.collect::<String>());
    let output = command.output().unwrap();
    let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    let results: Vec<Value> = lines.map(Result::unwrap).collect();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(results.len(), cases.len(), "{}: {errors}", output.status);
    results
}
