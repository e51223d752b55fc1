//! Code that is sure to end soon counts its work without testing the limits.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support;

/// The result, and what the robot printed after `> `.
fn play(robot: &str, options: &str, tests_everywhere: bool) -> (Value, Vec<String>) {
    play_changed(robot, options, |classes| {
        if !tests_everywhere {
            fs::remove_file(classes.join("Timed.class")).unwrap();
        }
    })
}

fn play_changed(robot: &str, options: &str, change: impl Fn(&Path)) -> (Value, Vec<String>) {
    let scratch = tempfile::tempdir().unwrap();
    let [robots, consoles] = ["robots", "consoles"].map(|name| scratch.path().join(name));
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/shortcuts/counting");
    support::copy_folder(&support::compile_robots(&sources), &robots);
    change(&robots.join("counting"));
    let mut command = support::jarena();
    command.args(["battle", &format!("counting.{robot}"), "demo.Patrol"]);
    command.args(["--seed", "1", "--json"]);
    command.args(options.split(' '));
    command.arg("--robots").arg(robots);
    command.arg("--console").arg(&consoles);
    let result = serde_json::from_str(&support::output_of(&mut command)).unwrap();
    let text = fs::read_to_string(&support::files_under(&consoles)[0]).unwrap();
    let said = text.lines().filter_map(|line| line.strip_prefix("> "));
    (result, said.map(str::to_owned).collect())
}

/// Each incident's kind, round and turn.
fn incidents(result: &Value) -> Vec<String> {
    let incidents = result["incidents"].as_array().unwrap().iter();
    let brief = |it: &Value| format!("{} {} {}", it["kind"], it["round"], it["turn"]);
    incidents.map(brief).collect()
}

#[test]
fn the_clock_reads_the_same_with_any_tests_and_in_a_profile() {
    let expected = [
        "no pass: 13",
        "all passes: 1113",
        "beyond the end threw: 4193",
        "early return: 205",
        "two calls: 191",
        "inside a call: 231",
        "array list: 423",
        "linked list: 483",
        "overflow threw: 303033",
        "depth: 19996",
    ];
    for options in ["--rounds 1", "--rounds 1 --profile"] {
        for tests_everywhere in [false, true] {
            assert_eq!(play("Accountant", options, tests_everywhere).1, expected);
        }
    }
}

#[test]
fn a_loop_over_an_array_ends_before_its_robot_is_stopped() {
    for tests_everywhere in [false, true] {
        let (result, said) = play(
            "Finisher",
            "--rounds 2 --work-limit 1000000",
            tests_everywhere,
        );
        assert_eq!(said, [format!("finished: {}", !tests_everywhere)]);
        assert_eq!(incidents(&result), [r#""runaway" 0 0"#]);
        let message = result["incidents"][0]["message"].as_str().unwrap();
        assert!(message.contains("Finisher.run(Finisher.java:"), "{message}");
    }
}

#[test]
fn a_robot_that_runs_away_is_stopped_on_the_same_turn() {
    let options = "--rounds 11 --work-limit 1000000";
    let [(spared, said), (tested, _)] =
        [false, true].map(|tests| play("Spendthrift", options, tests));
    assert_eq!(said, [""; 0]);
    let expected = (0..11).map(|round| format!(r#""runaway" {round} 0"#));
    assert_eq!(incidents(&spared), Vec::from_iter(expected));
    assert_eq!(incidents(&spared), incidents(&tested));
    assert_eq!(spared["hash"], tested["hash"]);
    assert_eq!(spared["results"], tested["results"]);
}

#[test]
fn a_hidden_recursion_is_counted() {
    let result = play("Circler", "--rounds 6", false).0;
    assert_eq!(result["repeatable"], true);
    let expected = (0..6).map(|round| format!(r#""stack_overflow" {round} 0"#));
    assert_eq!(incidents(&result), Vec::from_iter(expected));
}

#[test]
fn a_spoilt_class_that_is_never_loaded_does_no_harm() {
    let spoil: [fn(&Path) -> Vec<u8>; 2] = [
        |classes| fs::read(classes.join("Finisher.class")).unwrap(),
        |classes| fs::read(classes.join("Circler$Parent.class")).unwrap()[..60].to_vec(),
    ];
    for bytes in spoil {
        let (result, said) = play_changed("Accountant", "--rounds 1", |classes| {
            fs::remove_file(classes.join("Timed.class")).unwrap();
            fs::write(classes.join("Circler$Parent.class"), bytes(classes)).unwrap();
        });
        assert_eq!((incidents(&result), said.len()), (vec![], 10));
    }
}
