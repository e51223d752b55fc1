use jarena::{WeightClass, codesize_of_bytes};
use serde_json::{Value, json};

use super::*;

/// A class with only its default constructor, which has 5 bytes.
const EMPTY: &str = "entry/Shy.class";

#[test]
fn weight_classes_end_below_their_limits() {
    let classes = [249, 250, 749, 750, 1499, 1500].map(|size| WeightClass::of(size).to_string());
    assert_eq!(classes, ["nano", "micro", "micro", "mini", "mini", "mega"]);
}

#[test]
fn entries_count_as_in_the_rumble() {
    let (shy, class) = (zip(&robot("Shy")), robot("Shy")[EMPTY].clone());
    let size = |jar: &[u8]| codesize_of_bytes(jar).ok().map(|size| size.total);
    for (name, bytes, expected) in [
        ("entry/Shy.data/A.CLASS", &class, Some(10)),
        ("A.bin", &class, Some(5)),
        ("inner.jar", &shy, Some(10)),
        ("inner.zip", &shy, Some(5)),
        ("inner.jar", &zip(&Files::new()), None),
    ] {
        assert_eq!(
            size(&zip(&with(robot("Shy"), name, &**bytes))),
            expected,
            "{name}"
        );
    }
    let mut twice = zip(&with(robot("Shy"), "entry/Two.class", class));
    patch(&mut twice, "entry/Two.class", EMPTY);
    assert_eq!(size(&twice), Some(10));
}

#[test]
fn the_commands_keep_input_order_and_set_the_exit_status() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("classes")).unwrap();
    fs::copy(CLASSES.join(EMPTY), folder.path().join("classes/Shy.class")).unwrap();
    for name in ["Shy", "Tidy"] {
        fs::write(folder.path().join(format!("{name}.jar")), zip(&robot(name))).unwrap();
    }
    let run = |line: &str| {
        let mut command = support::jarena();
        let output = command
            .current_dir(&folder)
            .args(line.split(' '))
            .output()
            .unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stdout).unwrap(),
        )
    };
    for (line, status) in [
        ("codesize Shy.jar --max 5", 0),
        ("codesize Shy.jar --max 4", 1),
        ("check Tidy.jar", 0),
        ("check Tidy.jar --division twin", 1),
        ("check Shy.jar Tidy.jar", 1),
        ("check gone.jar Shy.jar", 2),
    ] {
        assert_eq!(run(line).0, status, "{line}");
    }
    let listing =
        "classes: 5 bytes, nano, 244 to spare\n       5  entry.Shy\n       5    <init>()V\n";
    assert_eq!(run("codesize classes --methods").1, listing);

    let (status, text) = run("codesize --json Tidy.jar gone.jar classes/Shy.class");
    let lines: Vec<Value> = text.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!((status, &lines[0]["file"]), (2, &json!("Tidy.jar")));
    assert!(lines[1]["error"].is_string());
    let last = json!({"file": "classes/Shy.class", "codesize": 5, "class": "nano", "spare": 244});
    assert_eq!(lines[2], last);
}
