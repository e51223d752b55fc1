//! What the arena refuses, states and forgets.

use serde_json::{Value, json};

use crate::http_client::{Arena, duel};

#[test]
fn a_bad_set_up_is_refused_by_name() {
    let arena = Arena::without_java(&[]);
    for (wish, cause) in [
        (json!({"runds": 3}), "runds"),
        (json!({"rounds": 201}), "`rounds` is 201"),
        (json!({"width": 10}), "width is 10"),
        (json!({"hitbox": "oval"}), "oval"),
        (json!({"start_positions": [{"z": 1}]}), "`z`"),
        (json!({"timeout_ms": 0}), "timeout_ms"),
        (json!({"order": ["A", "A"]}), "too often"),
        (json!({"order": []}), "no HTTP robot"),
        (json!({"order": vec!["A"; 17]}), "`order` is 17"),
        (json!({"opponents": vec!["a.B"; 17]}), "`opponents` is 17"),
        (json!({"opponents": ["x".repeat(129)]}), "name is 129"),
        (json!({"order": ["A"], "start_when": 2}), "start_when"),
    ] {
        let refusal = arena.ask("POST /battles", "", wish);
        assert_eq!(refusal["code"], "bad_value");
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
    let with_jar = arena.ask("POST /battles", "", json!({"opponents": ["demo.Orbiter"]}));
    assert!(with_jar.to_string().contains("Java"), "{with_jar}");

    let battle = arena.create(json!({}));
    let enter = |name: &str| battle.ask("POST /robots", "", json!({ "name": name }));
    for name in ["", "<b>", "a\nb", "#0", "-1", "A (1)", &"a".repeat(41)] {
        assert_eq!(enter(name)["code"], "bad_value", "{name}");
    }
    let first = battle.enter("Åsa");
    assert_eq!(enter("Åsa")["code"], "name_taken");
    first.ask("POST /leave", json!({}));
    for number in 0..16 {
        battle.enter(&format!("R{number}"));
    }
    assert_eq!(enter("Åsa")["code"], "battle_full");
}

#[test]
fn other_sites_are_kept_out_and_the_api_is_described() {
    let arena = Arena::without_java(&[]);
    let create = |header| arena.send("POST /api/v1/battles", header, "").0;
    assert_eq!(create(("origin", "https://other.example")), 403);
    assert_eq!(create(("origin", "null")), 403);
    assert_eq!(create(("host", "other.example")), 403);
    assert_eq!(create(("origin", &arena.url)), 201);

    assert_eq!(arena.ask("GET /none", "", Value::Null)["code"], "not_found");
    let api = arena.ask("GET /openapi.json", "", Value::Null);
    assert!(api["paths"]["/api/v1/battles/{id}/turn"]["post"].is_object());
    for rest in api.to_string().split("#/components/schemas/").skip(1) {
        let name = rest.split('"').next().unwrap();
        assert!(api["components"]["schemas"][name].is_object(), "{name}");
    }
}

#[test]
fn a_full_server_makes_room_by_forgetting_a_battle_that_is_over() {
    let arena = Arena::without_java(&[]);
    let limit = arena.ask("GET /limits", "", Value::Null)["battles"].as_u64();
    let battles = (0..limit.unwrap()).map(|_| arena.create(json!({})));
    let last = battles.collect::<Vec<_>>().pop().unwrap();
    assert_eq!(arena.ask("POST /battles", "", json!({}))["code"], "busy");
    last.ask("DELETE", &last.secret, Value::Null);
    arena.create(json!({}));
    assert_eq!(last.get("")["code"], "unknown_battle");
}

#[test]
fn abandoned_and_finished_battles_expire_but_running_ones_stay() {
    let arena = Arena::without_java(&["--keep", "2s"]);
    let running = arena.create(duel(json!({"start_when": 1})));
    running.enter("Slow");
    let finished = arena.create(duel(json!({"start_when": 1, "silence_ms": 1})));
    finished.enter("Mute");
    assert_eq!(finished.get("?wait=25")["phase"], "finished");
    let abandoned = arena.create(json!({}));
    assert_eq!(abandoned.get("?wait=25")["error"]["code"], "cancelled");
    assert_eq!(abandoned.get("")["code"], "unknown_battle");
    assert_eq!(finished.get("")["code"], "unknown_battle");
    assert_eq!(running.get("")["phase"], "running");
}
