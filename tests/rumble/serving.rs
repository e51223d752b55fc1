//! `jarena serve` itself: its monitoring, its limits and its end.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::harness::{League, Process, Reply, Server, assert_says, fetch, wait_for};
use crate::support::sockets::begin;

#[track_caller]
fn assert_problem(reply: &Reply, status: u16, code: &str, words: &str) {
    assert_eq!(reply.status, status, "{}", reply.text());
    assert_eq!(reply.headers["content-type"], "application/json");
    assert_eq!(reply.json()["code"], code);
    assert_says(reply.json()["message"].as_str().unwrap(), &[words]);
}

fn until_closed(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}

const LABEL: &str = r#"{"label": "x"}"#;

/// A request that lacks its body, [`LABEL`].
fn head(token: &str) -> String {
    format!(
        "POST /api/v1/tokens HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {token}\r\n\
         Content-Type: application/json\r\nExpect: 100-continue\r\nContent-Length: {}\r\n\r\n",
        LABEL.len()
    )
}

#[test]
fn every_refusal_is_a_problem_and_is_counted() {
    let league = League::on_sqlite("");
    let (server, token) = (league.serve(""), league.token("ada"));
    let (ada, path) = (Some(token.as_str()), "/api/v1/tokens");
    let refused = |reply, status, code, words| assert_problem(&reply, status, code, words);
    refused(
        server.get("/api/v1/no/such", ada),
        404,
        "not_found",
        "openapi.json",
    );
    refused(server.get(path, None), 401, "not_signed_in", "jarena login");
    let wrong_method = server.request("PUT", path, ada, &[]);
    assert_says(wrong_method.headers["allow"].to_str().unwrap(), &["POST"]);
    refused(wrong_method, 405, "bad_value", "method");
    refused(
        server.request("POST", path, ada, b"{}"),
        415,
        "bad_value",
        "application/json",
    );
    refused(
        server.json("POST", path, ada, &json!({})),
        422,
        "bad_value",
        "label",
    );
    refused(
        server.request("DELETE", "/api/v1/tokens/x", ada, &[]),
        400,
        "bad_value",
        "`x`",
    );
    // It is more than a socket holds, so the client sees the refusal only if all is read.
    let large = Value::from("x".repeat(8 << 20));
    refused(
        server.json("POST", path, ada, &large),
        413,
        "too_large",
        "64 KiB",
    );

    assert_eq!(server.get("/healthz", None).status, 200);
    assert_eq!(server.get("/readyz", None).status, 200);
    let metrics = server.get("/metrics", None).text();
    let counted = [
        r#"jarena_http_requests_total{method="DELETE",route="/api/v1/tokens/{number}",status="400"} 1"#,
        r#"jarena_http_request_duration_seconds_count{route="/api/v1/tokens"} 5"#,
        "jarena_database_up 1",
        "jarena_queue_battles 0",
    ];
    assert_says(&metrics, &counted);
    assert!(metrics.ends_with("# EOF\n") && !metrics.contains("no/such"));
    for line in server.process.printed().lines() {
        assert!(serde_json::from_str::<Value>(line).unwrap()["level"].is_string());
    }
}

#[test]
fn the_description_defines_all_that_it_refers_to() {
    let league = League::on_sqlite("");
    let reply = league.serve("").get("/api/v1/openapi.json", None);
    let (api, text) = (reply.ok(), reply.text());
    assert_eq!(
        api["components"]["securitySchemes"]["token"]["scheme"],
        "bearer"
    );
    let references: Vec<_> = text.split(r##""$ref":"#"##).skip(1).collect();
    assert!(!references.is_empty());
    for reference in references {
        let pointer = reference.split('"').next().unwrap();
        assert!(api.pointer(pointer).is_some(), "{pointer} is missing");
    }
    let paths = api["paths"].as_object().unwrap().values();
    let operations = paths.flat_map(|path| path.as_object().unwrap().values());
    let mut names: Vec<_> = operations
        .map(|one| one["operationId"].to_string())
        .collect();
    names.sort();
    assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
}

#[test]
fn the_rate_is_limited_by_account_or_else_by_address() {
    let league = League::on_sqlite("");
    let (ada, bob) = (league.token("ada"), league.token("bob"));
    let ask = |server: &Server, token: &str, forwarded: &str| {
        let bearer = format!("Bearer {token}");
        let headers = [("authorization", &*bearer), ("x-forwarded-for", forwarded)];
        let url = format!("{}/api/v1/account", server.url);
        fetch("GET", &url, &headers, &[]).unwrap()
    };

    let server = league.serve("--requests-per-minute 1");
    assert_eq!(ask(&server, "wrong", "192.0.2.1").status, 401);
    let refused = ask(&server, "wrong", "192.0.2.2");
    assert_problem(&refused, 429, "too_many_requests", "1 requests a minute");
    let wait: u32 = refused.headers["retry-after"]
        .to_str()
        .unwrap()
        .parse()
        .unwrap();
    assert!((1..=60).contains(&wait));
    assert_eq!(server.get("/sign-in", None).status, 429);
    assert_eq!(server.get("/healthz", None).status, 200);
    let statuses = [&ada, &ada, &bob].map(|token| ask(&server, token, "").status);
    assert_eq!(statuses, [200, 429, 200]);

    drop(server);
    let server = league.serve("--requests-per-minute 1 --address-header X-Forwarded-For");
    let addresses = ["192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1"];
    let statuses = addresses.map(|address| ask(&server, "wrong", address).status);
    assert_eq!(statuses, [401, 401, 429]);
}

#[test]
fn a_client_that_dawdles_is_let_go() {
    let league = League::on_sqlite("");
    let (server, token) = (league.serve("--send-time 1s"), league.token("ada"));
    let no_head = begin(&server.url, "GET /healthz HT");
    let idle = begin(
        &server.url,
        "GET /sign-in HTTP/1.1\r\nHost: localhost\r\n\r\n",
    );
    let no_body = begin(&server.url, &head(&token));
    assert_eq!(until_closed(no_head), "");
    assert_says(&until_closed(idle), &["200 OK"]);
    assert_says(&until_closed(no_body), &["408", "must arrive within 1s"]);
}

#[test]
fn sqlite_has_one_server_which_answers_before_it_stops() {
    let league = League::on_sqlite("");
    let (mut server, token) = (league.serve(""), league.token("ada"));
    let mut second = Process::start(&mut league.serve_command(""));
    assert_eq!(second.status(), Some(2));
    assert_says(&second.printed(), &["SQLite serves a single copy"]);

    let mut request = begin(&server.url, &head(&token));
    request.read_exact(&mut [0; "HTTP/1.1 100".len()]).unwrap();
    server.process.signal("TERM");
    let is_stopping = || server.process.printed().contains("Stopping").then_some(());
    wait_for("the server to begin stopping", is_stopping);
    request.write_all(LABEL.as_bytes()).unwrap();
    assert_says(&until_closed(request), &["201 Created"]);
    assert_eq!(server.process.status(), Some(0));
}
