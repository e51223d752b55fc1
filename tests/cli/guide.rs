//! Follows `docs/authors/guide.md`: saves its files, runs its commands, and looks for the output
//! it shows.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use super::Desk;

/// Runs the lines in a shell that stops at a failure, and returns their standard output.
fn run(desk: &Desk, script: &str) -> String {
    let program = Path::new(env!("CARGO_BIN_EXE_jarena")).parent().unwrap();
    let path = format!("{}:{}", program.display(), env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-ec", script]).env("PATH", path);
    let output = shell.current_dir(desk.path("")).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{script}{printed}{errors}");
    printed
}

#[test]
fn the_guide_leads_to_a_rumble_entry() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/authors/guide.md");
    let page = fs::read_to_string(page).unwrap();
    let desk = Desk::new();
    let mut printed = String::new();
    for block in page.split("```").skip(1).step_by(2) {
        let (heading, body) = block.split_once('\n').unwrap();
        match heading.split(' ').collect::<Vec<_>>()[..] {
            ["sh"] => printed = run(&desk, body),
            ["text"] => assert!(printed.contains(body), "not in:\n{printed}\n{body}"),
            [_language, file] => desk.write(file, body),
            _ => panic!("nothing tests the block {heading:?}"),
        }
    }
    let report = jarena::check(&desk.path("my.Spark_1.1.jar"), &[jarena::Division::Duel]);
    assert_eq!(report.findings, []);
}
