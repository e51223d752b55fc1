//! `jarena rank`, on a worked example and on tables small enough to check by hand.

use assert_cmd::Command;
use serde_json::{Value, json};

struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_jarena"));
    let output = command
        .arg("rank")
        .args(arguments)
        .write_stdin(input)
        .output()
        .unwrap();
    Outcome {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

fn rank(lines: &[String]) -> Vec<Value> {
    let outcome = run(&["-", "--json"], lines.join("\n"));
    assert_eq!((outcome.status, &*outcome.stderr), (0, ""));
    serde_json::from_str(&outcome.stdout).unwrap()
}

/// A battle of ten rounds, from each robot's id, score and firsts.
fn battle(rows: &[(&str, i64, u32)]) -> String {
    let row = |(id, score, firsts): &_| json!({"id": id, "score": score, "firsts": firsts});
    json!({"rounds": 10, "results": rows.iter().map(row).collect::<Vec<_>>()}).to_string()
}

fn column(rows: &[Value], key: &str) -> Value {
    rows.iter().map(|row| row[key].clone()).collect()
}

#[track_caller]
fn assert_close(found: &Value, expected: &Value, tolerance: &Value, what: &str) {
    match (found.as_f64(), expected.as_f64()) {
        (Some(a), Some(b)) => assert!(
            (a - b).abs() <= tolerance.as_f64().unwrap(),
            "{what}: {a}, not {b}"
        ),
        _ => assert_eq!(found, expected, "{what}"),
    }
}

fn example() -> (Value, Vec<String>) {
    let example: Value = serde_json::from_str(include_str!("example.json")).unwrap();
    let lines = example["battles"].as_array().unwrap().iter().map(|battle| {
        let rows = ["a", "b"].map(|side| {
            let [score, firsts] = ["score", "firsts"].map(|key| &battle[format!("{key}_{side}")]);
            json!({"id": battle[side], "score": score, "firsts": firsts})
        });
        json!({"rounds": example["rounds"], "results": rows}).to_string()
    });
    let lines = lines.collect();
    (example, lines)
}

#[test]
fn the_worked_example_is_reproduced() {
    let (example, lines) = example();
    let rows = rank(&lines);
    assert_eq!(column(&rows, "rank"), json!([1, 2, 3, 4, 5, 6, 7]));
    for row in &rows {
        let id = row["id"].as_str().unwrap();
        let (expected, tolerance) = (&example["expected"][id], &example["tolerance"]);
        for key in [
            "rank", "pairings", "battles", "aps", "survival", "anpp", "pwin", "vote",
        ] {
            assert_close(&row[key], &expected[key], tolerance, &format!("{id} {key}"));
        }
        let [found, indices] = [row, expected].map(|row| row["knn_pbi"].as_object().unwrap());
        assert_eq!(found.len(), indices.len());
        for (opponent, index) in indices {
            assert_close(
                &found[opponent],
                index,
                tolerance,
                &format!("{id} v {opponent}"),
            );
        }
        let glicko = &example["glicko2"];
        for (key, name) in [("glicko2", "rating"), ("glicko2_deviation", "deviation")] {
            assert_close(
                &row[key],
                &glicko["ratings"][id][name],
                &glicko["tolerance"],
                id,
            );
        }
    }
}

#[test]
fn the_order_of_lines_changes_no_digit() {
    let (_, mut lines) = example();
    let forwards = rank(&lines);
    lines.reverse();
    assert_eq!(rank(&lines), forwards);
}

#[test]
fn a_melee_is_split_into_pairings() {
    let rows = rank(&[battle(&[("c", 100, 0), ("a", 900, 7), ("b", 300, 3)])]);
    assert_eq!(column(&rows, "id"), json!(["a", "b", "c"]));
    assert_eq!(column(&rows, "aps"), json!([82.5, 50.0, 17.5]));
    assert_eq!(column(&rows, "pwin"), json!([100.0, 50.0, 0.0]));
    assert_eq!(column(&rows, "survival"), json!([70.0, 30.0, 0.0]));
    assert_eq!(column(&rows, "anpp"), json!([100.0, 50.0, 0.0]));
    assert_eq!(column(&rows, "battles"), json!([2, 2, 2]));
    assert_eq!(rows[0]["knn_pbi"], json!({"b": null, "c": 15.0}));
}

#[test]
fn the_error_comes_from_the_pairings_with_several_battles() {
    let rows = rank(&[
        battle(&[("a", 60, 5), ("b", 40, 5)]),
        battle(&[("a", 80, 5), ("b", 20, 5)]),
        battle(&[("a", 55, 5), ("c", 45, 5)]),
    ]);
    assert_eq!(column(&rows, "id"), json!(["a", "c", "b"]));
    assert_eq!(column(&rows, "complete"), json!([true, false, false]));
    // Two battles have Student's factor 12.706 and a variance of 200, which the single one gets too.
    let margin = |squared_error: f64| json!(12.706_204_736 * squared_error.sqrt());
    let errors = [margin((100.0 + 200.0) / 4.0), json!(null), margin(100.0)];
    for (row, error) in rows.iter().zip(errors) {
        assert_close(&row["aps_error"], &error, &json!(1e-6), "aps_error");
    }
}

#[test]
fn a_tie_goes_to_more_battles_and_then_to_the_first_id() {
    let draw = |a, b| battle(&[(a, 0, 0), (b, 0, 0)]);
    let rows = rank(&[draw("b", "a"), draw("d", "c"), draw("c", "d")]);
    assert_eq!(column(&rows, "id"), json!(["c", "d", "a", "b"]));
}

#[test]
fn each_copy_of_a_robot_counts_against_the_others_only() {
    let rows = rank(&[battle(&[("a", 300, 6), ("b", 100, 2), ("a", 100, 2)])]);
    assert_eq!(column(&rows, "aps"), json!([62.5, 37.5]));
    assert_eq!(column(&rows, "pairings"), json!([1, 1]));
    assert_eq!(column(&rows, "battles"), json!([2, 2]));
}

#[test]
fn a_team_with_more_firsts_than_rounds_survives_100_percent() {
    let rows = rank(&[battle(&[("a", 3, 11), ("b", 1, 1)])]);
    assert_eq!(column(&rows, "survival"), json!([100.0, 10.0]));
}

#[test]
fn the_table_marks_missing_pairings_and_spells_out_control_characters() {
    let lines = [
        battle(&[("a", 75, 9), ("b\u{1b}", 25, 1)]),
        battle(&[("a", 60, 6), ("c", 40, 4)]),
    ];
    let table = run(&["-"], lines.join("\n")).stdout;
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines: Vec<_> = table.lines().map(words).collect();
    assert!(
        lines[0].starts_with("Rank Name APS ± PWIN Survival ANPP Vote"),
        "{table}"
    );
    assert!(
        lines[1].starts_with("1 a 67.50 - 100.00 75.00 100.00 66.67"),
        "{table}"
    );
    assert!(
        lines[3].starts_with(r"3 b\u{1b} 25.00") && lines[3].ends_with("*1 1"),
        "{table}"
    );
    assert!(
        lines[5].starts_with("* Has not met all 2 others"),
        "{table}"
    );
}

#[test]
fn a_line_that_cannot_be_ranked_is_named_and_the_rest_go_on() {
    let good = battle(&[("a", 3, 5), ("b", 1, 5)]);
    let alone = run(&["-"], &*good).stdout;
    for (line, status, reason) in [
        (r#"{"error": "no robot x.Y"}"#, 0, "failed (no robot x.Y)"),
        (
            &battle(&[("c", 3, 5), ("c", 1, 5)]),
            0,
            "two different robots",
        ),
        (&battle(&[]), 0, "two different robots"),
        (
            &battle(&[("c", -3, 5), ("a", 1, 5)]),
            2,
            "c has a negative `score`",
        ),
        (&good.replace("10", "0"), 2, "`rounds` is 0"),
        (&good.replace("score", "points"), 2, "missing field `score`"),
        (&good[..20], 2, "EOF"),
        (
            r#"{"robots": ["a", "b"], "rounds": 3}"#,
            2,
            "`jarena batch` prints",
        ),
        ("{\0\"\0", 2, "UTF-8"),
    ] {
        let outcome = run(&["-"], format!("\u{feff}\r\n{line}\r\n{good}\r\n"));
        let Outcome { stdout, stderr, .. } = &outcome;
        assert_eq!((outcome.status, stdout), (status, &alone), "{line}");
        assert!(
            stderr.contains("line 2 is left out") && stderr.contains(reason),
            "{stderr}"
        );
    }
}

#[test]
fn the_wrong_file_gets_a_short_answer() {
    let wrong = run(&["-", "--json"], "text\n".repeat(500));
    assert_eq!((wrong.status, &*wrong.stdout), (2, "[]\n"));
    assert!(wrong.stderr.lines().count() < 20 && wrong.stderr.contains("500 such lines"));
    let missing = run(&["missing.jsonl"], "");
    assert_eq!(missing.status, 2);
    assert!(missing.stderr.contains("cannot read missing.jsonl"));
}
