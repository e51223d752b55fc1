//! Each way of misbehaving ends in an incident for the guilty robot, and none for its opponent.

use jarena::IncidentKind::{self, *};
use jarena::{BattleResult, Pool};

use crate::{battle, impatient_pool, pool, pool_with};

/// Plays the rogue against a bystander, and checks the kinds of its incidents.
fn expect(pool: &Pool, rogue: &str, kinds: &[IncidentKind]) -> BattleResult {
    let mut battle = battle(&format!("rogue.Bystander rogue.{rogue}"), 1);
    battle.work_limit = 50_000_000;
    let result = pool.run(&battle, &mut ()).unwrap();
    assert_only_rogue_has(&result, rogue, kinds);
    result
}

pub fn assert_only_rogue_has(result: &BattleResult, rogue: &str, kinds: &[IncidentKind]) {
    let found: Vec<_> = (result.incidents.iter())
        .map(|incident| (incident.robot.clone(), incident.kind))
        .collect();
    let expected: Vec<_> = (kinds.iter())
        .map(|&kind| (format!("rogue.{rogue}*"), kind))
        .collect();
    assert_eq!(found, expected, "{:#?}", result.incidents);
    assert_eq!(result.repeatable, !kinds.contains(&NotRepeatable));
}

#[test]
fn an_endless_loop_is_stopped_in_every_round_on_the_same_turn() {
    let pool = pool();
    let looper = expect(&pool, "Looper", &[Runaway; 3]);
    assert!(looper.incidents[0].message.contains("Looper.smoothWalls"));
    assert_eq!(looper, expect(&pool, "Looper", &[Runaway; 3]));
    for rogue in ["Catcher", "Finisher"] {
        assert_eq!(expect(&pool, rogue, &[Runaway; 3]).results[0].firsts, 3);
    }
}

#[test]
fn a_tenth_of_the_work_limit_can_be_spent_on_every_turn() {
    expect(&pool(), "Thinker", &[]);
}

#[test]
fn a_robot_that_never_starts_is_stopped() {
    let pool = pool();
    let unborn = expect(&pool, "Unborn", &[Runaway; 3]);
    assert!(unborn.incidents[0].message.contains("Unborn.<init>"));
    let unloaded = expect(&pool, "Unloaded", &[Runaway, CannotStart]);
    assert!(unloaded.incidents[0].message.contains("Unloaded.<clinit>"));
}

#[test]
fn a_stack_overflows_whether_or_not_the_robot_takes_turns() {
    let pool = pool();
    for rogue in ["Diver", "SleepyDiver"] {
        expect(&pool, rogue, &[StackOverflow; 3]);
    }
}

#[test]
fn a_console_flood_is_reported_once() {
    expect(&pool(), "Flooder", &[ConsoleFlood]);
}

#[test]
fn a_heap_that_is_full_of_the_smallest_objects_is_blamed_too() {
    let pool = pool_with(|options| options.heap = Some(128));
    let result = pool.run(&battle("demo.Target rogue.SuddenStaticHog", 1), &mut ());
    assert_only_rogue_has(
        &result.unwrap(),
        "SuddenStaticHog",
        &[OutOfMemory, NotRepeatable],
    );
}

#[test]
fn a_full_heap_is_blamed_on_the_hog() {
    let pool = pool_with(|options| options.heap = Some(64));
    for rogue in ["SlowHog", "SlowStaticHog", "SuddenHog", "SuddenStaticHog"] {
        // With the usual work limit, since a low one would end so much allocation first.
        let battle = battle(&format!("rogue.Bystander rogue.{rogue}"), 1);
        let result = pool.run(&battle, &mut ()).unwrap();
        assert_only_rogue_has(&result, rogue, &[OutOfMemory, NotRepeatable]);
        assert_eq!(result.results[0].firsts, 3);
    }
}

#[test]
fn a_stall_inside_java_is_ended_by_the_watchdog() {
    let result = expect(&impatient_pool(), "Staller", &[Runaway, NotRepeatable]);
    let incident = &result.incidents[0];
    assert_eq!((incident.round, incident.turn), (1, 5));
}

#[test]
fn a_class_that_names_the_host_is_refused() {
    expect(&pool(), "Refueller", &[Forbidden, Crash]);
}

#[test]
fn a_sentry_cannot_keep_a_round_going_for_ever() {
    // The duo survives the third round, and stands still where the warden's hits do no harm.
    let battle = battle("demo.Target demo.Rookie demo.Duo demo.Warden", 19);
    let mut recorder = jarena::Recorder::new(&battle);
    let result = pool().run(&battle, &mut recorder).unwrap();
    let [incident] = &result.incidents[..] else {
        panic!("{:#?}", result.incidents)
    };
    let found = (incident.robot.as_str(), incident.kind, incident.turn);
    assert_eq!(found, ("demo.Warden", Stalemate, 55_000));
    assert!(result.repeatable);
    recorder.finish(&result).unwrap().verify().unwrap();
}
