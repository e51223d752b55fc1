use proptest::prelude::*;

use super::*;
use crate::jar::archive::unpack;
use crate::jar::error::Fault;
use crate::jar::limits::{MAX_ENTRIES, MAX_JAR_BYTES, MAX_NESTING, MAX_UNPACKED_BYTES};
use crate::jar::open_jar;

fn fault(jar: &[u8]) -> Option<Fault> {
    unpack(jar, |_| true).err()
}

/// The id of a jar's main contestant, or the error.
fn open(jar: File) -> String {
    let name = jar.0.clone();
    let opened = open_jar(&folder(vec![jar]).path().join(name), &Catalog::new());
    opened.map_or_else(|error| error.to_string(), |contestant| contestant.id())
}

/// A jar of one entry whose directory states `size` as its unpacked size.
fn declaring(size: u32) -> Vec<u8> {
    let mut jar = zip(vec![file("a", [0; 100])]);
    let header = jar
        .windows(4)
        .position(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    jar[header + 24..header + 28].copy_from_slice(&size.to_le_bytes());
    jar
}

#[test]
fn files_that_are_not_jars_are_named_for_what_they_are() {
    let whole = zip(robot("a/A", "1"));
    assert_eq!(fault(b""), Some(Fault::Empty));
    assert_eq!(fault(b"\r\n<!DOCTYPE html>"), Some(Fault::WebPage));
    assert_eq!(fault(b"Not found"), Some(Fault::NotZip));
    assert_eq!(fault(&class("a/A", "a/B").1), Some(Fault::ClassFile));
    for length in 2..whole.len() {
        assert_eq!(fault(&whole[..length]), Some(Fault::CutOff));
    }
}

#[test]
fn entry_names_are_made_plain() {
    let jar = zip(vec![
        file("a\\b\\C", ""),
        file("./a//D", ""),
        file("a\\", ""),
        file("__MACOSX/a/._D", ""),
    ]);
    let packages = unpack(&jar, |_| true).unwrap();
    let names: Vec<_> = packages[0].files().map(|(name, _)| name).collect();
    assert_eq!(names, ["a/D", "a/b/C"]);
}

#[test]
fn entry_names_cannot_leave_the_jar() {
    for name in [
        "../a",
        "a/A.data/../../../b",
        "..\\a",
        "/a",
        "C:\\a",
        "a/C:b",
        "a\0b",
    ] {
        assert_eq!(
            fault(&zip(vec![file(name, "")])),
            Some(Fault::UnsafeName(name.replace('\\', "/")))
        );
    }
}

#[test]
fn sizes_are_limited() {
    assert!(open(file("a.jar", vec![0; MAX_JAR_BYTES as usize + 1])).contains("limit of 16 MiB"));
    assert_eq!(
        fault(&declaring(MAX_UNPACKED_BYTES as u32 + 1)),
        Some(Fault::TooLargeUnpacked(MAX_UNPACKED_BYTES))
    );
    assert_eq!(fault(&declaring(100)), None);
    assert!(matches!(fault(&declaring(99)), Some(Fault::Damaged(_))));
}

#[test]
fn nested_jars_share_the_limit_on_entries() {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..MAX_ENTRIES {
        writer
            .add_directory(index.to_string(), SimpleFileOptions::default())
            .unwrap();
    }
    let full = writer.finish().unwrap().into_inner();
    assert_eq!(fault(&full), None);
    assert_eq!(
        fault(&zip(vec![file("a.jar", full)])),
        Some(Fault::TooManyEntries(MAX_ENTRIES))
    );
}

#[test]
fn nesting_is_limited() {
    let nest = |depth| (0..depth).fold(robot("a/A", "1"), |files, _| vec![jar("in.jar", files)]);
    assert_eq!(open(jar("a.jar", nest(MAX_NESTING))), "a.A 1");
    assert_eq!(
        fault(&zip(nest(MAX_NESTING + 1))),
        Some(Fault::TooDeep(MAX_NESTING))
    );
}

#[test]
fn archives_in_a_data_folder_are_data() {
    let jar = zip(vec![jar("a/A.data/saved.zip", robot("b/B", "1"))]);
    assert_eq!(unpack(&jar, |_| true).unwrap().len(), 1);
}

#[test]
fn the_main_contestant_of_a_jar() {
    let two = [robot("a/A", "1"), robot("a/AB", "1")].concat();
    let teamed = with(two.clone(), team("a/T", "a.A,a.AB"));
    let manifest = file("META-INF/MANIFEST.MF", "robots: a.AB\r\n");
    assert_eq!(open(jar("a.A_1.jar", teamed.clone())), "a.A 1");
    assert_eq!(open(jar("a.AB_1 (copy).jar", teamed.clone())), "a.AB 1");
    assert_eq!(open(jar("x.jar", with(teamed.clone(), manifest))), "a.AB 1");
    assert_eq!(open(jar("x.jar", teamed)), "a.T 2");
    assert!(open(jar("x.jar", two)).contains(r#"holds "a.A 1", "a.AB 1""#));
}

#[test]
fn badly_packaged_jars_say_what_is_wrong() {
    let wrapped = robot("a/A", "1")
        .into_iter()
        .map(|(name, bytes)| (format!("bin/{name}"), bytes));
    for (files, expected) in [
        (
            vec![file("a/A.java", ""), file("a/A.properties", "")],
            "only .java sources",
        ),
        (wrapped.collect(), "no extra folder"),
        (
            vec![class("a/A", "robocode/Robot")],
            "needs the file \"a/A.properties\"",
        ),
        (
            vec![class("a/A", "java/lang/Object")],
            "holds no robot or team",
        ),
        (vec![team("a/T", " , ")], "lists nobody"),
    ] {
        let message = open(jar("x.jar", files));
        assert!(message.contains(expected), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn damage_never_gives_other_contents(at: prop::sample::Index, byte: u8) {
        let files = robot("a/A", "1");
        let mut jar = zip(files.clone());
        *at.get_mut(&mut jar) = byte;
        for package in unpack(&jar, |_| true).unwrap_or_default() {
            for (_, bytes) in package.files() {
                prop_assert!(files.iter().any(|(_, original)| original == bytes));
            }
        }
    }

    #[test]
    fn accepted_names_stay_inside(name in r"[a./\\:]{1,8}") {
        for package in unpack(&zip(vec![file(&name, "")]), |_| true).unwrap_or_default() {
            for part in package.files().flat_map(|(name, _)| name.split(['/', '\\'])) {
                prop_assert!(!["", ".", ".."].contains(&part) && !part.starts_with("a:"));
            }
        }
    }
}
