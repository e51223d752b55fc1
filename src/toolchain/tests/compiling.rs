use std::fs;
use std::path::Path;

use super::super::{CompiledRobot, Shim, Toolchain, files};
use super::{empty_cache, folder_with, write};

fn compile(source: &Path) -> CompiledRobot {
    let compiled = Toolchain::prepare().unwrap().compile_robot(source);
    compiled.unwrap_or_else(|error| panic!("{error}"))
}

fn refusal(source: &Path) -> String {
    let error = Toolchain::prepare()
        .unwrap()
        .compile_robot(source)
        .unwrap_err();
    assert!(error.is_bad_input(), "{error}");
    error.to_string()
}

fn names(robot: &CompiledRobot) -> Vec<&str> {
    robot.files.keys().map(String::as_str).collect()
}

fn holds(class: &[u8], text: &str) -> bool {
    class
        .windows(text.len())
        .any(|window| window == text.as_bytes())
}

#[test]
fn a_warm_cache_needs_no_compiler() {
    let (folder, cache) = empty_cache();
    write(
        folder.path(),
        &[("Bot.java", "class Bot extends robocode.Robot {}")],
    );
    let source = folder.path().join("Bot.java");
    let mut toolchain = Toolchain {
        cache,
        ..Toolchain::prepare().unwrap()
    };
    let shim_files = |Toolchain { jdk, cache, .. }: &Toolchain| {
        Shim::prepare(jdk, cache).map(|shim| files::read_jar(&shim.jar).unwrap())
    };
    let shim = shim_files(&toolchain).unwrap();
    let demos = toolchain.demo_files().unwrap();
    let robot = toolchain.compile_robot(&source).unwrap();
    assert!(shim.contains_key("robocode/Robot.class"));
    assert!(demos.contains_key("demo/Orbiter.class") && demos.contains_key("demo/Duo.team"));
    assert!(
        !shim
            .keys()
            .chain(demos.keys())
            .any(|name| name.ends_with(".java"))
    );

    toolchain.jdk.home = folder.path().join("no Java here");
    assert!(shim_files(&toolchain).unwrap() == shim);
    assert!(toolchain.demo_files().unwrap() == demos);
    assert_eq!(toolchain.compile_robot(&source).unwrap().files, robot.files);
    write(folder.path(), &[("Bot.java", "class Bot {}")]);
    assert!(!toolchain.compile_robot(&source).unwrap_err().is_bad_input());
}

#[test]
fn a_robot_brings_the_sources_it_uses_and_its_data() {
    let folder = folder_with(&[
        (
            "me/bots/Bot.java",
            "package me.bots; import lib.*; class Bot { Gun gun; Aim aim; }",
        ),
        (
            "me/bots/Gun.java",
            "package me.bots; class Gun { me.Log log; class Barrel {} }",
        ),
        ("me/bots/Unused.java", "package me.bots; not Java"),
        ("me/bots/Bot.properties", "robot.version=2"),
        ("me/bots/Bot.data/saved", "1"),
        ("me/Log.java", "package me; public class Log {}"),
        ("lib/Aim.java", "package lib; public class Aim {}"),
    ]);
    let robot = compile(&folder.path().join("me/bots/Bot.java"));
    assert_eq!(robot.class_name, "me.bots.Bot");
    assert_eq!(
        names(&robot),
        [
            "lib/Aim.class",
            "me/Log.class",
            "me/bots/Bot.class",
            "me/bots/Bot.data/saved",
            "me/bots/Bot.properties",
            "me/bots/Gun$Barrel.class",
            "me/bots/Gun.class",
        ]
    );
    assert!(holds(
        &robot.files["me/bots/Bot.class"],
        "LocalVariableTable"
    ));
    assert_eq!(files::list(folder.path()).unwrap().len(), 7);

    write(
        folder.path(),
        &[(
            "me/Log.java",
            "package me; public class Log { int edited; }",
        )],
    );
    let edited = compile(&folder.path().join("me/bots/Bot.java"));
    assert!(holds(&edited.files["me/Log.class"], "edited"));
}

#[test]
fn a_robot_may_lie_outside_its_package_folder() {
    let folder = folder_with(&[
        (
            "my files/Bot.java",
            "\u{feff}/* package wrong; */ // it's\r\npackage me /* ! */ . bots;\r\n\
             class Bot { char quote = '\"'; String s = \"\\\"/*\"; Gun gun; me.bots.aim.Aim aim; }",
        ),
        ("my files/Gun.java", "package me.bots; class Gun {}"),
        (
            "my files/aim/Aim.java",
            "package me.bots.aim; public class Aim {}",
        ),
    ]);
    let robot = compile(&folder.path().join("my files/Bot.java"));
    assert_eq!(
        names(&robot),
        [
            "me/bots/Bot.class",
            "me/bots/Gun.class",
            "me/bots/aim/Aim.class"
        ]
    );
}

#[test]
fn latin_1_text_is_kept() {
    let folder = folder_with(&[]);
    let source = folder.path().join("Bot.java");
    fs::write(&source, b"class Bot { String name = \"caf\xe9\"; }").unwrap();
    assert!(holds(&compile(&source).files["Bot.class"], "café"));
}

#[test]
fn a_failure_carries_the_message_of_the_compiler() {
    let folder = folder_with(&[(
        "Bot.java",
        "package me;\nclass Bot { int x = y; } // \x1b[2J",
    )]);
    let source = folder.path().join("Bot.java");
    let message = refusal(&source);
    let expected = format!("{}:2: error: cannot find symbol", source.display());
    assert!(
        message.contains(&expected) && !message.contains('\x1b'),
        "{message}"
    );
}

#[test]
fn robots_cannot_see_the_host() {
    let folder = folder_with(&[("Bot.java", "class Bot { jarena.bridge.HostServices host; }")]);
    let message = refusal(&folder.path().join("Bot.java"));
    assert!(
        message.contains("package jarena.bridge does not exist"),
        "{message}"
    );
}

#[test]
fn what_holds_no_robot_is_bad_input() {
    let folder = folder_with(&[("Empty.java", ""), ("Folder.java/file", "")]);
    for (name, cause) in [
        ("Empty.java", "declares no class named Empty"),
        ("Folder.java", "not a file"),
        ("Missing.java", "cannot read"),
    ] {
        let message = refusal(&folder.path().join(name));
        assert!(message.contains(cause), "{message}");
    }
}
