//! `jarena forecast`.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use serde_json::json;
use tempfile::TempDir;

use crate::{HUNTER, figure, measure, run, write};

const TABLE: &str =
    "rank\tname\taps\n1\tdemo.Orbiter 0.9\t99\n2\tdemo.Surfer\t80\n3\tgone.Lost 1.0\t70
4\tdemo.Weaver\t50\n5\tdemo.Rammer\t40\n6\tdemo.Rookie\t30\n7\tdemo.Target\t1\n";

#[test]
fn the_forecast_is_that_of_the_bed_which_it_writes() {
    let desk = TempDir::new().unwrap();
    let desk = desk.path();
    write(
        desk,
        "table.tsv",
        &TABLE.replace("3\tgone.Lost 1.0\t70\n", ""),
    );
    let forecast = "forecast demo.Orbiter --rankings table.tsv --rounds 1 --battles 15";
    let (found, played) = measure(desk, &format!("{forecast} --bed bed.rrc"));
    assert_eq!(
        json!([found["robots"], found["opponents"], played]),
        json!([5, 5, 15])
    );
    let (challenge, played) = measure(desk, "challenge bed.rrc demo.Orbiter --seasons 3");
    let aps = figure(&found, "/aps");
    assert!((aps - figure(&challenge, "/mean/score")).abs() < 1e-9 && played == 0);
    assert!(figure(&found, "/interval/0") < aps && aps < figure(&found, "/interval/1"));
    let above = [80.0, 50.0, 40.0, 30.0]
        .iter()
        .filter(|other| **other > aps);
    assert_eq!(found["rank"], 1 + above.count());
    assert!(figure(&found, "/problems/0/score") < figure(&found, "/problems/0/expected"));

    write(desk, "table.tsv", TABLE);
    let (text, said) = run(desk, forecast, 0);
    assert!(
        said.contains("1 ranked robot with a missing jar: gone.Lost 1.0"),
        "{said}"
    );
    assert!(
        text.contains("table of 6 others") && text.contains("Likely problem robots"),
        "{text}"
    );

    write(desk, "melee.tsv", TABLE);
    let (found, _) = measure(
        desk,
        "forecast demo.Orbiter --rankings melee.tsv --rounds 1 --battles 2 --bed melee.rrc",
    );
    assert_eq!(
        json!([found["division"], found["missing"]]),
        json!(["melee", ["gone.Lost 1.0"]])
    );
    let bed = fs::read_to_string(desk.join("melee.rrc")).unwrap();
    assert!(
        bed.contains("\n1000\n1000\n") && bed.matches(", ").count() == 2 * 4,
        "{bed}"
    );
}

/// Serves a folder's files on a port of its own, and returns the address.
fn serve(folder: PathBuf) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: Vec<_> = head.take_while(|line| !line.is_empty()).collect();
            let path = head[0].split(' ').nth(1).unwrap().trim_matches('/');
            let file =
                fs::read(folder.join(path)).or(fs::read(folder.join(path).join("index.html")));
            let (status, body) = file.map_or((404, Vec::new()), |body| (200, body));
            let head = format!(
                "HTTP/1.1 {status} -\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
                body.len()
            );
            stream
                .write_all(&[head.into_bytes(), body].concat())
                .unwrap();
        }
    });
    address
}

/// Makes `duel.A_1.jar` and so on.
fn package(desk: &Path, names: &[&str]) {
    for name in names {
        write(
            desk,
            &format!("{name}/{name}.java"),
            &HUNTER.replace("Hunter", name),
        );
        run(desk, &format!("package {name}/{name}.java --version 1"), 0);
    }
}

#[test]
fn jars_are_downloaded_once_and_one_that_fails_is_skipped() {
    let desk = TempDir::new().unwrap();
    let desk = desk.path();
    package(desk, &["A"]);
    let address = serve(desk.to_owned());
    write(
        desk,
        "table",
        "name,aps\nduel.A 1,60\nduel.B 1,50\nduel.C 1,40\nduel.D 1,30",
    );
    let links = [
        "A 1,@/duel.A_1.jar",
        "B 1,@/gone.jar",
        "C 1,@/duel.A_1.jar",
        "Unranked 1,@/duel.A_1.jar",
    ];
    let list = String::from_iter(links.map(|line| format!("duel.{line}\n")));
    write(desk, "list", &list.replace('@', &address));
    let forecast = format!(
        "forecast demo.Weaver --rankings {address}/table --participants {address}/list --robots jars --rounds 1 --battles 3"
    );
    let (found, _) = measure(desk, &forecast);
    assert_eq!(
        json!([found["opponents"], found["missing"]]),
        json!([1, ["duel.D 1"]])
    );
    let skipped = found["skipped"].to_string();
    assert!(
        skipped.contains("404") && skipped.contains("duel.C 1"),
        "{skipped}"
    );
    assert_eq!(fs::read_dir(desk.join("jars")).unwrap().count(), 1);
    fs::remove_file(desk.join("duel.A_1.jar")).unwrap();
    let (again, played) = measure(desk, &forecast);
    assert_eq!((&again["aps"], played), (&found["aps"], 0));
}

#[test]
fn a_league_gives_the_same_table_as_its_file_its_exports_and_its_site() {
    let desk = TempDir::new().unwrap();
    let desk = desk.path();
    package(desk, &["A", "B"]);
    for step in [
        "create --rounds 1",
        "add duel.A_1.jar duel.B_1.jar",
        "run --battles 2",
        "export -o table.csv",
        "site",
    ] {
        run(desk, &format!("league {step}"), 0);
    }
    let forecast = "forecast demo.Weaver --battles 4 --rankings";
    let (found, _) = measure(desk, &format!("{forecast} league.db"));
    assert_eq!(json!([found["opponents"], found["rounds"]]), json!([2, 1]));
    let address = serve(desk.join("site"));
    for place in ["table.csv", "site/1v1.html", "site/api/1v1.json", &address] {
        let (other, played) = measure(desk, &format!("{forecast} {place} --robots . --rounds 1"));
        assert!(
            (figure(&other, "/aps") - figure(&found, "/aps")).abs() < 1e-9,
            "{place}"
        );
        assert_eq!((&other["rank"], played), (&found["rank"], 0), "{place}");
    }
}

#[test]
fn bad_input_is_named() {
    let desk = TempDir::new().unwrap();
    write(desk.path(), "own", "name,aps\ndemo.Orbiter 1,50");
    write(desk.path(), "far", "name,aps\n../own,50");
    write(desk.path(), "bad", "name,aps\na.B 1,high");
    for (options, cause) in [
        ("lost", "cannot read lost"),
        ("bad", "bad: row 1: a.B 1 has the APS \"high\""),
        ("own", "no other robot"),
        ("far", "none of the ranked robots is at hand"),
        ("far --bed far", "would replace far"),
        ("far --participants own", "--robots"),
        ("far --participants own --robots .", "own: line 1"),
        ("far --rounds 0", "round"),
    ] {
        let said = run(
            desk.path(),
            &format!("forecast demo.Orbiter --rankings {options}"),
            2,
        )
        .1;
        assert!(said.contains(cause), "{options}: {said}");
    }
}
