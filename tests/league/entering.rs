//! What gets into the tables, and what leaves them.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc;
use std::thread;

use super::{Club, assert_says, jar, support};

fn student(body: &str) -> String {
    format!(
        "package kim; public class Bot extends robocode.Robot {{ public void run() {{ {body} }} }}"
    )
}

#[test]
fn a_folder_becomes_a_site_and_an_edit_becomes_a_version() {
    let club = Club::new();
    let build = "build robots --division 1v1,twin --rounds 1";
    let first = student("while (true) fire(Aim.POWER);");
    club.write("robots/rammer.jar", jar("Rammer", "1", "=Ann\\u001b"));
    club.write("robots/broken.jar", "<html>");
    club.write("robots/kim/Bot.java", &first);
    club.write(
        "robots/kim/Aim.java",
        "package kim; class Aim { static int POWER = 1; }",
    );
    club.write("robots/kim/Pair.team", "team.members=kim.Bot*,kim.Bot");
    let said = club.expect(2, build);
    assert_says(
        &said,
        &["broken.jar", "web page", "active in twin", "played: 1."],
    );
    assert!(!said.contains("Aim"), "{said}");
    let original = club.ranked();
    assert_eq!(original.len(), 2);
    let front_page = || std::fs::read_to_string(club.path("site/index.html")).unwrap();
    assert_says(&front_page(), &[&original[0], &original[1]]);
    assert_says(&club.expect(0, "export"), &[",'=Ann,"]);
    assert!(!club.expect(0, "show --entries").contains('\u{1b}'));

    for gone in ["robots/broken.jar", "robots/kim/Pair.team"] {
        std::fs::remove_file(club.path(gone)).unwrap();
    }
    assert_says(&club.expect(0, build), &["still active", "played: 0."]);

    club.write(
        "robots/kim/Bot.java",
        student("throw new IllegalStateException();"),
    );
    assert_says(
        &club.expect(1, "add robots"),
        &["deactivated in 1v1", "crashing"],
    );
    assert_eq!(club.ranked(), original);

    club.write("robots/kim/Bot.java", student("while (true) ahead(9);"));
    assert_says(&club.expect(0, build), &["played: 1."]);
    let edited = club.ranked();
    assert!(edited.len() == 2 && edited != original, "{edited:?}");
    assert_says(&front_page(), &[&edited[1]]);

    club.write("robots/kim/Bot.java", &first);
    club.write("robots/lee/Bot.java", &first);
    club.write(
        "robots/lee/Aim.java",
        "package kim; class Aim { static int POWER = 1; }",
    );
    assert_says(&club.expect(2, build), &["is kim.Bot too", "played: 0."]);
    assert_eq!(club.ranked(), original);
}

