//! Plays the battles in `cases`, which were recorded in classic Robocode, and compares every turn
//! and every score. `docs/contributors/testing.md` says how to run them.

mod case;
mod play;
mod robots;
#[allow(dead_code)]
#[path = "../support/mod.rs"]
mod support;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use case::Case;
use play::Verdict;

/// Judges the cases on all cores, and fails with a line for each that did not pass.
fn judge_all(cases: &[Case], judge: impl Fn(usize, &Case) -> Verdict + Sync) {
    let next = AtomicUsize::new(0);
    let work = || {
        let mut failures = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(case) = cases.get(index) else {
                return failures;
            };
            if let Err(reason) = judge(index, case) {
                failures.push(format!("{case}: {reason}"));
            }
        }
    };
    let mut failures: Vec<_> = thread::scope(|scope| {
        let cores = thread::available_parallelism().unwrap().get();
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        let results = threads.into_iter().map(|one| one.join().unwrap());
        results.flatten().collect()
    });
    failures.sort();
    let (failed, all) = (failures.len(), cases.len());
    assert!(
        failed == 0,
        "{failed} of {all} failed:\n{}",
        failures.join("\n")
    );
    println!("{all} battles passed");
}

/// Each battle has a process of its own, and its trace is compared.
fn check_every_turn(cases: &[Case]) {
    judge_all(cases, |_, case| {
        let (result, rounds) = play::traced(case)?;
        case.expected().compare_rounds(&rounds)?;
        case.expected().compare_result(&result)
    });
}

/// One worker plays all battles with no trace, as a league does, so it reuses robots' classes.
fn check_in_one_worker(cases: &[Case]) {
    let results = play::batch(cases);
    judge_all(cases, |index, case| {
        case.expected().compare_result(&results[index])
    });
}

mod samples {
    use super::*;

    #[test]
    #[ignore = "needs classic's sample robots"]
    fn every_turn_is_classics() {
        check_every_turn(&case::read(&["samples"]));
    }

    #[test]
    #[ignore = "needs classic's sample robots"]
    fn a_warm_worker_gives_classics_results() {
        check_in_one_worker(&case::read(&["samples"]));
    }
}

mod rumble_jars {
    use super::*;

    const REPEATABLE: [&str; 4] = ["duels", "melee", "teams", "full-length"];

    fn cases(files: &[&str]) -> Vec<Case> {
        let cases = case::select(case::read(files));
        robots::verify_jars(&cases);
        cases
    }

    #[test]
    #[ignore = "needs the rumble's jars"]
    fn every_turn_is_classics() {
        check_every_turn(&cases(&REPEATABLE));
    }

    #[test]
    #[ignore = "needs the rumble's jars"]
    fn a_warm_worker_gives_classics_results() {
        check_in_one_worker(&cases(&REPEATABLE));
    }

    #[test]
    #[ignore = "needs the rumble's jars"]
    fn what_classic_cannot_repeat_repeats() {
        let cases = cases(&["unrepeatable"]);
        let batched = play::batch(&cases);
        judge_all(&cases, |index, case| {
            let (first, second) = (play::traced(case)?, play::traced(case)?);
            if first != second {
                return Err("two runs differ".to_owned());
            }
            let (result, _) = first;
            if result["repeatable"] != true {
                return Err("it is marked as not repeatable".to_owned());
            }
            for key in ["hash", "results"] {
                if batched[index][key] != result[key] {
                    return Err(format!("a warm worker gave {}", batched[index]));
                }
            }
            // Two robots that fail to start would repeat too.
            let mut rows = result["results"].as_array().unwrap().iter();
            if case.finishes_in_classic() && rows.all(|row| row["bullet_damage"] == 0) {
                return Err("no robot hit another, so they hardly played".to_owned());
            }
            Ok(())
        });
    }
}
