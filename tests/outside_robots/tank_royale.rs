//! Bots on Tank Royale's own Python package.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

use crate::support::{jarena, output_of};

const POSTS: [(f64, f64); 4] = [(300., 300.), (100., 300.), (100., 100.), (300., 100.)];

/// `jarena battle`, with a `python3` that has the package.
fn battle() -> Command {
    let python = env::var_os("JARENA_TEST_PYTHON").map(PathBuf::from);
    let python =
        python.expect("JARENA_TEST_PYTHON must name a venv's python with robocode-tank-royale");
    let programs = std::path::absolute(python.parent().unwrap()).unwrap();
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let mut command = jarena();
    command
        .env("PATH", path)
        .current_dir(env!("CARGO_MANIFEST_DIR"));
    command.args(["battle", "--json", "--seed=1", "--turn-timeout=10000"]);
    command
}

pub fn number(value: &Value) -> f64 {
    value
        .as_f64()
        .unwrap_or_else(|| panic!("{value} is no number"))
}

pub fn read_trace(file: &Path) -> Vec<Value> {
    let trace = fs::read_to_string(file).unwrap();
    let turns = trace
        .lines()
        .map(|line| serde_json::from_str(line).unwrap());
    turns.collect()
}

pub fn kinds(result: &Value, robot: &str) -> Vec<String> {
    let incidents = result["incidents"].as_array().unwrap().iter();
    let own = incidents.filter(|incident| incident["robot"] == robot);
    own.map(|one| one["kind"].as_str().unwrap().to_owned())
        .collect()
}

fn post_at(robot: &Value) -> Option<usize> {
    let (x, y) = (number(&robot["x"]), number(&robot["y"]));
    let is_near = |post: &(f64, f64)| (x - post.0).hypot(y - post.1) < 10.0;
    POSTS
        .iter()
        .position(is_near)
        .filter(|_| robot["velocity"] == 0.0)
}

#[test]
#[ignore = "needs Python with robocode-tank-royale"]
fn a_bot_drives_where_it_means_to_and_hits_what_it_aims_at() {
    let mut battle = battle();
    let folder = tempfile::tempdir().unwrap();
    let [trace, recording] = ["trace", "recording"].map(|name| folder.path().join(name));
    battle.args(["tests/outside_robots/bots/Surveyor", "demo.Target"]);
    battle.args(["--rounds=10", "--field=400x400"]);
    battle.arg("--start-positions=(340,230,200),(190,215,0)");
    battle
        .arg("--trace")
        .arg(&trace)
        .arg("--record")
        .arg(&recording);
    battle.arg("--console").arg(folder.path());
    let result: Value = serde_json::from_str(&output_of(&mut battle)).unwrap();
    assert_eq!(kinds(&result, "Surveyor 1.0"), ["not_repeatable"]);
    assert_eq!(result["repeatable"], false);
    assert_eq!(result["results"][0]["firsts"], 10);

    let (mut shots, mut hits) = ([0; 4], [0; 4]);
    for round in read_trace(&trace).chunk_by(|a, b| a["round"] == b["round"]) {
        let mut stops: Vec<_> = round
            .iter()
            .filter_map(|turn| post_at(&turn["robots"][0]))
            .collect();
        stops.dedup();
        assert_eq!(stops, [0, 1, 2, 3], "round {}", round[0]["round"]);
        let mut post = 0;
        for pair in round.windows(2) {
            let [before, after] = [&pair[0]["robots"], &pair[1]["robots"]];
            let rise = |robot: usize, key| number(&after[robot][key]) - number(&before[robot][key]);
            if rise(0, "gun_heat") > 0.0 {
                post = post_at(&before[0]).unwrap_or(post);
                shots[post] += 1;
            }
            hits[post] += usize::from(rise(1, "energy") < -1.0);
        }
    }
    for (shots, hits) in shots.into_iter().zip(hits) {
        assert!(shots >= 10 && hits * 10 >= shots * 9, "{hits} of {shots}");
    }

    let console = fs::read_to_string(folder.path().join("0-Surveyor.txt")).unwrap();
    assert_eq!(
        console.matches("fired").count(),
        shots.iter().sum::<usize>(),
        "{console}"
    );
    assert_eq!(
        console.matches("hit for 16").count(),
        hits.iter().sum::<usize>(),
        "{console}"
    );
    let score = format!("scored {}\n", result["results"][0]["score"]);
    assert!(
        console.contains("won round 10") && console.contains(&score),
        "{console}"
    );
    output_of(jarena().arg("replay").arg(recording).arg("--verify"));
}

#[test]
#[ignore = "needs Python with robocode-tank-royale"]
fn two_copies_of_the_example_fight_each_other() {
    let mut battle = battle();
    battle.args(["examples/tank-royale/Lapper"; 2]);
    battle.args(["--rounds=2", "--field=400x400", "--gun-cooling-rate=0.5"]);
    let result: Value = serde_json::from_str(&output_of(&mut battle)).unwrap();
    for (row, name) in ["Lapper 1.0 (1)", "Lapper 1.0 (2)"].into_iter().enumerate() {
        assert_eq!(kinds(&result, name), ["not_repeatable"]);
        assert!(number(&result["results"][row]["bullet_damage"]) > 0.0);
    }
}
