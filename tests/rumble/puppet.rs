//! A server inside the test, which stands in for a rumble or in front of one.

use std::net::TcpListener;
use std::process::Command;
use std::sync::Arc;

use axum::body::Bytes;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use serde_json::Value;
use tokio::runtime::{Builder, Runtime};

use crate::harness::{Reply, fetch};
use crate::support;

pub struct Call {
    /// Such as `POST /leases`, without `/api/v1`.
    pub route: String,
    pub authorization: String,
    /// Null if there is none.
    pub body: Value,
}

impl Call {
    /// The lease that it uploads answers to.
    pub fn uploads_to(&self) -> Option<&str> {
        let rest = self.route.strip_prefix("POST /leases/")?;
        rest.strip_suffix("/answers")
    }

    /// Nothing if that server does not answer.
    pub fn forward(&self, server: &str) -> Option<Reply> {
        let (method, path) = self.route.split_once(' ').unwrap();
        let headers = [
            ("authorization", self.authorization.as_str()),
            ("content-type", "application/json"),
        ];
        let url = format!("{server}/api/v1{path}");
        fetch(method, &url, &headers, &bytes_of(&self.body)).ok()
    }
}

fn bytes_of(body: &Value) -> Vec<u8> {
    match body {
        Value::Null => Vec::new(),
        body => body.to_string().into(),
    }
}

pub fn reply(status: u16, body: Value) -> Reply {
    Reply {
        status,
        headers: HeaderMap::new(),
        body: bytes_of(&body),
    }
}

pub struct Puppet {
    pub url: String,
    _runtime: Runtime,
}

impl Puppet {
    pub fn start(answer: impl Fn(Call) -> Reply + Send + Sync + 'static) -> Puppet {
        let answer = Arc::new(answer);
        let handle = move |method: Method, uri: Uri, headers: HeaderMap, body: Bytes| async move {
            let authorization = headers.get("authorization");
            let call = Call {
                route: format!("{method} {}", uri.path().trim_start_matches("/api/v1")),
                authorization: authorization.map_or("", |one| one.to_str().unwrap()).into(),
                body: serde_json::from_slice(&body).unwrap_or_default(),
            };
            let reply = tokio::task::spawn_blocking(move || answer(call));
            let reply = reply.await.unwrap();
            let status = StatusCode::from_u16(reply.status).unwrap();
            (status, reply.headers, reply.body)
        };
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let mut runtime = Builder::new_multi_thread();
        let runtime = runtime.worker_threads(1).enable_all().build().unwrap();
        runtime.spawn(async {
            let listener = tokio::net::TcpListener::from_std(listener).unwrap();
            axum::serve(listener, axum::Router::new().fallback(handle)).await
        });
        Puppet {
            url,
            _runtime: runtime,
        }
    }
}

/// `jarena volunteer`, with one worker and short pauses.
pub fn volunteer(url: &str, token: &str, options: &str) -> Command {
    let mut command = support::jarena();
    command.args(["volunteer", url, "--jobs", "1", "--max-pause", "200ms"]);
    command.args(options.split_whitespace());
    command.env("JARENA_TOKEN", token);
    command
}
