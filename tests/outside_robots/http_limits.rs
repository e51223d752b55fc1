//! What one client cannot take from the arena's others.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::http_client::{Arena, duel};
use crate::support::jarena;
use crate::support::sockets::{begin, flood, get, status, with_few_files};

#[test]
fn idle_connections_displace_neither_a_held_request_nor_a_worker() {
    let arena = Arena::of(with_few_files(&jarena()), &[]);
    let awaited = arena.create(json!({}));
    let wait = get(
        &format!("/api/v1/battles/{}?wait=25", awaited.id),
        "localhost",
    );
    let held = begin(&arena.url, &wait);
    awaited.get("");

    let _idle = flood(&arena.url, "");
    assert_eq!(
        status(&begin(&arena.url, &get("/api/v1/limits", "localhost"))),
        200
    );
    awaited.ask("DELETE", &awaited.secret, Value::Null);
    assert_eq!(status(&held), 200);
    let battle = arena.create(json!({"opponents": ["demo.Rammer"], "start_when": 1}));
    let robot = battle.enter("Ada");
    while robot.look()["code"] == "pending" {}
    assert_eq!(robot.look()["turn"], 0);
    assert_eq!(
        arena.ask("GET /limits", "", Value::Null)["connections"],
        512
    );
}

#[test]
fn held_requests_make_room_too() {
    let arena = Arena::of(with_few_files(&jarena()), &[]);
    let id = arena.create(json!({})).id;
    let held = flood(
        &arena.url,
        &get(&format!("/api/v1/battles/{id}?wait=25"), "localhost"),
    );
    assert_eq!(
        status(&begin(&arena.url, &get("/api/v1/limits", "localhost"))),
        200
    );
    // The oldest was closed, and not answered after its wait.
    assert_eq!(held[0].peek(&mut [0]).unwrap_or(0), 0);
}

#[test]
fn an_abandoned_battle_is_cancelled_and_frees_its_worker() {
    let arena = Arena::start(&["--jobs", "1"]);
    let endless = json!({"opponents": vec!["demo.Rookie"; 4], "start_when": 1, "rounds": 200,
        "width": 5000, "height": 5000, "inactivity_time": 10_000, "gun_cooling_rate": 0.1});
    let [abandoned, next] = [(); 2].map(|()| arena.create(endless.clone()));
    let gone = abandoned.enter("Gone");
    while gone.look()["code"] == "pending" {}
    let waiting = next.enter("Next");
    gone.ask("POST /leave", json!({}));
    assert_eq!(abandoned.get("?wait=7")["phase"], "running");
    assert_eq!(next.get("")["phase"], "queued");

    for _ in 0..300 {
        if abandoned.get("")["phase"] == "running" {
            thread::sleep(Duration::from_millis(100));
        }
    }
    assert_eq!(abandoned.get("")["error"]["code"], "cancelled");
    assert_eq!(waiting.look()["turn"], 0);
}

#[test]
fn unread_downloads_do_not_hold_up_others() {
    let arena = Arena::without_java(&[]);
    let battle = arena.create(duel(json!({"start_when": 16, "silence_ms": 1, "rounds": 2,
        "inactivity_time": 2000})));
    for number in 0..16 {
        battle.enter(&format!("R{number}"));
    }
    while battle.get("?wait=25")["phase"] != "finished" {}
    // The trace is more than a socket holds.
    let trace = get(&format!("/api/v1/battles/{}/trace", battle.id), "localhost");
    let unread = [(); 5].map(|()| begin(&arena.url, &trace));
    assert_eq!(unread.each_ref().map(status), [200; 5]);
    let recording = jarena::Recording::from_bytes(&battle.download("recording")).unwrap();
    assert_eq!(recording.result().rounds, 2);
}
