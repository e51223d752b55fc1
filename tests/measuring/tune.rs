//! `jarena tune`.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::{figure, measure, run, write};

/// Its aim is spoilt by a constant in another source, which javac would fold into its code. It also
/// fails unless constants have their values before the initialiser above them runs.
const SNIPER: &str = "package my;\r
public class Sniper extends robocode.AdvancedRobot {\r
  static double[] table = table();\r
  static final int SIZE = 2 + 1, SPARE = 1;\r
  static final int LAST = SIZE - SPARE, LENGTH = LAST + 1;\r
  static float power = 3f; // of each shot\r
  static int unset;\r
  static final byte KIND = 1;\r
  static double[] table() { return new double[LENGTH]; }\r
  public void run() {\r
    switch (table.length) { case KIND: table[0]++; default: table[0]--; }\r
    while (true) { turnRadarRight(45); }\r
  }\r
  public void onScannedRobot(robocode.ScannedRobotEvent e) {\r
    double aim = getHeading() + e.getBearing() + 2 * Aim.OFFSET - getGunHeading();\r
    setTurnGunRight(robocode.util.Utils.normalRelativeAngleDegrees(aim));\r
    if (getGunTurnRemaining() * getGunTurnRemaining() < 1) setFire(power);\r
  }\r
}\r
";
const AIM: &str = "package my;\ninterface Aim {\n\tdouble OFFSET = 25; // degrees\n  interface A { int N = 1; }\n  interface B { int N = 2; }\n}\n";
const TUNE: &str = "tune my/Sniper.java --against bed.rrc";

fn desk() -> TempDir {
    let desk = crate::desk("Bed\nBULLET_DAMAGE\n1 round\n600\n600\ndemo.Target\n");
    write(desk.path(), "my/Sniper.java", SNIPER);
    write(desk.path(), "my/Aim.java", AIM);
    desk
}

#[test]
fn a_spoilt_constant_is_recovered_for_any_jobs_and_the_changes_give_the_confirmed_robot() {
    let desk = desk();
    let desk = desk.path();
    let tune = format!(
        "{TUNE} --set OFFSET=-10..30 SIZE=4..9 --set Sniper.power=1..2.5 --battles 256 --seasons 8"
    );
    let (found, played) = measure(desk, &format!("{tune} --jobs 2"));
    assert!(figure(&found, "/values/OFFSET").abs() < 2.0, "{found}");
    assert!(found["values"]["SIZE"].is_i64());
    assert_eq!(
        found["original_values"],
        json!({"OFFSET": 25.0, "SIZE": 3, "Sniper.power": 3.0})
    );
    assert_eq!(
        json!([
            found["verdict"],
            found["search_incidents"],
            found["battles"],
            played
        ]),
        json!(["better", [], 272, 272])
    );
    assert_eq!(
        measure(desk, &format!("{tune} --jobs 1 --results own")).0,
        found
    );
    assert_eq!(measure(desk, &tune), (found.clone(), 0));
    assert_eq!(fs::read_to_string(desk.join("my/Aim.java")).unwrap(), AIM);

    let text = run(desk, &tune, 0).0;
    let line = format!(
        "\n+     double OFFSET = {}; // degrees\n",
        found["values"]["OFFSET"]
    );
    for part in [
        "Change these lines:",
        "Aim.java:3\n",
        &line,
        "#### new",
        "Sniper.power  Tried",
    ] {
        assert!(text.contains(part), "{part} is not in:\n{text}");
    }
    for change in found["changes"].as_array().unwrap() {
        let [file, old, new] = ["file", "old", "new"].map(|key| change[key].as_str().unwrap());
        let source = fs::read_to_string(desk.join(file)).unwrap();
        assert_eq!(
            source.lines().nth(figure(change, "/line") as usize - 1),
            Some(old)
        );
        write(desk, file, &source.replace(old, new));
    }
    let (edited, played) = measure(desk, "challenge bed.rrc my/Sniper.java --seasons 8");
    assert_eq!(
        (figure(&edited, "/mean/score"), played),
        (figure(&found, "/new"), 0)
    );
}

#[test]
fn a_value_that_makes_the_robot_crash_is_reported() {
    let tune = format!("{TUNE} --set SIZE=-3..0 --battles 16 --seasons 1");
    let said = run(desk().path(), &tune, 0).1;
    assert!(
        said.contains("a candidate of my.Sniper") && said.contains("ArrayIndexOutOfBounds"),
        "{said}"
    );
}

#[test]
fn a_value_that_makes_no_difference_stays_as_it_is() {
    let desk = desk();
    write(
        desk.path(),
        "my/Aim.java",
        &AIM.replace("25;", "25, UNUSED = 1.23456;"),
    );
    let (found, _) = measure(
        desk.path(),
        &format!("{TUNE} --set UNUSED=0..3 --battles 16"),
    );
    assert_eq!(
        json!([found["values"], found["changes"], found["battles"]]),
        json!([{"UNUSED": 1.23456}, [], 16])
    );
}

#[test]
fn bad_input_is_named() {
    let desk = desk();
    for (settings, cause) in [
        ("OFFSET", "such as POWER=0.5..3"),
        ("OFFSET=1...3", "such as"),
        ("OFFSET=0..inf", "such as"),
        ("OFFSET=3..1", "from a lower number"),
        (
            "offset=1..3",
            "no static field offset that holds a number; it has OFFSET,",
        ),
        ("table=1..3", "no static field table"),
        ("unset=1..3", "gets no value"),
        ("SIZE=0.5..3", "type int"),
        ("KIND=0..300", "type byte"),
        ("KIND=0..3", "where Java needs a constant"),
        ("SIZE=1..3 my.Sniper.SIZE=1..4", "set twice"),
    ] {
        let said = run(desk.path(), &format!("{TUNE} --set {settings}"), 2).1;
        assert!(said.contains(cause), "{settings}: {said}");
    }
    let said = run(
        desk.path(),
        "tune demo.Orbiter --against bed.rrc --set A=1..2",
        2,
    )
    .1;
    assert!(said.contains("no .java file"), "{said}");
    write(
        desk.path(),
        "my/Sniper.java",
        &SNIPER.replace(
            "int unset;",
            "int unset = new Aim.A() {}.N + new Aim.B() {}.N;",
        ),
    );
    let said = run(desk.path(), &format!("{TUNE} --set N=1..3"), 2).1;
    assert!(said.contains("my.Aim.A.N, my.Aim.B.N"), "{said}");
}
