//! The demo robots that smooth walls stay off them, and the surfer beats the other demos.

#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::{Value, json};
use tempfile::TempDir;

const SMOOTHERS: [&str; 4] = ["Stepper", "Pivoter", "Solver", "Hugger"];

/// The test robots use classes that are private to the demos' package, so both compile together.
static TEST_ROBOTS: LazyLock<PathBuf> = LazyLock::new(|| {
    let sources = Path::new(env!("CARGO_TARGET_TMPDIR")).join("demo-sources");
    if sources.exists() {
        fs::remove_dir_all(&sources).unwrap();
    }
    let package = sources.join("demo");
    fs::create_dir_all(&package).unwrap();
    for folder in ["robots-sample/demo", "tests/demos/robots/demo"] {
        for file in support::files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)) {
            fs::copy(&file, package.join(file.file_name().unwrap())).unwrap();
        }
    }
    support::compile_robots(&sources)
});

/// Plays a battle that must have no incident. Returns the folder with its consoles and files.
fn play(arguments: &str, robots: Option<&Path>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut command = support::jarena();
    command
        .current_dir(&folder)
        .args(["battle", "--json", "--seed", "1", "--console", "."])
        .args(arguments.split_whitespace());
    if let Some(robots) = robots {
        command.arg("--robots").arg(robots);
    }
    let result: Value = serde_json::from_str(&support::output_of(&mut command)).unwrap();
    assert_eq!(result["incidents"], json!([]), "{arguments}");
    folder
}

fn console(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(format!("0-demo.{name}.txt"))).unwrap()
}

fn json_lines(text: &str) -> impl Iterator<Item = Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap())
}

#[test]
fn smoothing_keeps_a_robot_off_the_walls_that_the_control_hits() {
    for field in ["800x600", "400x400"] {
        let wall_hits = |name: &str, robots| {
            let arguments = format!("demo.{name} demo.Orbiter --rounds 4 --field {field}");
            let text = console(&play(&arguments, robots), name);
            text.matches("Hit a wall").count()
        };
        let control = wall_hits("Unsmoothed", Some(&TEST_ROBOTS));
        assert!(control >= 50, "only {control} hits on {field}");
        for name in SMOOTHERS {
            assert_eq!(wall_hits(name, None), 0, "{name} on {field}");
        }
    }
}

#[test]
fn each_smoother_leaves_each_corner_of_the_smallest_field() {
    // Each touches both walls, and faces into its corner.
    let mut corners = [
        (18, 18, 225),
        (18, 382, 315),
        (382, 382, 45),
        (382, 18, 135),
    ];
    let robots = SMOOTHERS.map(|name| format!("demo.{name}")).join(" ");
    for _ in 0..corners.len() {
        corners.rotate_left(1);
        let starts = corners.map(|(x, y, heading)| format!("({x},{y},{heading})"));
        // With a low work limit, an endless loop soon becomes an incident.
        let arguments = format!(
            "{robots} --rounds 1 --field 400x400 --work-limit 100000000 --trace trace \
             --start-positions {}",
            starts.join(",")
        );
        let trace = fs::read_to_string(play(&arguments, None).path().join("trace")).unwrap();
        let turns: Vec<Value> = json_lines(&trace).take(80).collect();
        for (index, (x, y, _)) in corners.into_iter().enumerate() {
            let from_corner = |turn: &Value| {
                let coordinate = |key| turn["robots"][index][key].as_f64().unwrap();
                (coordinate("x") - f64::from(x)).hypot(coordinate("y") - f64::from(y))
            };
            let case = format!("{} at {x},{y}", SMOOTHERS[index]);
            assert!(from_corner(&turns[0]) < 2.0, "{case} began elsewhere");
            assert!(turns.iter().any(|turn| from_corner(turn) > 60.0), "{case}");
        }
    }
}

#[test]
fn every_smoothed_course_is_clear_and_the_closed_form_equals_the_jumps() {
    let arguments = "demo.Surveyor demo.Orbiter --rounds 1 --field 400x400";
    let text = console(&play(arguments, Some(&TEST_ROBOTS)), "Surveyor");
    assert!(text.contains("Surveyed 7200"), "{text}");
    assert!(!text.contains("Fault"), "{text}");
}

#[test]
fn the_surfer_beats_the_other_demos() {
    let others = [
        "Target", "Rookie", "Patrol", "Orbiter", "Weaver", "Captain", "Gunner", "Rammer",
    ];
    let battles: Vec<String> = (others.iter().chain(&SMOOTHERS))
        .map(|name| json!(["demo.Surfer", format!("demo.{name}")]))
        .map(|robots| json!({"robots": robots, "rounds": 3, "seed": 1}).to_string())
        .collect();
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, battles.join("\n")).unwrap();
    let mut batch = support::jarena();
    let output = support::output_of(batch.args(["batch", "--jobs", "1"]).arg(input.path()));

    assert_eq!(output.lines().count(), battles.len());
    for result in json_lines(&output) {
        let score = |index: usize| result["results"][index]["score"].as_f64().unwrap();
        assert!(score(0) > 3.0 * score(1), "{result}");
        assert_eq!(result["incidents"], json!([]));
    }
}
