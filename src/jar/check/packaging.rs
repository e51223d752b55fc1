//! Judges how a robot or team is packaged: descriptors, names and data.

use super::report::Findings;
use crate::formats::Properties;
use crate::jar::archive::{self, has_ending};
use crate::jar::contestant::{Contestant, Robot};
use crate::jar::entry::{Entry, is_descriptor};
use crate::jar::limits::Allowance;
use crate::jar::package::Package;
use crate::jar::source::Source;

const DATA_QUOTA: usize = 200_000;

/// The jar's entries as they are spelled, which unpacking has smoothed over.
pub(super) fn check_entries(file: &str, jar: &[u8], findings: &mut Findings) {
    let Ok((zip, has_duplicates)) = archive::open(jar, &mut Allowance::default()) else {
        return;
    };
    let first = |is_wrong: fn(&str) -> bool| {
        let mut names = zip.file_names_raw().map(String::from_utf8_lossy);
        names.find(|name| is_wrong(name))
    };
    if let Some(name) = first(|name| name.contains('\\')) {
        let message = "classic cannot find entries with \\ in their names; package with `jar`";
        findings.warn("backslashes", &name, message);
    }
    let is_dotted =
        |name: &str| name.starts_with("./") && (name.ends_with(".class") || is_descriptor(name));
    if let Some(name) = first(is_dotted) {
        let message = "classic cannot find entries whose names start with ./; package with `jar`";
        findings.warn("dot-entries", &name, message);
    }
    if let Some(name) = first(|name| name.starts_with("__MACOSX/") && has_ending(name, "class")) {
        let message = "classic's rumble takes this for a damaged class and gives no codesize; leave out __MACOSX";
        findings.warn("macos-entries", &name, message);
    }
    if has_duplicates {
        let message = "an entry occurs twice, and only one copy is used; package each file once";
        findings.warn("duplicate-entry", file, message);
    }
}

/// Whether the entrant is where classic's rumble looks: directly in a jar named for it.
pub(super) fn check_whereabouts(
    file: &str,
    source: &Source,
    entry: &Entry,
    findings: &mut Findings,
) {
    let id = entry.id();
    if !source.is_named_for(&id) || !file.ends_with(".jar") {
        let expected = id.replace(' ', "_");
        let message = format!("classic's rumble looks for {expected}.jar; rename the file");
        findings.warn("file-name", source.stem().unwrap_or_default(), message);
    }
    if entry.package != 0 {
        let message = "classic's rumble does not look in a jar inside a jar; enter the inner one";
        findings.warn("nested-jar", file, message);
    }
}

/// The descriptor of the robot or team that the jar enters.
pub(super) fn check_entrant(
    entrant: &Contestant,
    package: &Package,
    codesize: Option<u64>,
    findings: &mut Findings,
) {
    let (name, version, ending, kind) = match entrant {
        Contestant::Robot(robot) => (&robot.class_name, &robot.version, "properties", "robot"),
        Contestant::Team(team) => (&team.name, &team.version, "team", "team"),
    };
    let place = &format!("{}.{ending}", name.replace('.', "/"));
    let id = entrant.id();
    let plain = |text: &str, marks: &str| {
        (text.chars()).all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
    };
    if !plain(name, "._") || !plain(version.as_deref().unwrap_or_default(), "._-") {
        let message = format!(
            "classic's rumble ignores {id:?}; use only A-Z, a-z, digits, _ and . (and - in a version)"
        );
        findings.warn("rumble-name", place, message);
    }
    let Some(bytes) = package.file(place) else {
        let message = format!("classic's rumble needs this file; add it, with {kind}.version");
        return findings.warn("no-descriptor", place, message);
    };
    check_encoding(place, bytes, findings);
    if version.is_none() {
        let message = format!("classic's rumble needs a version; add {kind}.version=1.0");
        findings.warn("no-version", place, message);
    }
    let descriptor = Properties::parse(bytes);
    check_blanks(place, &descriptor, &format!("{kind}.version"), findings);
    if kind == "robot" {
        check_class_name(place, &descriptor, name, findings);
    }
    let key = format!("{kind}.codesize");
    if let (Some(declared), Some(measured)) = (descriptor.get(&key), codesize)
        && declared.parse() != Ok(measured)
    {
        let message =
            format!("{key} is {declared:?}, but the jar measures {measured}; correct or remove it");
        findings.warn("declared-codesize", place, message);
    }
}

/// A team member's descriptor, if it has one.
pub(super) fn check_member(robot: &Robot, findings: &mut Findings) {
    let name = &robot.class_name;
    let place = &format!("{}.properties", name.replace('.', "/"));
    if let Some(bytes) = robot.package.file(place) {
        check_encoding(place, bytes, findings);
        check_class_name(place, &Properties::parse(bytes), name, findings);
    }
}

fn check_class_name(place: &str, descriptor: &Properties, name: &str, findings: &mut Findings) {
    let stated = descriptor.get("robot.classname");
    if stated != Some(name) {
        let stated = stated.map_or("no class".to_owned(), |other| format!("{other:?}"));
        let message = format!("the descriptor names {stated}; write robot.classname={name}");
        findings.warn("classname-mismatch", place, message);
    }
    check_blanks(place, descriptor, "robot.classname", findings);
}

fn check_blanks(place: &str, descriptor: &Properties, key: &str, findings: &mut Findings) {
    if descriptor.has_trailing_blanks(key) {
        let value = descriptor.get(key).unwrap_or_default();
        let message =
            format!("classic takes the blanks after {value:?} as part of {key}; remove them");
        findings.warn("trailing-blanks", place, message);
    }
}

fn check_encoding(place: &str, descriptor: &[u8], findings: &mut Findings) {
    if is_misread_by_classic(descriptor) {
        let message = format!(
            "classic misreads the encoding of {place:?}; save it without a byte-order mark"
        );
        findings.warn("descriptor-encoding", place, message);
    }
}

/// Classic reads Latin-1, so a UTF-8 mark spoils the first line, and UTF-16 all of them.
fn is_misread_by_classic(descriptor: &[u8]) -> bool {
    const NEEDED: [&str; 4] = [
        "robot.classname",
        "robot.version",
        "team.members",
        "team.version",
    ];
    match descriptor {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => true,
        [0xef, 0xbb, 0xbf, rest @ ..] => {
            let mut lines = rest.split(|byte| b"\r\n".contains(byte));
            let line = lines.next().unwrap_or_default().trim_ascii_start();
            NEEDED.iter().any(|key| line.starts_with(key.as_bytes()))
        }
        _ => false,
    }
}

/// Only the files directly in the data folder count against the quota.
pub(super) fn check_data(robot: &Robot, findings: &mut Findings) {
    let folder = format!("{}.data/", robot.class_name.replace('.', "/"));
    let counts = |file: &str| (file.strip_prefix(&folder)).is_some_and(|name| !name.contains('/'));
    let files = robot.package.files().filter(|(file, _)| counts(file));
    let size: usize = files.map(|(_, bytes)| bytes.len()).sum();
    if size > DATA_QUOTA {
        let message = format!(
            "{size} bytes of data exceed the quota of {DATA_QUOTA}, so any write disables the robot; package less"
        );
        findings.warn("data-over-quota", &folder, message);
    }
}
