use proptest::prelude::*;

use super::*;
use crate::jar::error::Refusal;
use crate::jar::kinds::Kinds;
use crate::jar::{JarError, robot_in};

const OBJECT: &str = "java/lang/Object";

fn kinds(files: Vec<File>, name: &str) -> Result<Kinds, Refusal> {
    match robot_in(package(files), name) {
        Ok(robot) => Ok(robot.kinds),
        Err(JarError::Refused { refusal, .. }) => Err(refusal),
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn kinds_follow_the_api() {
    let plain = Kinds::default();
    let advanced = Kinds {
        advanced: true,
        ..plain
    };
    for (parents, expected) in [
        (&["robocode/Robot"][..], plain),
        (&["robocode/_AdvancedRadiansRobot"], plain),
        (
            &["robocode/JuniorRobot"],
            Kinds {
                junior: true,
                ..plain
            },
        ),
        (&["robocode/AdvancedRobot"], advanced),
        (
            &["robocode/RateControlRobot"],
            Kinds {
                team: true,
                ..advanced
            },
        ),
        (
            &["robocode/Robot", "robocode/BorderSentry"],
            Kinds {
                sentry: true,
                ..plain
            },
        ),
        (
            &[OBJECT, "robocode/robotinterfaces/IAdvancedRobot"],
            advanced,
        ),
    ] {
        assert_eq!(
            kinds(vec![class_with(PUBLIC, "a/A", parents)], "a.A"),
            Ok(expected),
            "{parents:?}"
        );
    }
}

#[test]
fn kinds_are_inherited_through_the_package() {
    let files = vec![
        class_with(PUBLIC, "a/A", &["b/Base", "b/Blind"]),
        class_with(ABSTRACT, "b/Base", &["robocode/TeamRobot"]),
        class_with(INTERFACE, "b/Blind", &[OBJECT, "robocode/Droid"]),
    ];
    let expected = Kinds {
        advanced: true,
        team: true,
        droid: true,
        ..Kinds::default()
    };
    assert_eq!(kinds(files.clone(), "a.A"), Ok(expected));
    assert_eq!(kinds(files, "b.Base"), Err(Refusal::Abstract));
}

#[test]
fn classes_that_cannot_fight_say_why() {
    let both = [
        "robocode/JuniorRobot",
        "robocode/robotinterfaces/ITeamRobot",
    ];
    for (files, expected) in [
        (vec![class("a/A", OBJECT)], Refusal::NotARobot),
        (
            vec![class("a/A", "a/B"), class("a/B", "a/A")],
            Refusal::NotARobot,
        ),
        (
            vec![class("a/A", "a/B")],
            Refusal::MissingClass("a/B.class".into()),
        ),
        (
            vec![class_with(PUBLIC, "a/A", &both)],
            Refusal::JuniorAndAdvanced,
        ),
    ] {
        assert_eq!(kinds(files, "a.A"), Err(expected));
    }
    let damaged = kinds(vec![file("a/A.class", "text")], "a.A");
    assert!(matches!(damaged, Err(Refusal::DamagedClass { .. })));
}

#[test]
fn names_keep_to_classics_limits() {
    let refusal = |path: &str| kinds(robot(path, "1"), &path.replace('/', ".")).err();
    let (longest, long) = ("x".repeat(32), "x".repeat(33));
    let too_long = Some(Refusal::LongName {
        part: long.clone(),
        limit: 32,
    });
    assert_eq!(refusal(&format!("{longest}/{long}/{longest}")), None);
    assert_eq!(refusal(&format!("{long}/A")), too_long);
    assert_eq!(refusal(&format!("a/{long}")), too_long);
    assert_eq!(refusal("RoboCode/A"), Some(Refusal::ReservedPackage));
    assert_eq!(refusal("a/A$B"), Some(Refusal::Nested));
}

#[test]
fn class_trees_get_a_star_except_for_samples() {
    for (path, expected) in [
        ("a/A", "a.A 1*"),
        ("sampleex/A", "sampleex.A 1"),
        ("demo/A", "demo.A 1"),
        ("demon/A", "demon.A 1*"),
    ] {
        let robot = robot_in(package(robot(path, "1")), &path.replace('/', ".")).unwrap();
        assert_eq!(robot.base_name(), expected);
    }
}

#[test]
fn the_hash_covers_names_and_contents_but_not_order() {
    let hash = |files| package(files).hash();
    let (a, b) = (file("a", "bc"), file("b", ""));
    assert_eq!(hash(vec![a.clone(), b.clone()]), hash(vec![b, a.clone()]));
    for other in [file("ab", "c"), file("b", "bc"), file("a", "bd")] {
        assert_ne!(hash(vec![a.clone()]), hash(vec![other]));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_changed_byte_never_makes_a_robot_of_another_class(at: prop::sample::Index, byte: u8) {
        let (name, mut bytes) = class("a/A", OBJECT);
        *at.get_mut(&mut bytes) = byte;
        prop_assert!(kinds(vec![(name, bytes)], "a.A").is_err());
    }
}
