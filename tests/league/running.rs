//! Running, being killed, and verifying.

use std::fs;
use std::process::Stdio;

use super::{Club, assert_says, jar};

fn club(divisions: &str) -> Club {
    let club = Club::new();
    for robot in ["Orbiter", "Rammer", "Weaver"] {
        club.write(&format!("robots/{robot}.jar"), jar(robot, "1", ""));
    }
    club.expect(
        0,
        &format!("create --division {divisions} --rounds 1 --seed 7"),
    );
    club.expect(0, "add robots");
    club
}

#[test]
fn a_killed_run_ends_with_the_same_table() {
    let club = club("1v1,melee");
    fs::copy(club.path("league.db"), club.path("calm.db")).unwrap();
    let calm = club.expect(0, "run --battles 12 --jobs 1 --league calm.db");
    assert_says(&calm, &["played: 48."]);

    let mut run = club.command("run --battles 12 --jobs 2");
    let mut run = run.stdout(Stdio::null()).spawn().unwrap();
    while club.rows("--pairings").is_empty() {
        assert!(run.try_wait().unwrap().is_none());
    }
    run.kill().unwrap();
    run.wait().unwrap();
    let resumed = club.expect(0, "run --battles 12 --jobs 2");
    assert_says(&resumed, &["In the league: 48."]);
    let is_partial = !resumed.contains("played: 0.") && !resumed.contains("played: 48.");
    assert!(is_partial, "{resumed}");
    assert_eq!(club.rows(""), club.rows("--league calm.db"));
    assert_eq!(
        club.rows("--pairings"),
        club.rows("--pairings --league calm.db")
    );
    assert_says(
        &club.expect(0, "verify --sample 5"),
        &["5 the same, 0 different"],
    );
}

#[test]
fn verify_finds_a_difference_and_run_goes_past_a_damaged_entry() {
    let club = club("1v1");
    club.expect(0, "run");
    assert_says(&club.expect(0, "verify"), &["3 the same"]);
    assert_says(
        &club.expect(2, "verify 1 9"),
        &["no battle 9", "1 the same"],
    );

    club.alter("UPDATE battles SET seed = seed + 1 WHERE number = 2");
    let said = club.expect(1, "verify");
    assert_says(
        &said,
        &[
            "battle 2: round 1 went differently",
            "2 the same, 1 different",
        ],
    );

    club.alter(
        r#"UPDATE setups SET setup = replace(setup, '"rules_version":', '"rules_version":99')"#,
    );
    let said = club.expect(0, "verify");
    assert_says(
        &said,
        &["under version 99", "0 different, 3 not verifiable"],
    );

    club.alter("UPDATE entries SET id = 'demo.Lost 1' WHERE id = 'demo.Weaver 1'");
    let said = club.expect(3, "run --battles 2");
    assert_says(&said, &["demo.Lost 1", "played: 1.", "next run: 2."]);
}

#[test]
fn battles_of_the_first_sandbox_verify_and_show_if_they_repeat() {
    let club = Club::new();
    club.write(
        "league.db",
        include_bytes!("../rumble/formats/league-v2.db"),
    );
    assert_says(&club.expect(0, "verify"), &["2 the same, 0 different"]);
    let site = "site --watch-top 0 --watch 1 --watch 2";
    assert_says(&club.expect(0, site), &["rounds to watch 2"]);

    club.alter("UPDATE battles SET seed = seed + 1 WHERE number = 2");
    let excuse = "it was played under version 1 of the sandbox";
    let said = club.expect(0, "verify");
    assert_says(
        &said,
        &[excuse, "1 the same, 0 different, 1 not verifiable"],
    );
}
