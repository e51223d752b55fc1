//! `challenge`, `compare`, `tune` and `forecast`, run as authors run them.

mod challenge;
mod compare;
mod forecast;
mod learning;
mod store;
#[path = "../support/mod.rs"]
mod support;
mod tune;

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const HUNTER: &str = include_str!("robots/duel/Hunter.java");

/// A working directory with this `bed.rrc`.
fn desk(challenge: &str) -> TempDir {
    let desk = TempDir::new().unwrap();
    write(desk.path(), "bed.rrc", challenge);
    desk
}

fn write(desk: &Path, path: &str, text: &str) {
    let path = desk.join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// With a store of the desk's own.
fn command(desk: &Path, arguments: &str) -> Command {
    let mut command = support::jarena();
    command.args(arguments.split(' ')).current_dir(desk);
    command.env("JARENA_RESULTS", desk.join("store"));
    command
}

/// Standard output and standard error.
#[track_caller]
fn run(desk: &Path, arguments: &str, status: i32) -> (String, String) {
    let output = command(desk, arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let (stdout, stderr) = (text(output.stdout), text(output.stderr));
    assert_eq!(output.status.code(), Some(status), "{arguments}: {stderr}");
    (stdout, stderr)
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// The JSON of a run that succeeds, without `played`, and that.
#[track_caller]
fn measure(desk: &Path, arguments: &str) -> (Value, u64) {
    let mut report = parsed(&run(desk, &format!("{arguments} --json"), 0).0);
    let played = report.as_object_mut().unwrap().remove("played");
    (report, played.unwrap().as_u64().unwrap())
}

#[track_caller]
fn figure(report: &Value, pointer: &str) -> f64 {
    report.pointer(pointer).unwrap().as_f64().unwrap()
}
