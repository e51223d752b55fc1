//! HTTP robots against classic ones.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, slice, thread};

use serde_json::{Value, json};

use crate::http_client::{Arena, events};
use crate::support::{compile_robots, jarena, output_of};

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The commands of `twin.Twin`.
fn twin(seen: &Value) -> Value {
    let number = |value: &Value| value.as_f64().unwrap();
    let (me, turn) = (&seen["state"], seen["turn"].as_u64().unwrap());
    let mut commands = json!({});
    if turn == 0 {
        commands =
            json!({"adjust_gun_for_robot_turn": true, "max_velocity": 7, "max_turn_rate": 6.5});
    }
    if turn % 25 == 0 {
        commands["ahead"] = json!(if turn % 75 == 0 { -130 } else { 170 });
        commands["turn_right"] = json!(37.3);
        commands["turn_radar_right"] = json!(-11.1);
    }
    commands["turn_gun_right"] = json!(17.7);
    if let Some(scan) = events(slice::from_ref(seen), "scanned_robot").last() {
        let direction = number(&me["heading"]) + number(&scan["bearing"]);
        commands["turn_gun_right"] = json!((direction - number(&me["gun_heading"])) % 180.0);
        commands["fire"] = json!(600.0 / number(&scan["distance"]));
    }
    commands
}

#[test]
fn an_http_robot_with_a_java_robots_commands_plays_the_same_battle() {
    let robots = compile_robots(&source("tests/outside_robots/http_robots"));
    let folder = tempfile::tempdir().unwrap();
    let trace = folder.path().join("trace.jsonl");
    let mut java = jarena();
    java.args("battle demo.Rammer twin.Twin --rounds 4 --seed 7 --field 500x400 --json".split(' '));
    java.arg("--robots").arg(robots).arg("--trace").arg(&trace);
    let expected: Value = serde_json::from_str(&output_of(&mut java)).unwrap();

    let arena = Arena::start(&["--jobs", "1"]);
    let hog = arena.create(json!({"opponents": ["demo.Rammer"], "start_when": 1}));
    assert_eq!(hog.enter("Hog").look()["turn"], 0);
    let battle = arena.create(json!({"opponents": ["demo.Rammer"], "start_when": 1,
        "order": ["demo.Rammer", "Twin"], "rounds": 4, "seed": 7, "width": 500, "height": 400}));
    let robot = battle.enter("Twin");
    assert_eq!(battle.get("")["phase"], "queued");
    hog.ask("DELETE", &hog.secret, Value::Null);
    let answers = robot.play(twin);

    assert_eq!(battle.get("")["result"]["hash"], expected["hash"]);
    for kind in ["bullet_hit", "hit_by_bullet", "hit_wall", "win", "death"] {
        assert!(!events(&answers, kind).is_empty(), "no {kind}");
    }
    assert!(battle.download("trace") == fs::read(trace).unwrap());
    let recording = jarena::Recording::from_bytes(&battle.download("recording")).unwrap();
    recording.verify().unwrap();
    let page = jarena::web::replay_page(&recording).unwrap();
    assert!(battle.download("replay") == page.as_bytes());

    let path = source("robots-sample/demo/Orbiter.java");
    let refusal = arena.ask("POST /battles", "", json!({ "opponents": [path] }));
    assert!(
        refusal.to_string().contains("no robot or team is named"),
        "{refusal}"
    );
}

#[test]
#[ignore = "needs Python and Node.js"]
fn the_examples_create_or_join_a_battle_and_hit() {
    let arena = Arena::start(&[]);
    let run = |(program, file): (&str, &str), options: [&str; 2]| {
        let mut command = Command::new(program);
        command.arg(source("examples/http").join(file));
        output_of(command.args(["--server", &arena.url]).args(options))
    };
    let examples = [("python3", "robot.py"), ("node", "robot.mjs")];
    let battle = arena.create(json!({"rounds": 1, "seed": 1, "start_when": 2,
        "order": ["Python", "JavaScript"]}));
    thread::scope(|scope| {
        for example in examples {
            let id = &battle.id;
            scope.spawn(move || run(example, ["--join", id]));
            scope.spawn(move || {
                let printed = run(example, ["--rounds", "1"]);
                assert!(printed.contains("demo.Orbiter") && printed.contains("/replay"));
            });
        }
    });
    let status = battle.get("");
    for row in status["result"]["results"].as_array().unwrap() {
        assert!(row["bullet_damage"].as_u64().unwrap() > 20, "{row}");
    }
}
