//! The library's examples, which must agree with the program.

#[expect(dead_code)]
#[path = "../../examples/batch.rs"]
mod batch;
#[expect(dead_code)]
#[path = "../../examples/battle.rs"]
mod battle;
#[expect(dead_code)]
#[path = "../../examples/judge.rs"]
mod judge;

use serde_json::json;

use super::{Desk, json_lines};

const PROGRAM: &str = env!("CARGO_BIN_EXE_jarena");

#[test]
fn the_battle_example_gives_the_programs_result() {
    let printed = Desk::new().battle("demo.Orbiter demo.Rammer --rounds 3 --seed 1");
    let played = battle::play(PROGRAM).unwrap();
    assert_eq!(json!(played.results), printed["results"]);
}

#[test]
fn the_batch_example_gives_a_result_for_each_seed_in_order() {
    let played = batch::play(PROGRAM).unwrap();
    let seeds: Vec<_> = played.iter().map(|battle| battle.seed).collect();
    assert_eq!(seeds, [1, 2, 3]);
    assert_ne!(played[0].hash, played[1].hash);
}

#[test]
fn the_judge_example_gives_the_programs_codesize_and_findings() {
    let desk = Desk::new();
    desk.write_robot("Bot", "ahead(1);");
    let report = &json_lines(&desk.stdout("package Bot.java --version 1 --json"))[0];
    std::fs::rename(desk.path("my.Bot_1.jar"), desk.path("bot.jar")).unwrap();
    let lines = judge::judge(&desk.path("bot.jar")).unwrap();
    assert_eq!(lines[0], format!("{} bytes: nano", report["codesize"]));
    assert!(lines[1].starts_with("warning [file-name]"), "{lines:?}");
}
