//! The store that all measurements share.

use std::fs;

use serde_json::json;

use crate::{HUNTER, desk, figure, measure, run, write};

const BED: &str = "Bed\nPERCENT_SCORE\n1 round\n400\n400\ndemo.Rookie\ndemo.Rammer\n";

#[test]
fn a_baseline_is_played_once_and_a_comment_changes_nothing() {
    let desk = desk(BED);
    let desk = desk.path();
    write(desk, "old/duel/Hunter.java", HUNTER);
    let commented = HUNTER.replace("  @Override", "  // More\n  // lines.\n  @Override");
    write(
        desk,
        "commented/duel/Hunter.java",
        &commented
            .replace(", ", ",\n")
            .replace("(enemy.", "(\nenemy."),
    );
    write(desk, "new/duel/Hunter.java", &HUNTER.replace("(3)", "(2)"));
    let challenge = |robot| {
        measure(
            desk,
            &format!("challenge bed.rrc {robot}/duel/Hunter.java --seasons 3"),
        )
    };
    let (old, played) = challenge("old");
    assert_eq!(played, 6);
    assert_eq!(challenge("commented"), (old.clone(), 0));

    let compare =
        "compare commented/duel/Hunter.java new/duel/Hunter.java --against other.rrc --seasons 3";
    write(
        desk,
        "other.rrc",
        &BED.replace("demo.Rookie\ndemo.Rammer", "demo.Rammer\ndemo.Rookie"),
    );
    let (found, played) = measure(desk, compare);
    assert_eq!((&found["battles"], played), (&json!(12), 6));
    assert!((figure(&found, "/old") - figure(&old, "/mean/score")).abs() < 1e-9);
    assert_eq!(measure(desk, compare), (found, 0));
    assert_eq!(challenge("new").1, 0);
    let kept = fs::read_to_string(desk.join("bed.results.jsonl")).unwrap();
    assert_eq!(kept.lines().count(), 1 + 12);

    let identical =
        "compare old/duel/Hunter.java commented/duel/Hunter.java --against bed.rrc --seed 9";
    let (found, played) = measure(desk, identical);
    assert_eq!(
        json!([
            found["verdict"],
            found["interval"],
            found["battles"],
            played
        ]),
        json!(["no_different", [0.0, 0.0], 0, 0])
    );
    assert!(run(desk, identical, 0).0.contains("are the same"));
}

#[test]
fn jars_of_one_source_are_identical_whatever_their_versions_but_not_with_other_data() {
    let desk = desk(BED);
    let desk = desk.path();
    write(desk, "duel/Hunter.java", HUNTER);
    for version in 1..=3 {
        if version == 3 {
            write(desk, "duel/Hunter.data/table", "1");
        }
        run(
            desk,
            &format!("package duel/Hunter.java --version {version}"),
            0,
        );
    }
    let is_identical = |version| {
        let jars = format!("duel.Hunter_1.jar duel.Hunter_{version}.jar");
        measure(
            desk,
            &format!("compare {jars} --against bed.rrc --max-battles 4"),
        )
        .0["identical"]
            == true
    };
    assert_eq!([2, 3].map(is_identical), [true, false]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_estimate_and_loses_no_battle() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};
    use std::thread;
    use std::time::Duration;

    for (arguments, estimate) in [
        (
            "challenge bed.rrc Hunter.java --seasons 90000",
            "/mean/score",
        ),
        (
            "compare Hunter.java demo.Weaver --against bed.rrc --seasons 90000",
            "/interval/0",
        ),
        (
            "tune Hunter.java --against bed.rrc --set POWER=1..3 --battles 90000",
            "/values/POWER",
        ),
        (
            "forecast Hunter.java --rankings table --rounds 1 --battles 90000",
            "/aps",
        ),
    ] {
        let desk = desk(BED);
        let (desk, store) = (desk.path(), desk.path().join("store"));
        let source = HUNTER.replace("(3)", "(POWER)");
        write(
            desk,
            "Hunter.java",
            &source.replace("Robot {", "Robot { static int POWER = 3;"),
        );
        write(desk, "table", "name,aps\ndemo.Rookie,40\ndemo.Rammer,60\n");
        let kept = || {
            let files = fs::read_dir(&store).into_iter().flatten().flatten();
            let lines = |text: String| text.matches("\"season\"").count();
            files
                .flat_map(|file| fs::read_to_string(file.path()))
                .map(lines)
                .sum::<usize>()
        };
        let mut command = crate::command(desk, &format!("{arguments} --json"));
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        while kept() < 20 && child.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(5));
        }
        let signal = format!("kill -INT {}", child.id());
        crate::support::output_of(Command::new("sh").args(["-c", &signal]));
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(2), "{arguments}");
        let report = crate::parsed(str::from_utf8(&output.stdout).unwrap());
        assert_eq!(
            json!([report["interrupted"], report["played"]]),
            json!([true, kept()])
        );
        assert!(figure(&report, estimate).abs() < 100.0, "{report}");
    }
}

#[test]
fn a_robot_resumes_though_its_class_folder_holds_the_results() {
    let desk = desk(BED);
    let sources = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/measuring/robots");
    crate::support::copy_folder(&crate::support::compile_robots(&sources), desk.path());
    let played = |_| measure(desk.path(), "challenge bed.rrc duel.Hunter --robots .").1;
    assert_eq!([1, 2].map(played), [2, 0]);
}
