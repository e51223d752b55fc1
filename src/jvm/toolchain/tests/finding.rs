use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::fs;

use tempfile::TempDir;

use super::super::Jdk;
use super::folder_with;

fn mock_jdk(layout: &str, version: &str) -> TempDir {
    let libraries = if cfg!(windows) { "bin" } else { "lib" };
    folder_with(&[
        (
            &format!("{layout}release"),
            &format!("JAVA_VERSION_DATE=\"2026-01-20\"\r\nJAVA_VERSION=\"{version}\"\r\n"),
        ),
        (&format!("{layout}bin/javac{EXE_SUFFIX}"), ""),
        (
            &format!("{layout}{libraries}/server/{DLL_PREFIX}jvm{DLL_SUFFIX}"),
            "",
        ),
    ])
}

#[test]
fn a_jdk_is_found_in_each_layout() {
    for (layout, version) in [
        ("", "25"),
        ("Contents/Home/", "25.0.2"),
        ("lib/jvm/", "25-ea"),
    ] {
        let folder = mock_jdk(layout, version);
        let jdk = Jdk::chosen(folder.path()).unwrap();
        assert_eq!(
            (jdk.home, jdk.version.as_str()),
            (folder.path().join(layout), version)
        );
    }
}

#[test]
fn other_releases_are_passed_over() {
    let folders = ["17.0.15", "250", "26", "25.0.1", "25.0.2"].map(|version| mock_jdk("", version));
    let found = Jdk::first_of(folders.iter().map(|folder| folder.path().to_owned()));
    assert_eq!(found.unwrap().version, "25.0.1");
}

#[test]
fn a_wrong_java_home_is_explained() {
    let (old, runtime) = (mock_jdk("", "21.0.4"), mock_jdk("", "25"));
    fs::remove_file(Jdk::chosen(runtime.path()).unwrap().javac()).unwrap();
    for (home, flaw) in [
        (old.path(), "holds Java 21.0.4"),
        (runtime.path(), "javac"),
        (&old.path().join("bin"), "has no `release` file"),
        (&old.path().join("nowhere"), "does not exist"),
    ] {
        let message = Jdk::chosen(home).unwrap_err().to_string();
        assert!(
            message.contains("JARENA_JAVA_HOME") && message.contains(flaw),
            "{message}"
        );
    }
}
