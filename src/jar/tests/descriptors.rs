use proptest::prelude::*;

use super::seeded;
use crate::formats::Properties;
use crate::jar::version;

#[test]
fn a_descriptor_reads_the_same_however_it_was_saved() {
    let clean = "robot.version=1.0é\nrobocode.version=1.9\n";
    let utf16 = format!("\u{feff}{clean}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let variants: [Vec<u8>; 9] = [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{feff}{clean}").into(),
        clean.chars().map(|c| c as u8).collect(),
        utf16,
        "  robot.version = 1.0\\u00e9 \t\n\nrobocode.version=\\ 1.9".into(),
        "robot.version:1.0é\nrobocode.version 1.9".into(),
        "robot.ver\\\r\n   sion=1.\\\n0é\nrobocode.version=1.9\\".into(),
        format!("robot.version=old\n!a=b\n# no continuation \\\n{clean}").into(),
    ];
    for bytes in variants {
        let read = Properties::parse(&bytes);
        assert_eq!(
            ["robot.version", "robocode.version", "!a", "#"].map(|key| read.get(key)),
            [Some("1.0é"), Some("1.9"), None, None],
            "{}",
            bytes.escape_ascii()
        );
    }
}

#[test]
fn escapes_and_empty_values() {
    let read = Properties::parse(b"a\\=b=c\\\\\nbad=c:\\users\nempty= \ntab=x\\ty");
    assert_eq!(read.get("a=b"), Some("c\\"));
    assert_eq!(read.get("bad"), Some("c:users"));
    assert_eq!(read.get("empty"), None);
    assert_eq!(read.get("tab"), Some("x\ty"));
}

#[test]
fn versions_rank_as_in_classic() {
    let rising = ["0.9", "1.0a", "1.0B", "1.0", "1.0.1", "1.9", "1.10", "2.0"].map(Some);
    let undotted = [Some("9"), Some("10"), Some("v2"), Some("v10"), None];
    for pair in rising.windows(2).chain(undotted.windows(2)) {
        assert!(version::compare(pair[0], pair[1]).is_lt(), "{pair:?}");
        assert!(version::compare(pair[1], pair[0]).is_gt(), "{pair:?}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn escaped_text_reads_back(key in ".{1,12}", value in "x.{0,20}x") {
        let escape = |text: &str| -> String {
            text.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect()
        };
        let read = Properties::parse(format!("{}={}", escape(&key), escape(&value)).as_bytes());
        prop_assert_eq!(read.get(&key), Some(value.as_str()));
    }

    #[test]
    fn noise_does_not_hide_later_lines(noise in r"[\\u0=:# \r\né€]{0,40}", byte: u8) {
        let bytes = [noise.as_bytes(), &[byte], b"\n\nrobot.version=1"].concat();
        let read = Properties::parse(&bytes);
        prop_assert_eq!(read.get("robot.version"), Some("1"));
    }
}
