use std::fs;

use tempfile::TempDir;

use super::super::Jdk;
use super::folder_with;

fn mock_jdk(layout: &str, version: &str) -> TempDir {
    let folder = folder_with(&[(
        &format!("{layout}release"),
        &format!("JAVA_VERSION_DATE=\"2026-01-20\"\r\nJAVA_VERSION=\"{version}\"\r\n"),
    )]);
    let (home, version) = (folder.path().join(layout), version.to_owned());
    for part in (Jdk { home, version }).parts() {
        fs::create_dir_all(part.parent().unwrap()).unwrap();
        fs::write(part, "").unwrap();
    }
    folder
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
    let stripped = mock_jdk("", "25");
    let mut parts = Jdk::chosen(stripped.path())
        .unwrap()
        .parts()
        .collect::<Vec<_>>();
    parts.retain(|part| part.file_name().unwrap().to_string_lossy().contains("awt"));
    fs::remove_file(&parts[0]).unwrap();
    for (home, flaw) in [
        (stripped.path(), "awt"),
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
