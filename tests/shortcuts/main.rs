//! The shortcuts that make battles quick change no result: kept classes, the native search,
//! quicker mathematics, robots left asleep, console text that is never formatted, and cheaper
//! counting.

mod counting;
#[path = "../support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::{Value, json};

fn robots() -> PathBuf {
    support::compile_robots(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/shortcuts/robots"))
}

fn play(battles: &[Value], options: &[&str]) -> Vec<Value> {
    let input = tempfile::NamedTempFile::new().unwrap();
    let lines: Vec<String> = battles.iter().map(Value::to_string).collect();
    fs::write(&input, lines.join("\n")).unwrap();
    let mut command = support::jarena();
    command
        .arg("batch")
        .arg(input.path())
        .args(["--jobs", "1"])
        .args(options);
    let output = support::output_of(command.arg("--robots").arg(robots()));
    output
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn kept_classes_start_each_battle_as_new_ones_do() {
    let lineups = [
        ["shortcuts.Lazy", "shortcuts.Lazy"],
        ["shortcuts.Hoarder", "shortcuts.Prying"],
        ["shortcuts.Describer", "demo.Target"],
        ["shortcuts.Contractor", "shortcuts.Inspector"],
        ["demo.Duo", "demo.Orbiter"],
    ];
    let battles: Vec<Value> = (0..4)
        .flat_map(|seed| lineups.map(|robots| json!({"robots": robots, "rounds": 2, "seed": seed})))
        .collect();
    let kept = play(&battles, &[]);
    assert_eq!(kept, play(&battles, &["--fresh-classes"]));
    assert!(
        kept.iter().all(|result| result["incidents"] == json!([])),
        "{kept:?}"
    );
}

#[test]
fn classes_of_the_oldest_format_can_be_kept() {
    let folder = tempfile::tempdir().unwrap();
    let mut class = fs::read(robots().join("shortcuts/Antique.class")).unwrap();
    class[4..8].copy_from_slice(&[0, 3, 0, 45]);
    fs::create_dir(folder.path().join("shortcuts")).unwrap();
    fs::write(folder.path().join("shortcuts/Antique.class"), class).unwrap();
    let battle = json!({"robots": ["shortcuts.Antique"], "rounds": 2, "seed": 1});
    let results = play(
        &[battle.clone(), battle],
        &["--robots", folder.path().to_str().unwrap()],
    );
    assert_eq!(results[0]["incidents"], json!([]));
    assert_eq!(results[0], results[1]);
}

/// How many class loaders three battles of a robot take.
fn loaders_of(folder: &Path, robot: &str, may_keep: bool) -> String {
    let toolchain = jarena::Toolchain::prepare().unwrap();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/shortcuts/host");
    let class_path = [toolchain.shim_jar(), &support::compile_robots(&source)].map(Path::to_owned);
    let mut java = Command::new(toolchain.java_home().join("bin/java"));
    java.arg("-cp").arg(env::join_paths(class_path).unwrap());
    java.arg("jarena.host.loading.LoaderCount").arg(folder);
    support::output_of(java.args([robot, &may_keep.to_string()]))
}

#[test]
fn classes_are_really_kept() {
    for robot in ["Lazy", "Hoarder", "Contractor", "Inspector"] {
        let name = format!("shortcuts.{robot}");
        assert_eq!(loaders_of(&robots(), &name, true), "1", "{robot}");
    }
    assert_eq!(loaders_of(&robots(), "shortcuts.Lazy", false), "3");
    assert_eq!(loaders_of(&robots(), "shortcuts.Prying", true), "3");
    assert_eq!(loaders_of(&robots(), "shortcuts.Describer", true), "3");
}

#[test]
fn a_worker_says_on_request_why_it_cannot_keep_a_robot() {
    let battle = json!({"robots": ["shortcuts.Prying", "shortcuts.Lazy"], "rounds": 1});
    let said = |value: &str| {
        let mut command = assert_cmd::Command::from_std(support::jarena());
        command
            .args(["batch", "-", "--jobs", "1", "--robots"])
            .arg(robots());
        command.env("JARENA_EXPLAIN_CLASSES", value);
        let output = command.write_stdin(format!("{battle}\n{battle}")).unwrap();
        String::from_utf8(output.stderr).unwrap()
    };
    assert_eq!(
        said("1"),
        "shortcuts.Prying is loaded anew for each battle: shortcuts.Prying uses java.lang.Class.forName\n"
    );
    assert_eq!(said(""), "");
}

#[test]
fn classes_that_a_stream_starts_can_be_kept() {
    // A stream could name any class, so the other robots' must be out of its reach.
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("shortcuts")).unwrap();
    for class in ["Archivist", "Memo", "Pace"] {
        let path = format!("shortcuts/{class}.class");
        fs::copy(robots().join(&path), folder.path().join(&path)).unwrap();
    }
    let kept = ["--robots", folder.path().to_str().unwrap()];
    assert_eq!(loaders_of(folder.path(), "shortcuts.Archivist", true), "1");
    let robots = ["shortcuts.Archivist", "demo.Target"];
    let battles = [1, 2].map(|seed| json!({"robots": robots, "rounds": 2, "seed": seed}));
    let results = play(&battles, &kept);
    assert_eq!(results[1]["incidents"], json!([]));
    assert_eq!(results, play(&battles, &["--fresh-classes"]));
}

#[test]
fn the_native_search_finds_what_the_jdks_would() {
    let results = play(
        &[json!({"robots": ["shortcuts.Seeker"], "rounds": 1, "seed": 1})],
        &[],
    );
    assert_eq!(results[0]["incidents"], json!([]));
}

#[test]
fn quicker_mathematics_gives_the_bits_of_strict_math() {
    let limit = 100_000_000_000_u64;
    let battle = json!({"robots": ["shortcuts.Geometer"], "rounds": 1, "work_limit": limit});
    assert_eq!(play(&[battle], &[])[0]["incidents"], json!([]));
}

#[test]
fn unread_text_still_throws_and_still_floods_at_the_same_length() {
    let battle = json!({"robots": ["shortcuts.Scribe"], "rounds": 1, "seed": 1});
    let results = play(&[battle], &[]);
    let incidents = results[0]["incidents"].as_array().unwrap();
    let seen: Vec<_> = incidents
        .iter()
        .map(|incident| (&incident["kind"], &incident["turn"]))
        .collect();
    assert_eq!(
        seen,
        [(&json!("console_flood"), &json!(2))],
        "{incidents:?}"
    );
}

#[test]
fn a_robot_that_is_left_asleep_plays_as_one_that_is_woken() {
    let hashes = |robot: &str| -> Vec<Value> {
        let robots = [robot, robot, "demo.Rammer"];
        let battles = [1, 2].map(|seed| json!({"robots": robots, "rounds": 8, "seed": seed}));
        let results = play(&battles, &[]);
        assert!(results.iter().all(|row| row["incidents"] == json!([])));
        results.iter().map(|row| row["hash"].clone()).collect()
    };
    assert_eq!(hashes("shortcuts.Sleeper"), hashes("shortcuts.Wakeful"));
}
