//! `jarena challenge`.

use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::{HUNTER, command, desk, measure, parsed, run, write};

const BED: &str = "Demo bed\nPERCENT_SCORE\n1 round\nDuels {\ndemo.Target\ndemo.Duo\n}
Melees {\ndemo.Rammer, demo.Target\n}\n";

#[test]
fn a_killed_run_resumes_to_the_figures_of_a_whole_one() {
    let desk = desk(BED);
    let (desk, results) = (desk.path(), desk.path().join("bed.results.jsonl"));
    let play = "challenge bed.rrc demo.Orbiter --jobs 1 --seasons 3";
    let mut child = command(desk, play).stdout(Stdio::null()).spawn().unwrap();
    let kept = || fs::read_to_string(&results).unwrap_or_default();
    while kept().matches('\n').count() < 3 && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let torn = Vec::from_iter(kept().lines().take(3).map(str::to_owned)).join("\n");
    fs::write(&results, &torn[..torn.len() - 20]).unwrap();
    fs::remove_dir_all(desk.join("store")).unwrap();

    let (report, played) = measure(desk, play);
    assert_eq!(played, 8);
    assert_eq!(
        measure(desk, &format!("{play} --results whole")),
        (report.clone(), 9)
    );
    assert_eq!(
        (&report["seasons"], &report["battles"]),
        (&json!(3), &json!(9))
    );
    assert!(report["mean"]["error"].as_f64().unwrap() > 0.0);

    let before = kept();
    let show = |options: &str| {
        run(
            desk,
            &format!("challenge bed.rrc demo.Orbiter {options}"),
            0,
        )
        .0
    };
    assert_eq!(
        measure(desk, "challenge bed.rrc demo.Orbiter --seasons 0").0,
        report
    );
    let overall = format!(
        "{:.2}",
        (report["pooled"]["score"].as_f64().unwrap() * 100.0).round() / 100.0
    );
    let row = show("--seasons 0 --wiki");
    assert!(
        row.starts_with("| [[Orbiter]] || [[User:Author|Author]] || Type || "),
        "{row}"
    );
    assert!(
        row.ends_with(&format!("'''{overall}''' || 3 seasons\n")),
        "{row}"
    );
    assert_eq!(row.split("||").count(), 9);
    let table = show("--seasons 0");
    assert!(
        table.contains("\n    demo.Rammer ") && table.lines().last().unwrap().contains(&overall),
        "{table}"
    );
    let first = parsed(&show("--seasons 1 --json"));
    assert_eq!(kept(), before);

    // The first season's melee is the battle that `jarena battle` plays from its seed.
    let seed = &parsed(before.lines().nth(4).unwrap())["seed"];
    let melee =
        format!("battle demo.Orbiter demo.Rammer demo.Target --rounds 1 --json --seed {seed}");
    let battle = parsed(&run(desk, &melee, 0).0);
    let score = |place: usize| battle["results"][place]["score"].as_f64().unwrap();
    assert_eq!(
        first["groups"][1]["lines"][0]["opponents"][0]["mean"],
        json!({"score": 100.0 * score(0) / (score(0) + score(1)), "error": null})
    );
    let mut statistics = battle["results"][0]["statistics"].clone();
    statistics["battles"] = json!(1);
    statistics["work_max_battle"] =
        json!({"opponents": ["demo.Rammer", "demo.Target"], "seed": seed, "saved_data": false});
    assert_eq!(first["groups"][1]["lines"][0]["statistics"], statistics);
}

#[test]
fn statistics_add_up_over_the_battles_that_were_kept_with_them() {
    let desk = desk("Bed\nPERCENT_SCORE\n1 round\ndemo.Target\ndemo.Rammer\n");
    let (desk, results) = (desk.path(), desk.path().join("bed.results.jsonl"));
    let play = "challenge bed.rrc demo.Orbiter --jobs 1 --seasons 2";
    run(desk, play, 0);
    let mut kept = Vec::from_iter(fs::read_to_string(&results).unwrap().lines().map(parsed));
    kept[1]
        .as_object_mut()
        .unwrap()
        .remove("statistics")
        .unwrap();
    fs::write(
        &results,
        String::from_iter(kept.iter().map(|line| format!("{line}\n"))),
    )
    .unwrap();
    let figures = |name| {
        kept[2..]
            .iter()
            .map(move |line: &Value| line["statistics"][name].as_u64().unwrap())
    };

    let report = parsed(&run(desk, &format!("{play} --json"), 0).0);
    let (total, shots) = (&report["statistics"], figures("shots").sum::<u64>());
    assert_eq!(
        [&report["battles"], &total["battles"], &total["shots"]],
        [4, 3, shots]
    );
    assert_eq!(total["work_max"], figures("work_max").max().unwrap());
    let text = run(desk, play, 0).0;
    let row = text
        .lines()
        .find_map(|line| line.strip_prefix("All battles"))
        .unwrap();
    assert!(
        row.trim()
            .starts_with(&format!("{:.1} ", shots as f64 / 3.0)),
        "{text}"
    );
    assert!(text.contains("This leaves out 1 battle "), "{text}");
}

