//! Entries whose battles are slow or fail, and what an operator can do about them.

#[cfg(target_os = "linux")]
use std::fs;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use super::{Club, Running, assert_says, jar};

const DEMOS: [&str; 3] = ["demo.Orbiter 1", "demo.Rammer 1", "demo.Weaver 1"];
pub const STALL: &str = "java.math.BigInteger.ONE.shiftLeft(100_000).nextProbablePrime();";

/// Three demo robots, and `a.Hider 1`, which does this only in rounds that probation never plays.
fn club(options: &str, misdeed: &str) -> Club {
    let club = Club::new();
    for robot in ["Orbiter", "Rammer", "Weaver"] {
        club.write(&format!("robots/{robot}.jar"), jar(robot, "1", ""));
    }
    club.write(
        "robots/a/Hider.java",
        format!(
            "package a; public class Hider extends robocode.AdvancedRobot {{ \
             public void run() {{ if (getRoundNum() >= 3) {{ {misdeed} }} }} }}"
        ),
    );
    club.write("robots/a/Hider.properties", "robot.version=1");
    club.expect(0, &format!("create {options} --seed 7"));
    club.expect(0, "add robots");
    club
}

impl Running {
    fn goes_on(&mut self) -> bool {
        thread::sleep(Duration::from_millis(20));
        self.0.try_wait().unwrap().is_none()
    }
}

#[test]
fn an_entry_that_is_out_in_battle_after_battle_is_deactivated_and_can_be_tried_again() {
    let crash = "throw new IllegalStateException(\"unmasked\");";
    let club = club("--division 1v1,melee --rounds 6", crash);
    let said = club.expect(1, "run --battles 4 --jobs 1");
    for division in ["1v1", "melee"] {
        let verdict = format!("a.Hider 1: deactivated in {division}: it failed in 3 of its 3");
        assert_says(&said, &[&verdict, "3 of 6 rounds", "unmasked"]);
    }
    assert_eq!(club.ranked(), DEMOS);
    // The melees were planned again without it, and its other battles were dropped.
    let total = "played: 0. In the league: 19.";
    assert_says(&club.expect(0, "run --battles 4"), &[total]);
    assert_says(&club.expect(1, "add robots"), &["still deactivated"]);

    assert_says(&club.expect(2, "retry demo.Rammer"), &["is active"]);
    assert_says(&club.expect(2, "retry a.Hider a.B"), &["no such entry"]);
    let said = club.expect(0, "retry a.Hider --division 1v1");
    assert_says(&said, &["a.Hider 1: active in 1v1"]);
    let said = club.expect(1, "run --battles 4 --jobs 1");
    assert_says(&said, &["failed in 3 of its 3", "played: 3."]);
}

#[test]
fn a_crash_after_the_round_is_won_fails_no_battle() {
    let club = Club::new();
    let robot = |name: &str, body: &str| {
        let source = format!(
            "package a; public class {name} extends robocode.AdvancedRobot {{ \
             public void run() {{ {body} }} }}"
        );
        club.write(&format!("a/{name}.java"), source);
    };
    // Each of these fires away its energy, and so dies first.
    for name in ["A", "B", "C"] {
        robot(name, "while (true) { setFire(3); turnGunLeft(20); }");
    }
    let crash = "throw new IllegalStateException();";
    robot(
        "Winner",
        &format!("while (getOthers() > 0) execute(); {crash}"),
    );
    club.expect(0, "create --division 1v1 --rounds 4 --seed 7");
    club.expect(0, "add a");
    let said = club.expect(0, "run --battles 1");
    assert!(!said.contains("out of action"), "{said}");
}

#[test]
fn a_slow_battle_is_named_and_its_robot_deactivated() {
    // Its time must run out long before an opponent can shoot it dead.
    let slow = "while (true) { java.math.BigInteger.valueOf(3).pow(5_000_000); execute(); }";
    let club = club("--division 1v1 --rounds 4", slow);
    let said = club.expect(1, "run --time-limit 2");
    let notice = |line: &str| line.contains("a.Hider 1") && line.contains("is slow");
    assert!(said.lines().any(notice), "{said}");
    assert_says(&said, &["a.Hider 1: deactivated", "sent off in round 4"]);
    assert_eq!(club.ranked(), DEMOS);
}