#[test]
fn a_list_keeps_its_versions_and_downloads_only_what_is_missing() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let server = format!("http://{}", listener.local_addr().unwrap());
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        let mut is_busy = true;
        for mut stream in listener.incoming().map(Result::unwrap) {
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let path = head[0].split(' ').nth(1).unwrap().to_owned();
            let (status, body) = match path.as_str() {
                "/huge" => (200, vec![0; 17 << 20]),
                "/gone" => (404, Vec::new()),
                "/nine" if std::mem::take(&mut is_busy) => (503, Vec::new()),
                _ => (200, jar("Rammer", "9", "")),
            };
            sender.send(path).unwrap();
            let length = body.len();
            let head = format!("HTTP/1.1 {status} X\r\nContent-Length: {length}\r\n\r\n");
            // The client hangs up on a body that is too long.
            let _ = stream.write_all(&[head.into_bytes(), body].concat());
        }
    });
    let club = Club::new();
    club.write("jars/demo.Rammer_10.jar", jar("Rammer", "10", "Ann"));
    club.write(
        "list.txt",
        format!(
            "\u{feff}<PRE>\r\ndemo.Rammer 10,{server}/local\r\n\r\nnonsense\r\n\
             a.Huge 1,{server}/huge\r\na.Gone 1,{server}/gone\r\na.Other 1,{server}/other\r\n\
             a.Old 1,1234\r\n demo.Rammer 9 , {server}/nine \r\n</PRE>"
        ),
    );
    club.expect(0, "create --division 1v1 --rounds 1");
    let said = club.expect(2, "add list.txt --robots jars");
    assert_says(
        &said,
        &[
            "line 4",
            "limit of 16 MiB",
            "404",
            "holds demo.Rammer 9",
            "\"1234\"",
        ],
    );
    assert!(
        requests
            .try_iter()
            .eq(["/huge", "/gone", "/other", "/nine", "/nine"])
    );
    assert_says(
        &club.expect(0, "show"),
        &["list.txt, line 6 (a.Gone)", "404"],
    );
    club.expect(0, "run");
    assert_eq!(club.ranked(), ["demo.Rammer 10", "demo.Rammer 9"]);
    let rows = club.rows("");
    assert!(
        ["Ann", "demo"]
            .iter()
            .all(|author| rows.iter().any(|row| row["author"] == *author))
    );

    club.write("more/older-by-number.jar", jar("Rammer", "2", ""));
    club.expect(0, "add more");
    let active = || club.expect(0, "show --entries").matches(" active").count();
    assert_eq!(active(), 1);
    club.expect(0, "remove demo.Rammer");
    assert_says(&club.expect(0, "add more"), &["still retired"]);
    club.expect(0, "add more/older-by-number.jar");
    assert_eq!(active(), 1);
    club.write("changed.jar", jar("Rammer", "2", "Bo"));
    assert_says(
        &club.expect(2, "add changed.jar"),
        &["give it a new version"],
    );
}

#[test]
fn jars_that_are_tried_at_once_are_entered_in_their_order() {
    let [one, three] = [1, 3].map(|jobs| {
        let club = Club::new();
        club.write("a/slow.jar", jar("Surfer", "1", "Ann"));
        club.write("b/Bot.java", student("throw new IllegalStateException();"));
        support::output_of(support::jarena().current_dir(&club.0).args([
            "package",
            "b/Bot.java",
            "--version",
            "1",
            "-o",
            "a",
        ]));
        club.write("c.jar", jar("Target", "2", "Bo"));
        club.write("d.jar", jar("Target", "1", "Bo"));
        club.expect(0, "create --rounds 1");
        let said = club.expect(1, &format!("add a c.jar d.jar c.jar --jobs {jobs}"));
        (said, club.ranked())
    });
    assert_eq!(one, three);
    assert_says(&one.0, &["kim.Bot 1: deactivated"]);
    assert_eq!(one.1, ["demo.Surfer 1", "demo.Target 2"]);
}

#[test]
fn sources_that_are_tried_at_once_take_names_and_versions_in_their_order() {
    let [one, three] = [1, 3].map(|jobs| {
        let club = Club::new();
        for (folder, body) in [("jar", "ahead(1);"), ("a", "ahead(2);"), ("b", "ahead(3);")] {
            club.write(&format!("{folder}/kim/Bot.java"), student(body));
            let descriptor = "robot.classname=kim.Bot\nrobot.version=1\n";
            club.write(&format!("{folder}/kim/Bot.properties"), descriptor);
        }
        let package = ["package", "jar/kim/Bot.java", "-o", "first.jar"];
        support::output_of(support::jarena().current_dir(&club.0).args(package));
        club.expect(0, "create --rounds 1");
        let said = club.expect(2, &format!("add first.jar a b --jobs {jobs}"));
        assert_says(&said, &["kim.Bot 1: active", "is kim.Bot too"]);
        club.ranked()
    });
    assert_eq!(one, three);
    // The jar has taken the written version since the source was examined.
    assert!(
        one.len() == 1 && one[0].starts_with("kim.Bot 1-"),
        "{one:?}"
    );
}
