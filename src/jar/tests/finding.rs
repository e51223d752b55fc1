use super::*;
use crate::jar::{JarError, Robot};

fn names(catalog: &Catalog, name: &str) -> Vec<String> {
    let found = catalog.find(name).unwrap();
    found.robots().iter().map(Robot::base_name).collect()
}

fn package_of(catalog: &Catalog, name: &str) -> Arc<Package> {
    Arc::clone(&catalog.find(name).unwrap().robots()[0].package)
}

#[test]
fn versions_and_stars_select_a_robot() {
    let jars = vec![
        jar("old.jar", robot("a/A", "1.9")),
        jar("NEW.ZIP", robot("a/A", "1.10")),
    ];
    let folder = folder([jars, robot("a/A", "3")].concat());
    let catalog = catalog(&[&folder]);
    for (name, expected) in [
        ("a.A", "a.A 1.10"),
        (" a.A 1.9 ", "a.A 1.9"),
        ("a.A*", "a.A 3*"),
        ("a.A 3*", "a.A 3*"),
        ("a.A 3", "a.A 3*"),
    ] {
        assert_eq!(names(&catalog, name), [expected]);
    }
    assert!(catalog.find("a.A 1.9*").is_err());
    assert!(Arc::ptr_eq(
        &package_of(&catalog, "a.A"),
        &package_of(&catalog, "a.A 1.10")
    ));
}

#[test]
fn of_two_copies_the_jar_named_for_the_robot_wins_and_then_the_first() {
    let copy = |name| jar(name, with(robot("b/B", "1"), file("from", name)));
    let named = folder(vec![copy("a.jar"), copy("b.B_1.jar")]);
    let unnamed = folder(vec![copy("y.jar"), copy("x.jar")]);
    for name in ["b.B 1", "b.B"] {
        assert_eq!(
            package_of(&catalog(&[&named]), name).file("from").unwrap(),
            b"b.B_1.jar"
        );
        assert_eq!(
            package_of(&catalog(&[&unnamed]), name)
                .file("from")
                .unwrap(),
            b"x.jar"
        );
        assert_eq!(
            package_of(&catalog(&[&unnamed, &named]), name)
                .file("from")
                .unwrap(),
            b"x.jar"
        );
    }
}

#[test]
fn a_stray_class_does_not_hide_its_robot() {
    let folder = folder(vec![
        jar("a.jar", vec![class("b/B", "robocode/Robot")]),
        jar("b.jar", robot("b/B", "1")),
    ]);
    assert_eq!(names(&catalog(&[&folder]), "b.B"), ["b.B 1"]);
}

#[test]
fn a_fitting_jar_is_found_without_reading_the_others() {
    let folder = folder(vec![jar("b.B_1.jar", robot("b/B", "1")), file("a.jar", "")]);
    let catalog = catalog(&[&folder]);
    assert_eq!(names(&catalog, "b.B 1"), ["b.B 1"]);
    fs::write(folder.path().join("a.jar"), zip(robot("a/A", "1"))).unwrap();
    assert_eq!(names(&catalog, "a.A"), ["a.A 1"]);
}

#[test]
fn added_packages_come_last() {
    let folder = folder(robot("demo/A", "1"));
    let mut catalog = Catalog::new();
    catalog.add_package(package(
        [robot("demo/A", "2"), robot("demo/B", "2")].concat(),
    ));
    catalog.add_folder(folder.path()).unwrap();
    assert_eq!(names(&catalog, "demo.A"), ["demo.A 1"]);
    assert_eq!(names(&catalog, "demo.B"), ["demo.B 2"]);
}

#[test]
fn members_come_from_the_teams_jar_then_nested_jars_then_anywhere() {
    let files = vec![
        team("t/T 0.1", "a.Own [9],a.Bare*, a.Nested 1,a.Far 1,a.Own"),
        class("a/Bare", "robocode/TeamRobot"),
        jar(
            "nested.jar",
            with(robot("a/Nested", "1"), file("nested", "")),
        ),
    ];
    let others = [
        robot("a/Own", "9"),
        robot("a/Nested", "1"),
        robot("a/Far", "1"),
    ]
    .concat();
    let folder = folder(vec![
        jar("t.jar", [files, robot("a/Own", "1")].concat()),
        jar("a.jar", others),
    ]);
    let catalog = catalog(&[&folder]);
    assert_eq!(
        names(&catalog, "t.T 2"),
        ["a.Own 1", "a.Bare", "a.Nested 1", "a.Far 1", "a.Own 1"]
    );
    assert!(
        catalog.find("t.T").unwrap().robots()[2]
            .package
            .file("nested")
            .is_some()
    );
    assert_eq!(
        catalog.ids().unwrap(),
        [
            "a.Bare",
            "a.Far 1",
            "a.Nested 1",
            "a.Own 1",
            "a.Own 9",
            "t.T 2"
        ]
    );
}

#[test]
fn a_missing_member_is_an_error_and_a_team_is_no_member() {
    let folder = folder(vec![team("t/T", "a.Gone 1"), team("t/Loop", "t.Loop")]);
    let catalog = catalog(&[&folder]);
    assert_eq!(
        catalog.find("t.T").unwrap_err().to_string(),
        r#"team "t.T 2" lacks a member: no robot or team is named "a.Gone 1""#
    );
    assert!(matches!(
        catalog.find("t.Loop"),
        Err(JarError::Member { .. })
    ));
}

#[test]
fn an_unknown_name_gets_hints() {
    let folder = folder(vec![
        jar(
            "x.jar",
            [robot("pack/Walls", "1"), robot("other/Crazy", "1")].concat(),
        ),
        file("some.Tracker_1.0.jar", "<html>"),
    ]);
    let catalog = catalog(&[&folder]);
    let message = |name| catalog.find(name).unwrap_err().to_string();
    for name in ["pack.Wals", "walls", "pack.Walls 2", "pack.Walls_1"] {
        assert!(
            message(name).ends_with(r#"; nearest: "pack.Walls 1""#),
            "{}",
            message(name)
        );
    }
    assert!(message("some.Tracker 1.0").contains("some.Tracker_1.0.jar\": it is a web page"));
    assert!(!message("\x1b[2J").contains('\x1b'));
}

#[test]
fn a_class_tree_holds_resources_and_data_but_no_jars() {
    let extras = [
        "a/A.data/saved.zip",
        "a/map.txt",
        "b.jar",
        ".data/a/A.data/old",
        ".robotcache/x",
    ];
    let folder = folder(
        [
            robot("a/A", "1"),
            extras.map(|name| file(name, "")).to_vec(),
        ]
        .concat(),
    );
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path(), folder.path().join("a/circle")).unwrap();
    let package = package_of(&catalog(&[&folder]), "a.A");
    let files: Vec<_> = package.files().map(|(name, _)| name).collect();
    assert_eq!(
        files,
        [
            "a/A.class",
            "a/A.data/saved.zip",
            "a/A.properties",
            "a/map.txt"
        ]
    );
}

#[test]
fn a_missing_folder_is_an_error() {
    let missing = folder(Vec::new()).path().join("missing");
    let error = Catalog::new().add_folder(&missing).unwrap_err();
    assert!(matches!(error, JarError::Unreadable { path, .. } if path == missing));
}
