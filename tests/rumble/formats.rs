//! What an earlier release stored.

use crate::harness::League;

#[test]
fn a_rumble_of_schema_version_2_still_works() {
    let league = League::on_sqlite("");
    let stored = include_bytes!("formats/league-v2.db");
    std::fs::write(&league.place, stored).unwrap();
    let server = league.serve("--battles 2");
    let account = server.get("/api/v1/account", Some("jarena_example")).ok();
    assert_eq!(account["name"], "bob");
    let robot = server.get("/api/v1/robots/my.First", None).ok();
    assert_eq!(robot["owner"], "bob");
    let tables = &server.get("/api/index.json", None).ok()["tables"];
    assert_eq!(tables[0]["leaders"][0]["id"], "my.Second 1.0");
    let round = server.get("/api/v1/battles/1/rounds/1/recording", None);
    let recording = jarena::Recording::from_bytes(&round.body).unwrap();
    assert_eq!(recording.result().results.len(), 2);
    assert!(league.operator("status").contains("ada        trusted  2"));
}
