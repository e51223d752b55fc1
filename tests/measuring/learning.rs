//! Robots that save data from battle to battle.

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::TempDir;

use crate::{figure, measure, parsed, run, write};

/// Counts its battles in a data file, and fires only once it has played two.
const LEARNER: &str = r#"package my; public class Learner extends robocode.AdvancedRobot {
    static final double POWER = 3;
    boolean fires;
    public void run() {
        java.io.File marks = getDataFile("marks");
        fires = marks.length() >= 2;
        try (var file = new robocode.RobocodeFileWriter(marks.getPath(), true)) { file.write("x"); }
        catch (java.io.IOException e) { throw new RuntimeException(e); }
        while (fires) { turnGunRight(2); }
    }
    public void onScannedRobot(robocode.ScannedRobotEvent e) { if (fires) fire(POWER); } }"#;

fn desk() -> TempDir {
    let desk = crate::desk("Bed\nBULLET_DAMAGE\n1 round\n400\n400\ndemo.Target\n");
    write(desk.path(), "Learner.java", LEARNER);
    desk
}

/// The seasons in which the learner fired, by a results file.
fn fired(file: &Path) -> Vec<u64> {
    let kept = fs::read_to_string(file).unwrap();
    let battles = kept.lines().skip(1).map(parsed);
    let battles = battles.filter(|one| one["challenger"]["bullet_damage"] != 0);
    let mut seasons: Vec<_> = battles.map(|one| one["season"].as_u64().unwrap()).collect();
    seasons.sort();
    seasons
}

#[test]
fn data_passes_along_chains_for_any_jobs_and_from_run_to_run() {
    let desk = desk();
    let desk = desk.path();
    let play = |options: &str| measure(desk, &format!("challenge bed.rrc Learner.java {options}"));
    let (whole, _) = play("--seasons 11 --jobs 1 --results whole");
    assert_eq!(fired(&desk.join("whole")), [9, 10, 11]);
    assert_eq!(whole["groups"][0]["lines"][0]["chains"], 4);
    play("--seasons 4 --chains 1 --results single");
    assert_eq!(fired(&desk.join("single")), [3, 4]);

    // The first season of each chain starts from no data in any case.
    let (fresh, _) = play("--seasons 9 --fresh-data");
    assert_eq!(fresh["pooled"]["score"], 0.0);
    assert_eq!(play("--seasons 10 --jobs 3").1, 6);
    assert_eq!(play("--seasons 9 --fresh-data"), (fresh, 0));

    // Without the snapshots, one chain is played again up to its new season.
    fs::remove_dir_all(desk.join("store/data")).unwrap();
    assert_eq!(play("--seasons 11"), (whole, 3));
}

#[test]
fn a_challenge_that_the_first_release_began_goes_on_without_data() {
    let desk = desk();
    let (desk, results) = (desk.path(), desk.path().join("bed.results.jsonl"));
    let challenge = "challenge bed.rrc Learner.java --chains 1 --seasons";
    measure(
        desk,
        &format!("{challenge} 2").replace("--chains 1", "--fresh-data"),
    );
    let released = |line| {
        let mut line = parsed(line);
        let newer = [
            "key",
            "sandbox_version",
            "statistics",
            "data_after",
            "saved_bytes",
        ];
        line.as_object_mut()
            .unwrap()
            .retain(|name, _| !newer.contains(&name.as_str()));
        format!("{line}\n")
    };
    let kept = fs::read_to_string(&results).unwrap();
    fs::write(&results, String::from_iter(kept.lines().map(released))).unwrap();
    fs::remove_dir_all(desk.join("store")).unwrap();

    for (seasons, played) in [(4, 2), (5, 1)] {
        assert_eq!(measure(desk, &format!("{challenge} {seasons}")).1, played);
    }
    assert!(fired(&results).is_empty());
    assert!(
        run(desk, &format!("{challenge} 0"), 0)
            .1
            .contains("begun without saved data")
    );
    let compare = "compare Learner.java demo.Target --against bed.rrc --fresh-data --seasons 5";
    assert_eq!(measure(desk, compare).1, 5);
}

#[test]
fn a_robot_that_learns_is_better_than_one_that_does_not_though_they_start_alike() {
    let desk = desk();
    let desk = desk.path();
    write(
        desk,
        "dull/Learner.java",
        &LEARNER.replace("file.write(\"x\");", ""),
    );
    let compare = "compare dull/Learner.java Learner.java --against bed.rrc --margin 40";
    let (found, _) = measure(desk, &format!("{compare} --jobs 1 --results one"));
    assert_eq!(
        json!([found["verdict"], found["chains"]]),
        json!(["better", 4])
    );
    assert_eq!(measure(desk, &format!("{compare} --jobs 3")).0, found);
    let early = run(desk, &format!("{compare} --seasons 8"), 0).0;
    assert!(
        early.starts_with("Undecided: a robot that saves data needs 16 seasons"),
        "{early}"
    );
    assert_eq!(
        measure(desk, &format!("{compare} --fresh-data")).0["verdict"],
        "no_different"
    );
}

#[test]
fn each_candidate_of_a_learner_gets_to_learn() {
    let tune = "tune Learner.java --against bed.rrc --set POWER=1..3 --battles 48 --seasons 1";
    let (found, _) = measure(desk().path(), tune);
    assert!(figure(&found, "/plots/POWER/0/score") > 10.0, "{found}");
}
