//! Recording battles and replaying them.

mod limits;
mod page;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::process::Command;

use jarena::Recording;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

/// From `jarena battle demo.Rammer demo.Target --rounds 2 --seed 1 --record`.
const RELEASED: &[u8] = include_bytes!("../../crates/rules/src/recording/version-2.jrec");

/// An empty working directory.
struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(TempDir::new().unwrap())
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, content: &[u8]) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = support::jarena();
        command.current_dir(&self.0).args(arguments.split(' '));
        command
    }

    /// Returns the diagnostics for bad input, and otherwise the results.
    fn run(&self, arguments: &str, status: i32) -> String {
        let output = self.command(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{output:?}");
        String::from_utf8(if status == 2 {
            output.stderr
        } else {
            output.stdout
        })
        .unwrap()
    }
}

#[test]
fn version_2_verifies_and_is_cut_without_java() {
    let desk = Desk::new();
    desk.write("a", RELEASED);
    let without_java =
        |arguments| support::output_of(desk.command(arguments).env("JARENA_JAVA_HOME", "none"));
    let result = Recording::from_bytes(RELEASED).unwrap().result().clone();
    let expected = format!("Verified 2 rounds, with hash {}.\n", result.hash);
    assert_eq!(without_java("replay a --verify"), expected);
    without_java("replay a --round 2 --out b");
    let expected = format!(
        "Verified round 2 of 2, with hash {}.\n",
        result.round_hashes[1]
    );
    assert_eq!(without_java("replay b --verify"), expected);
}

#[test]
fn version_2_verifies_with_its_round_hitbox() {
    let stored = Recording::from_bytes(include_bytes!("version-2-circle.jrec")).unwrap();
    assert_eq!(stored.verify(), Ok(()));
    assert_eq!(stored.result().sandbox_version, 1);
}

#[test]
fn a_round_hitbox_changes_the_battle_and_is_recorded() {
    let desk = Desk::new();
    let [square, circle] = ["square", "circle"].map(|shape| {
        let battle = "battle demo.Orbiter demo.Patrol --rounds 2 --seed 1 --record a";
        desk.run(&format!("{battle} --hitbox {shape}"), 0);
        Recording::from_bytes(&desk.read("a")).unwrap()
    });
    assert_ne!(square.result().hash, circle.result().hash);
    assert_eq!(circle.verify(), Ok(()));
}

#[test]
fn every_round_of_a_crowded_battle_verifies_alone() {
    let desk = Desk::new();
    let robots = "demo.Squad demo.Warden demo.Rookie demo.Patrol demo.Rammer";
    desk.run(
        &format!("battle {robots} --rounds 6 --seed 5 --record a"),
        0,
    );
    let recording = Recording::from_bytes(&desk.read("a")).unwrap();
    assert_eq!(recording.verify(), Ok(()));
    for round in 0..6 {
        let cut = recording.only_round(round).unwrap().to_bytes();
        assert_eq!(Recording::from_bytes(&cut).unwrap().verify(), Ok(()));
    }
}

#[test]
fn a_duel_takes_under_40_bytes_a_turn() {
    let desk = Desk::new();
    desk.run(
        "battle demo.Orbiter demo.Weaver --rounds 3 --seed 1 --record a",
        0,
    );
    let file = desk.read("a");
    let turns = Recording::from_bytes(&file).unwrap().result().turns;
    assert!((file.len() as u64) < 40 * turns);
}

#[test]
fn a_changed_round_with_a_true_checksum_is_a_negative_verdict() {
    let recording = Recording::from_bytes(RELEASED).unwrap();
    let hash = u64::from_str_radix(&recording.result().round_hashes[1], 16).unwrap();
    let hash = postcard::to_stdvec(&hash).unwrap();
    let mut file = RELEASED[..RELEASED.len() - 32].to_vec();
    let place = memchr::memmem::find(&file, &hash).unwrap();
    file[place] ^= 1;
    file.extend(Sha256::digest(&file));
    let desk = Desk::new();
    desk.write("a", &file);
    assert!(
        desk.run("replay a --verify", 1)
            .contains("round 2 does not replay")
    );
    assert!(
        desk.run("replay a --html b", 2)
            .contains("round 2 does not replay")
    );
}

#[test]
fn bad_input_is_refused_with_the_reason_and_nothing_is_lost() {
    let desk = Desk::new();
    desk.write("a", RELEASED);
    desk.write("short", &RELEASED[..100]);
    desk.write("text", b"hello");
    for (arguments, reason) in [
        ("replay short --verify", "cut off after 100 bytes"),
        ("replay text --html a", "not a jarena recording"),
        ("replay missing", "cannot read missing"),
        (
            "replay a --round 3 --out b",
            "no round 3: it holds 2 rounds",
        ),
        ("replay a --out b", "--round"),
        ("replay a --html ./a", "the recording itself"),
        ("replay a --verify --port 1", "cannot be used with"),
        ("battle demo.Target --record no/a", "cannot write no/a"),
        ("battle demo.Nobody --record a", "demo.Nobody"),
        ("battle demo.Target --paint", "--record"),
        ("battle demo.Target --no-open", "need --watch"),
    ] {
        let refusal = desk.run(arguments, 2);
        assert!(refusal.contains(reason), "{arguments}: {refusal}");
    }
    assert_eq!(desk.read("a"), RELEASED);
}
