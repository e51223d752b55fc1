//! Clients that hang up, hold on, or name another host, at the servers of a league and a replay.

use std::process::Command;
use std::thread;
use std::time::Duration;

use jarena::benched::PROOF_HASH;
use serde_json::json;

use crate::harness::{League, Process, Server, wait_for};
use crate::support::jarena;
use crate::support::sockets::{begin, flood, get, status, with_few_files};

/// Starts a server that prints its address for people, and gives that address.
fn start(command: &mut Command) -> (Process, String) {
    let mut process = Process::start(command);
    let url = wait_for("the server to start", || {
        assert!(!process.has_ended(), "the server has ended");
        let printed = process.printed();
        let mut words = printed.split([' ', '\n', '"']);
        words
            .find(|word| word.starts_with("http://"))
            .map(str::to_owned)
    });
    (process, url)
}

fn league_site(league: &League) -> Command {
    let mut command = jarena();
    command.args(["league", "--league", &league.place, "serve", "--port", "0"]);
    command
}

#[test]
fn a_rumble_answers_during_a_flood_of_waiting_connections() {
    let league = League::on_sqlite("");
    let token = league.token("ada");
    let command = league.serve_command("--send-time 1h");
    let server = Server::start(&mut with_few_files(&command));
    let no_body = "POST /api/v1/sign-in/device/poll HTTP/1.1\r\nHost: localhost\r\n\
                   Content-Length: 9\r\n\r\n{";
    for sent in ["", no_body, &get("/healthz", "a")] {
        let _waiting = flood(&server.url, sent);
        assert_eq!(status(&begin(&server.url, &get("/readyz", "a"))), 200);
        let label = json!({"label": "x"});
        (server.json("POST", "/api/v1/tokens", Some(&token), &label)).ok();
    }
}

#[test]
fn a_site_and_a_replay_answer_during_a_flood_of_idle_connections() {
    let league = League::on_sqlite("");
    let recording = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/crates/rules/src/recording/version-2.jrec"
    );
    let mut replay = jarena();
    replay.args(["replay", recording, "--no-open"]);
    for command in [league_site(&league), replay] {
        let (_server, url) = start(&mut with_few_files(&command));
        let _idle = flood(&url, "");
        assert_eq!(status(&begin(&url, &get("/", "localhost"))), 200);
    }
}

#[test]
fn every_form_of_loopback_answers_only_requests_for_this_machine() {
    let league = League::on_sqlite("");
    for host in ["127.0.0.1", "127.0.0.2", "::1", "::ffff:127.0.0.1"] {
        // Not every machine has each of them.
        if std::net::TcpListener::bind((host, 0)).is_err() {
            continue;
        }
        let mut arena = jarena();
        arena.args(["arena", "--port", "0"]);
        let servers = [
            (league_site(&league), "/"),
            (league.serve_command(""), "/"),
            (arena, "/api/v1/limits"),
        ];
        for (mut command, path) in servers {
            let (_server, url) = start(command.args(["--host", host]));
            let own = url.trim_start_matches("http://").trim_end_matches('/');
            let names = [
                own,
                "LocalHost:80",
                "other.example",
                "127.0.0.1.other.example",
            ];
            let statuses = names.map(|name| status(&begin(&url, &get(path, name))));
            assert_eq!(statuses, [200, 200, 403, 403], "{url}{path}");
        }
    }
}

#[test]
fn a_rumble_takes_other_names_behind_a_proxy_or_with_a_token() {
    let league = League::on_sqlite("");
    let token = league.token("ada");
    let host = format!("rumble.example\r\nAuthorization: Bearer {token}");
    let plain = league.serve("");
    assert_eq!(status(&begin(&plain.url, &get("/", &host))), 200);
    drop(plain);
    let proxied = league.serve("--public-url https://rumble.example");
    assert_eq!(status(&begin(&proxied.url, &get("/", "upstream"))), 200);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn revocations_hold_after_lease_requests_were_cut_off() {
    let league = League::on_postgres("");
    let ada = league.token("ada");
    let server = league.serve("--requests-per-minute 100000");
    let tokens = [(); 20].map(|()| {
        let made = server.json("POST", "/api/v1/tokens", Some(&ada), &json!({"label": "x"}));
        made.ok()["token"].as_str().unwrap().to_owned()
    });
    let proof = server.get("/api/v1/proof", None).ok();
    let body = json!({"rules_version": proof["rules_version"],
        "sandbox_version": proof["sandbox_version"], "proof": PROOF_HASH, "jobs": 1});
    let body = body.to_string();
    let lease = format!(
        "POST /api/v1/leases HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {ada}\r\n\
         Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    assert_eq!(status(&begin(&server.url, &lease)), 200);
    // One of these moments falls within the handler's `BEGIN`.
    for step in 0..400 {
        let _cut_off = begin(&server.url, &lease);
        thread::sleep(Duration::from_micros(10 * step));
    }
    for token in &tokens {
        (server.request("DELETE", "/api/v1/tokens/current", Some(token), &[])).ok();
    }
    let other = league.serve("");
    let statuses = tokens.map(|token| other.get("/api/v1/account", Some(&token)).status);
    assert_eq!(statuses, [401; 20]);
}