#[test]
fn one_robot_does_not_hold_every_worker() {
    let club = club("--division 1v1 --rounds 4", STALL);
    let mut run = club.command("run --jobs 2 --stall-limit 60");
    let mut run = Running(run.stdout(Stdio::null()).spawn().unwrap());
    while club.rows("--pairings").is_empty() {
        assert!(run.goes_on());
    }
    // Its battles come first in the plan, and none of them has ended.
    assert!(!club.expect(0, "export --pairings").contains("a.Hider"));
}

#[cfg(target_os = "linux")]
#[test]
fn an_entry_that_kills_its_workers_is_deactivated_and_its_opponents_are_not() {
    let club = club("--division 1v1 --rounds 4", &kill_worker());
    let said = expect_with_kills(&club, 1, "run --jobs 1");
    let verdict = "a.Hider 1: deactivated in 1v1: it killed its battle's worker 3 times";
    assert_says(&said, &[verdict, "In the league: 3."]);
    assert_eq!(club.ranked(), DEMOS);
}

/// No robot is known to kill a worker, so this Java code leaves a file that asks the test to.
#[cfg(target_os = "linux")]
pub fn kill_worker() -> String {
    let ask = "try { new robocode.RobocodeFileOutputStream(getDataFile(\"kill\")).close(); } \
               catch (java.io.IOException e) {}";
    format!("{ask} {STALL}")
}

/// [`Club::expect`], with each worker killed in which a robot asks for that.
#[cfg(target_os = "linux")]
pub fn expect_with_kills(club: &Club, status: i32, words: &str) -> String {
    let (scratch, log) = (club.path("scratch"), club.path("log"));
    fs::create_dir(&scratch).unwrap();
    let printed = fs::File::create(&log).unwrap();
    let mut run = club.command(words);
    run.env("TMPDIR", &scratch);
    run.stdout(printed.try_clone().unwrap()).stderr(printed);
    let mut run = Running(run.spawn().unwrap());
    while run.goes_on() {
        for worker in children(run.0.id()).into_iter().flat_map(children) {
            // A worker that is just starting is still in its supervisor's folder.
            let folder = fs::read_link(format!("/proc/{worker}/cwd")).into_iter();
            let folder = folder.filter(|folder| folder.starts_with(&scratch));
            let files = folder.flat_map(fs::read_dir);
            if (files.flatten().flatten()).any(|file| fs::remove_file(file.path()).is_ok()) {
                let kill = format!("kill -s ABRT {worker}");
                super::support::output_of(std::process::Command::new("sh").args(["-c", &kill]));
            }
        }
    }
    let said = fs::read_to_string(log).unwrap();
    assert_eq!(run.0.wait().unwrap().code(), Some(status), "{said}");
    said
}

#[cfg(target_os = "linux")]
fn children(process: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{process}/task"));
    let threads = threads.into_iter().flatten().flatten();
    let lists = threads.flat_map(|thread| fs::read_to_string(thread.path().join("children")));
    let list: String = lists.collect();
    list.split_whitespace().flat_map(str::parse).collect()
}

#[test]
fn a_machine_whose_workers_all_die_deactivates_nobody_and_a_removal_ends_a_probation() {
    let club = club("--division 1v1 --rounds 1", "");
    let broken = |words: &str| {
        let mut command = club.command(words);
        let output = command.env("TMPDIR", club.path("none")).output().unwrap();
        assert_eq!(output.status.code(), Some(3), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    };
    assert_says(&broken("run --battles 2"), &["next run: 12."]);
    club.write("late/Patrol.jar", jar("Patrol", "1", ""));
    assert_says(&broken("add late"), &["scratch folder"]);
    let entries = club.expect(0, "show --entries");
    let count = |state| entries.matches(state).count();
    assert_eq!((count(" active"), count(" probation")), (4, 1), "{entries}");

    club.expect(0, "remove demo.Patrol");
    let said = club.expect(1, "add late");
    assert_says(&said, &["still deactivated", "removed during"]);
    assert_says(&club.expect(0, "retry demo.Patrol"), &["active in 1v1"]);
}

#[test]
fn probation_shows_the_leagues_own_number_of_rounds() {
    let club = Club::new();
    club.write(
        "a/Picky.java",
        "package a; public class Picky extends robocode.Robot { public void run() { \
         throw new IllegalStateException(getNumRounds() + \" rounds\"); } }",
    );
    club.expect(0, "create --division 1v1 --rounds 17");
    assert_says(&club.expect(1, "add a"), &["17 rounds"]);
    assert_says(&club.expect(1, "retry a.Picky"), &["17 rounds"]);
}
