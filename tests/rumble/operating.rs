//! `jarena operator`, and the operator's page.

use serde_json::Value;

use crate::harness::{League, assert_says, fetch, jar};
use crate::signing_in::{cookie, sign_in};
use crate::support;

fn status(league: &League) -> Value {
    serde_json::from_str(&league.operator("status --json")).unwrap()
}

#[test]
fn commands_change_what_a_running_server_allows() {
    let league = League::on_sqlite("");
    let (server, ada) = (league.serve(""), league.token("ada --label laptop"));
    let alerts = || server.get("/api/v1/alerts", Some(&ada)).status;
    assert_eq!(alerts(), 403);
    league.operator("appoint ada");
    assert_eq!(alerts(), 200);
    league.operator("demote ada");
    assert_eq!(alerts(), 403);
    assert_says(&league.operator("tokens ada"), &["1", "laptop"]);
    league.operator("revoke 1");
    assert_eq!(alerts(), 401);

    for (command, role) in [
        ("trust", "trusted"),
        ("distrust", "newcomer"),
        ("ban", "banned"),
        ("pardon", "newcomer"),
    ] {
        league.operator(&format!("{command} ada"));
        assert_says(&league.operator("status"), &["ada", role]);
    }

    let mut unknown = support::jarena();
    let unknown = unknown.args(["operator", &league.place, "trust", "eve"]);
    let output = unknown.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    let error = String::from_utf8_lossy(&output.stderr);
    assert_says(&error, &["no account named \"eve\""]);
}

#[test]
fn the_page_takes_a_jar_down_and_decides_a_claim() {
    let league = League::on_sqlite("--division 1v1");
    let (root, ada) = (league.token("root --operator"), league.token("ada"));
    let server = league.serve("");
    let entries = "/api/v1/entries?division=1v1";
    (server.request("POST", entries, Some(&ada), &jar("Rookie", "1"))).ok();
    league.operator("disown demo.Rookie");
    let claim = serde_json::json!({"robot": "demo.Rookie", "note": "<b>mine"});
    (server.json("POST", "/api/v1/claims", Some(&ada), &claim)).ok();

    let session = cookie(&sign_in(&server, &server.url, &root));
    let headers = [
        ("cookie", session.as_str()),
        ("origin", &server.url),
        ("content-type", "application/x-www-form-urlencoded"),
    ];
    let url = format!("{}/operator", server.url);
    let order = |form: &str| fetch("POST", &url, &headers, form.as_bytes()).unwrap();
    let page = fetch("GET", &url, &headers, &[]).unwrap().text();
    assert_says(&page, &["ada claims demo.Rookie", "&lt;b&gt;mine"]);
    assert_eq!(server.get("/operator", Some(&ada)).status, 403);

    assert_eq!(order("action=Approve&subject=1").status, 303);
    let robot = server.get("/api/v1/robots/demo.Rookie", Some(&ada)).ok();
    assert_eq!(robot["owner"], "ada");
    let hash = robot["entries"][0]["jar"].as_str().unwrap();
    let download = || server.get(&format!("/api/v1/jars/{hash}"), None).status;
    order("action=Take+down&subject=demo.Rookie+1&reason=Asked+for");
    assert_eq!(download(), 410);
    assert_eq!(status(&league)["takedowns"][0]["reason"], "Asked for");
    league.operator(&format!("restore {hash}"));
    assert_eq!(download(), 200);
    assert_eq!(order("action=Approve&subject=one").status, 400);
}

#[test]
fn an_operator_has_a_robot_tried_again_by_command_page_or_route() {
    let league = League::on_sqlite("--division 1v1");
    let (root, ada) = (league.token("root --operator"), league.token("ada"));
    let server = league.serve("");
    let entries = "/api/v1/entries?division=1v1";
    (server.request("POST", entries, Some(&ada), &jar("Rookie", "1"))).ok();
    let session = cookie(&sign_in(&server, &server.url, &root));
    let headers = [
        ("cookie", session.as_str()),
        ("origin", &server.url),
        ("content-type", "application/x-www-form-urlencoded"),
    ];
    let (page, robot) = (
        format!("{}/operator", server.url),
        "/api/v1/robots/demo.Rookie",
    );
    let form = b"action=Try+again&subject=demo.Rookie";
    let ways: [&dyn Fn(); 3] = [
        &|| drop(league.operator("retry demo.Rookie")),
        &|| drop(fetch("POST", &page, &headers, form)),
        &|| drop(server.request("POST", &format!("{robot}/probation"), Some(&root), &[])),
    ];
    let state = || server.get(robot, None).ok()["entries"][0]["state"].clone();
    for retry in ways {
        league.run("remove demo.Rookie");
        assert_eq!(state(), "deactivated");
        retry();
        assert_eq!(state(), "probation");
        assert_eq!(status(&league)["queue"]["probations"], 1);
    }
}
