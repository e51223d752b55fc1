//! Battles of HTTP robots alone, on a server that has no Java.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread;

use serde_json::{Value, json};

use crate::http_client::{Arena, duel, events, shoot};

fn turn(number: u32) -> Value {
    json!({"round": 0, "turn": number})
}

#[test]
fn a_battle_repeats_and_tells_the_loser_of_its_death_and_the_next_round() {
    let arena = Arena::without_java(&[]);
    let play = |names: [&str; 2]| {
        let battle = arena.create(duel(json!({"rounds": 2, "order": ["Gun", "Duck"]})));
        let mut robots = names.map(|name| (name, battle.enter(name)));
        robots.sort_by_key(|(name, _)| *name);
        let answers = thread::scope(|scope| {
            let duck = scope.spawn(|| robots[0].1.play(|_| json!({"fire": 0.1})));
            (robots[1].1.play(shoot), duck.join().unwrap())
        });
        let status = battle.get("");
        assert_eq!(status["winner"], "Gun");
        assert_eq!(status["result"]["repeatable"], true);
        (answers, status["result"].clone())
    };
    let first = play(["Gun", "Duck"]);
    assert!(first == play(["Duck", "Gun"]));

    let ((gun, duck), _) = first;
    assert_eq!(events(&gun, "win").len(), 2);
    assert_eq!(events(&gun, "bullet_hit")[0]["bullet"]["id"], 1);
    assert_eq!(events(&duck, "hit_by_bullet")[0]["bearing"], -90.0);
    assert_eq!(events(&duck, "hit_by_bullet")[0]["bullet"].get("id"), None);
    assert!(events(&duck, "scanned_robot").is_empty());
    let died = duck.iter().position(|seen| seen["state"]["alive"] == false);
    let died = died.unwrap();
    assert_eq!(events(&duck[died..=died], "death").len(), 1);
    let next = &duck[died + 1];
    assert_eq!((&next["round"], &next["turn"]), (&json!(1), &json!(0)));
    // Its last bullets reached the wall after its death.
    assert!(events(&duck[died + 1..=died + 1], "bullet_missed").is_empty());
    assert_eq!(events(&duck, "round_ended").len(), 2);
    assert_eq!(events(&duck, "battle_ended")[0]["rank"], 2);
}

#[test]
fn commands_count_once_and_can_be_polled() {
    let arena = Arena::without_java(&[]);
    let battle = arena.create(duel(json!({"start_when": null})));
    let start = |secret| battle.ask("POST /start", secret, json!({}));
    assert_eq!(start(&battle.secret)["code"], "no_robots");
    let [one, two] = ["One", "Two"].map(|name| battle.enter(name));
    assert_eq!(one.ask("POST /turn", turn(0))["code"], "not_started");
    assert_eq!(one.ask("GET /turn?wait=0", Value::Null)["code"], "pending");
    assert_eq!(start(&one.token)["code"], "wrong_secret");
    assert_eq!(start(&battle.secret)["phase"], "running");
    assert_eq!(start(&battle.secret)["code"], "already_started");

    assert_eq!(one.look()["state"]["heading"], 90.0);
    let ahead = |distance| json!({"round": 0, "turn": 0, "ahead": distance, "turn_gun_right": -5});
    assert_eq!(one.ask("POST /turn?wait=0", ahead(50))["code"], "pending");
    assert_eq!(one.ask("POST /turn?wait=0", ahead(-9))["code"], "pending");
    assert_eq!(one.ask("POST /turn", turn(1))["code"], "future_turn");
    two.look();
    assert_eq!(two.ask("POST /turn", turn(0))["turn"], 1);
    let answer = one.look();
    assert_eq!(answer["state"]["x"], 101.0);
    assert_eq!(answer["state"]["distance_remaining"], 49.0);
    assert!((answer["state"]["gun_heading"].as_f64().unwrap() - 85.0).abs() < 1e-9);
    assert_eq!(one.ask("POST /turn", ahead(50)), answer);

    one.ask("POST /turn?wait=0", turn(1));
    assert_eq!(one.ask("POST /turn", turn(0))["code"], "stale_turn");
    let stranger = battle.ask("POST /turn", &battle.secret, turn(1));
    assert_eq!(stranger["code"], "unknown_robot");
    assert_eq!(
        battle.ask("DELETE", "", Value::Null)["code"],
        "wrong_secret"
    );
    thread::scope(|scope| {
        let held = scope.spawn(|| one.look());
        battle.ask("DELETE", &battle.secret, Value::Null);
        assert_eq!(held.join().unwrap()["code"], "cancelled");
    });
}