#[test]
fn no_seasons_play_nothing_and_write_nothing() {
    let desk = desk(BED);
    let (report, said) = run(
        desk.path(),
        "challenge bed.rrc demo.Orbiter --seasons 0 --json",
        0,
    );
    assert_eq!(parsed(&report).get("pooled"), Some(&Value::Null));
    assert!(said.contains("3 of 3 lines"), "{said}");
    assert_eq!(fs::read_dir(&desk).unwrap().count(), 1);
}

#[test]
fn bad_input_is_named_before_anything_is_played() {
    let text = BED.replace("demo.Duo", "demo.Nobody 1.0");
    let desk = desk(&text);
    for (arguments, expected) in [
        ("bed.rrc demo.Orbiter", "bed.rrc: line 6: "),
        ("lost.rrc demo.Orbiter", "cannot read lost.rrc"),
        (
            "bed.rrc demo.Orbiter --results bed.rrc",
            "something other than",
        ),
    ] {
        let (_, said) = run(desk.path(), &format!("challenge {arguments}"), 2);
        assert!(said.contains(expected), "{said}");
    }
    assert_eq!(
        fs::read_to_string(desk.path().join("bed.rrc")).unwrap(),
        text
    );
    assert_eq!(fs::read_dir(&desk).unwrap().count(), 1);
}

#[test]
fn a_crash_is_told_in_words_even_from_kept_battles() {
    let desk = desk("Bed\nPERCENT_SCORE\n2 rounds\ndemo.Target\n");
    let source = "package my; public class Frail extends robocode.Robot {
        public void run() { throw new IllegalStateException(); } }";
    fs::create_dir(desk.path().join("my")).unwrap();
    fs::write(desk.path().join("my/Frail.java"), source).unwrap();
    for seasons in [1, 0] {
        let play = format!("challenge bed.rrc my/Frail.java --jobs 1 --seasons {seasons}");
        let (_, said) = run(desk.path(), &play, 0);
        let warning = "my.Frail* crashed and was disabled for the round, in 1 battle, first with";
        assert!(said.contains(warning), "{said}");
    }
}

#[test]
fn a_folder_is_a_bed_of_duels() {
    let desk = desk("");
    write(desk.path(), "bed/duel/Hunter.java", HUNTER);
    let (report, played) = measure(
        desk.path(),
        "challenge bed demo.Rammer --rounds 1 --seasons 2",
    );
    let line = &report["groups"][0]["lines"][0];
    assert_eq!(
        json!([
            line["opponents"][0]["id"],
            line["battles"],
            report["rounds"],
            played
        ]),
        json!(["duel.Hunter", 2, 1, 2])
    );
}

/// Sorts much on every turn of its short life, and adds to its file in every battle.
const GLUTTON: &str = "package my; public class Glutton extends robocode.AdvancedRobot {
  public void run() {
    try (var log = new robocode.RobocodeFileOutputStream(getDataFile(\"log\").getPath(), true)) {
      log.write(new byte[500]);
    } catch (java.io.IOException e) { throw new IllegalStateException(e); }
    for (int turn = 0; turn < 20; turn++) { execute(); java.util.Arrays.sort(new int[100_000]); }
  }
}";

#[test]
fn what_the_live_rumble_would_punish_is_warned_of_also_from_kept_battles() {
    let desk = desk("Bed\nPERCENT_SCORE\n1 round\ndemo.Rammer\n");
    fs::write(desk.path().join("Glutton.java"), GLUTTON).unwrap();
    let said = |options| run(desk.path(), &format!("challenge bed.rrc {options}"), 0).1;
    for options in [
        "Glutton.java --seasons 7 --chains 2",
        "Glutton.java --seasons 0 --chains 2",
    ] {
        let said = said(options);
        for part in [
            "may skip turns",
            "jarena battle Glutton.java demo.Rammer --rounds 1 --field 800x600 --seed ",
            "grew by about 500 bytes a battle, from 500 to 2000",
        ] {
            assert!(said.contains(part), "{part} is not in:\n{said}");
        }
    }
    assert!(!said("Glutton.java --seasons 4 --fresh-data").contains("grew"));
    assert!(!said("demo.Orbiter").contains("warning"));
}
