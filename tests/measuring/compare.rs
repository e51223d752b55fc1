//! `jarena compare`: its verdicts on real battles, and what it says about bad input.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{HUNTER, desk, figure, support, write};

const STRONG: &str = "old/duel/Hunter.java";
/// The same class, in a folder whose name needs quoting.
const WEAK: &str = "it's $new/duel/Hunter.java";

/// A working directory with both versions and a challenge.
fn workshop() -> TempDir {
    let folder =
        desk("Bed\nPERCENT_SCORE\n1 rounds\n500\n400\n\ndemo.Rookie\ndemo.Rammer, demo.Target\n");
    write(folder.path(), STRONG, HUNTER);
    write(folder.path(), WEAK, &HUNTER.replace("setFire(3);", ""));
    folder
}

fn compare(folder: &TempDir, versions: [&str; 2], options: &str) -> Output {
    let mut command = crate::command(folder.path(), "compare");
    command
        .args(versions)
        .args(options.split(' '))
        .output()
        .unwrap()
}

fn findings(output: &Output, status: i32) -> Value {
    assert_eq!(output.status.code(), Some(status), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_weakened_copy_is_worse_for_any_jobs_and_its_worst_battle_replays() {
    let folder = workshop();
    let [one, two] = [1, 2].map(|jobs| {
        let options = format!("--against bed.rrc --seed 1 --json --jobs {jobs} --results {jobs}");
        findings(&compare(&folder, [STRONG, WEAK], &options), 1)
    });
    assert_eq!(one, two);
    assert_eq!(one["verdict"], "worse");
    assert_eq!(one["old_id"], one["new_id"]);
    let figure = |pointer| figure(&one, pointer);
    assert!(figure("/lineups/0/interval/0") < figure("/lineups/0/difference"));
    assert!(figure("/lineups/0/difference") < figure("/lineups/0/interval/1"));
    assert!(figure("/interval/0") < figure("/difference"));
    assert!(figure("/difference") < figure("/interval/1") && figure("/interval/1") <= 0.0);
    assert!(figure("/lineups/0/difference").abs() >= figure("/lineups/1/difference").abs());
    assert!(figure("/worst/new") - figure("/worst/old") <= figure("/lineups/0/difference"));

    assert!(figure("/statistics/old/hits") > 0.0 && figure("/statistics/new/shots") == 0.0);
    assert_eq!(2.0 * figure("/statistics/new/battles"), figure("/battles"));

    let play = |command: &Value| -> jarena::BattleResult {
        let command = command.as_str().unwrap();
        let script = format!("jarena() {{ \"$JARENA\" \"$@\"; }}; {command} --json");
        let mut bash = Command::new("bash");
        bash.current_dir(&folder).args(["-c", &script]);
        bash.env("JARENA", env!("CARGO_BIN_EXE_jarena"));
        serde_json::from_str(&support::output_of(&mut bash)).unwrap()
    };
    for version in ["old", "new"] {
        let total = &one["statistics"][version];
        let heaviest = json!(play(&total["work_max_battle"]["command"]).results[0].statistics);
        for key in ["work_max", "work_max_round", "work_max_turn"] {
            assert_eq!(heaviest[key], total[key], "{key}");
        }
        let result = play(&one["worst"][format!("{version}_command")]);
        let (own, others) = result.results.split_first().unwrap();
        let share = |other: &jarena::ResultRow| match own.score + other.score {
            0 => 50.0,
            sum => 100.0 * own.score as f64 / sum as f64,
        };
        let score = others.iter().map(share).sum::<f64>() / others.len() as f64;
        assert!((score - one["worst"][version].as_f64().unwrap()).abs() < 1e-9);
    }
}

#[test]
fn the_stronger_version_is_better_against_a_folder() {
    let folder = workshop();
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/measuring/robots");
    support::copy_folder(
        &support::compile_robots(&sources),
        &folder.path().join("bed"),
    );
    let output = compare(
        &folder,
        [WEAK, STRONG],
        "--against bed --rounds 1 --seed 1 --jobs 1",
    );
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.starts_with("The new version is better.\n"), "{text}");
    for part in [
        "95% interval +",
        "\nOld           0.0 ",
        "\nduel.Hunter  ",
        "'duel.Hunter*' --robots bed --rounds 1",
    ] {
        assert!(text.contains(part), "{part}: {text}");
    }
}

#[test]
fn the_same_play_is_no_different_unless_only_the_new_version_crashes() {
    let folder = workshop();
    let options = "--against bed.rrc --margin 10 --json";
    let ending = |code: &str| {
        let handler =
            format!("public void onBattleEnded(robocode.BattleEndedEvent e) {{ {code} }}");
        write(
            folder.path(),
            WEAK,
            &HUNTER.replace("Robot {", &format!("Robot {{ {handler}")),
        );
    };
    ending("");
    let found = findings(&compare(&folder, [STRONG, WEAK], options), 0);
    assert_eq!(
        json!([found["verdict"], found["difference"]]),
        json!(["no_different", 0.0])
    );
    let unseen =
        (1.0 - figure(&found, "/unseen_crash_rate")).powf(2.0 * figure(&found, "/seasons"));
    assert!((unseen - 0.05).abs() < 1e-9, "{found}");

    ending("throw new IllegalStateException();");
    for (versions, verdict) in [
        ([STRONG, WEAK], "undecided"),
        ([WEAK, STRONG], "no_different"),
    ] {
        let crashing = findings(&compare(&folder, versions, options), 0);
        assert_eq!(
            json!([
                crashing["verdict"],
                crashing["new_crashes"],
                crashing["battles"]
            ]),
            json!([verdict, verdict == "undecided", found["battles"]])
        );
    }
}

#[test]
fn the_cap_leaves_it_undecided_after_whole_seasons() {
    let folder = workshop();
    for (flag, status) in [("", 0), (" --fail-undecided", 1)] {
        let options = format!("--against bed.rrc --max-battles 7 --json --jobs 1{flag}");
        let found = findings(&compare(&folder, [STRONG, WEAK], &options), status);
        assert_eq!(
            json!([found["verdict"], found["battles"]]),
            json!(["undecided", 4])
        );
    }
}

#[test]
fn a_crash_is_laid_at_the_door_of_its_version() {
    let folder = workshop();
    let crashing = HUNTER.replace("turnRight(360);", "throw new IllegalStateException();");
    fs::write(folder.path().join(WEAK), crashing).unwrap();
    let challenge = "Bed\nPERCENT_SCORE\n2 rounds\ndemo.Rammer\ndemo.Target # idle\n";
    fs::write(folder.path().join("bed.rrc"), challenge).unwrap();
    let options = "--against bed.rrc --max-battles 4 --seed 1 --json --jobs 1";
    for (versions, party) in [([STRONG, WEAK], "new"), ([WEAK, STRONG], "old")] {
        let output = compare(&folder, versions, options);
        let found = findings(&output, 0);
        let [only] = found["incidents"].as_array().unwrap().as_slice() else {
            panic!("{found}");
        };
        assert_eq!(
            json!([only["party"], only["kind"], only["battles"]]),
            json!([party, "crash", 2])
        );
        let errors = String::from_utf8_lossy(&output.stderr);
        for part in [
            "warning: bed.rrc: line 5: a #",
            &format!("in 2 battles, the {party} version duel.Hunter crashed"),
            "IllegalStateException",
            "$new/duel/Hunter.java' demo.Rammer --rounds 2",
        ] {
            assert!(errors.contains(part), "{part}: {errors}");
        }
    }
}

#[test]
fn bad_input_is_named() {
    let folder = workshop();
    fs::write(
        folder.path().join("bad.rrc"),
        "Bed\nPERCENT_SCORE\nmany\na.B 1",
    )
    .unwrap();
    fs::create_dir(folder.path().join("empty")).unwrap();
    fs::create_dir(folder.path().join("broken")).unwrap();
    fs::write(folder.path().join("broken/a.B_1.jar"), "no zip").unwrap();
    for (options, cause) in [
        ("--against none.rrc", "none.rrc"),
        ("--against bad.rrc", "bad.rrc: line 3"),
        ("--against empty", "empty holds no"),
        ("--against broken", "a.B_1.jar"),
        ("--against bed.rrc --max-battles 3", "at least 4"),
        ("--against bed.rrc --margin 0", "above 0"),
        ("--against bed.rrc --alpha NaN", "below 0.5"),
        ("--against bed.rrc --rounds 0", "round"),
    ] {
        let output = compare(&folder, ["demo.Target"; 2], options);
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{options}: {errors}");
        assert!(errors.contains(cause), "{options}: {errors}");
    }
}

#[test]
fn the_version_that_may_skip_turns_is_named() {
    let folder = workshop();
    let heavy = "setFire(3); if (getTime() < 60) { java.util.Arrays.sort(new int[200_000]); }";
    let source = HUNTER.replace("setFire(3);", heavy);
    fs::write(folder.path().join(WEAK), source).unwrap();
    let options = "--against bed.rrc --seed 1 --max-battles 4";
    let said = String::from_utf8(compare(&folder, [STRONG, WEAK], options).stderr).unwrap();
    assert!(said.contains("the new version may skip turns"), "{said}");
    assert!(said.contains(" --watch") && !said.contains("the old version"));
}