#[test]
fn a_late_robot_loses_its_turns_and_gets_what_it_missed() {
    let arena = Arena::without_java(&[]);
    let battle = arena.create(duel(json!({"timeout_ms": 1, "inactivity_time": 0})));
    let [one, _] = ["One", "Two"].map(|name| battle.enter(name));
    let first = one.look();
    let expected = ["One skipped_turn", "One not_repeatable", "Two skipped_turn"];
    assert_eq!(battle.incidents(), expected);

    let answers = one.play(|_| json!({"ahead": 100}));
    assert_eq!(answers[0], first);
    assert_eq!(answers.len(), 3);
    let skipped = answers.iter().map(|seen| seen["skipped_turns"].as_u64());
    assert_eq!(skipped.sum::<Option<u64>>(), answers[1]["turn"].as_u64());
    assert_eq!(answers[1]["state"]["x"], 100.0);
    assert_eq!(events(&answers, "round_ended").len(), 1);
    assert_eq!(battle.get("")["result"]["repeatable"], false);
}

#[test]
fn a_silent_robot_is_dropped_even_without_a_timeout() {
    let arena = Arena::without_java(&[]);
    let battle = arena.create(duel(json!({"silence_ms": 20, "start_when": 1})));
    let mute = battle.enter("Mute");
    assert_eq!(
        battle.incidents(),
        ["Mute disconnected", "Mute not_repeatable"]
    );
    assert_eq!(mute.look()["code"], "dropped");
}

#[test]
fn rubbish_and_broken_requests_stop_neither_the_battle_nor_the_server() {
    let arena = Arena::without_java(&[]);
    let battle = arena.create(duel(json!({})));
    let [gun, rogue] = ["Gun", "Rogue"].map(|name| battle.enter(name));
    rogue.look();
    let path = format!("/api/v1/battles/{}/turn", battle.id);
    let bearer = format!("Bearer {}", rogue.token);
    let open = |bytes: &[u8]| {
        let mut stream = TcpStream::connect(&arena.url["http://".len()..]).unwrap();
        stream.write_all(bytes).unwrap();
        stream
    };
    let head = |length: usize| {
        format!(
            "POST {path} HTTP/1.1\r\nhost: localhost\r\nauthorization: {bearer}\r\n\
             content-length: {length}\r\n\r\n"
        )
    };
    let _stalled = [open(b"POST /api"), open((head(99) + "{").as_bytes())];
    drop(open((head(99) + "{\"round").as_bytes()));
    let mut reply = String::new();
    let _ = open(b"\x00\xff rubbish\r\n\r\n").read_to_string(&mut reply);
    assert!(reply.starts_with("HTTP/1.1 400"), "{reply}");
    for (body, status, cause) in [
        ("[0, 0]", 400, "JSON object"),
        (r#"{"round": 0, "turn": 0, "fier": 1}"#, 400, "fier"),
        (r#"{"round": 0, "turn": 0, "ahead": 1e999}"#, 400, "ahead"),
        (
            r#"{"round": 0, "turn": 0, "gun_color": "red"}"#,
            400,
            "#rrggbb",
        ),
        (r#"{"round": 0}"#, 400, "turn"),
        (&" ".repeat(70_000), 413, "too_large"),
    ] {
        let reply = arena.send(&format!("POST {path}"), ("authorization", &bearer), body);
        let text = String::from_utf8(reply.1).unwrap();
        assert!(reply.0 == status && text.contains(cause), "{text}");
    }

    // The commands of a client that hangs up on its held request still count.
    let commands = json!({"round": 0, "turn": 0, "ahead": 1}).to_string();
    let held = open((head(commands.len()) + &commands).as_bytes());
    while rogue.ask("GET /turn?wait=0", Value::Null)["code"] != "pending" {}
    drop(held);
    gun.look();
    assert_eq!(gun.ask("POST /turn", turn(0))["turn"], 1);
    assert_eq!(rogue.look()["state"]["y"], 101.0);

    rogue.ask("POST /leave", json!({}));
    gun.play(shoot);
    assert_eq!(battle.get("")["winner"], "Gun");
    assert_eq!(
        battle.incidents(),
        ["Rogue disconnected", "Rogue not_repeatable"]
    );
}

#[test]
fn nothing_gives_away_the_seed_or_a_hidden_name_before_the_end() {
    let arena = Arena::without_java(&[]);
    let battle = arena.create(duel(json!({"seed": 987654321, "hide_enemy_names": true})));
    let [gun, enemy] = ["Gun", "Incognito"].map(|name| battle.enter(name));
    enemy.ask("POST /leave", json!({}));
    let status = battle.get("");
    for file in ["/trace", "/recording", "/replay"] {
        assert_eq!(battle.get(file)["code"], "not_finished");
    }
    let answers = gun.play(shoot);
    assert_eq!(events(&answers, "scanned_robot")[0]["name"], "#1");
    let shown = json!([status, answers]).to_string();
    for secret in ["987654321", "Incognito", &enemy.token, &battle.secret] {
        assert!(!shown.contains(secret), "{secret}");
    }
    assert_eq!(battle.get("")["result"]["seed"], 987654321);
}
