//! A stand-in for GitHub on loopback, which follows the replies and errors in GitHub's
//! "Authorizing OAuth apps". Its user agrees at once.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Form, Json, Router};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tokio::runtime::Runtime;
use url::Url;

use crate::harness::{League, Server};

const CLIENT: &str = "Ov23liRumble";
pub const SECRET: &str = "the-apps-secret";
pub const ACCESS_TOKEN: &str = "gho_16C7e42F292c6912E7710c838347Ae178B4a";
const DEVICE_CODE: &str = "3584d83530557fdd1f46af8289938c8ef79f9dc5";

type Fields = HashMap<String, String>;
type Shared = State<Arc<Mutex<Script>>>;

#[derive(Default)]
pub struct Script {
    /// The errors that the next requests for a device code or a token get. "" is none.
    errors: VecDeque<&'static str>,
    pub polls: Vec<Instant>,
    /// What each unused code was asked for with.
    consents: HashMap<String, Fields>,
}

pub struct GitHub {
    pub script: Arc<Mutex<Script>>,
    url: String,
    _runtime: Runtime,
}

impl GitHub {
    pub fn start() -> GitHub {
        let script = Arc::new(Mutex::new(Script::default()));
        let router = Router::new()
            .route("/login/oauth/authorize", get(authorize))
            .route("/login/oauth/access_token", post(access_token))
            .route("/login/device/code", post(device_code))
            .route("/api/v3/user", get(user))
            .with_state(script.clone());
        let runtime = Runtime::new().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0"));
        let listener = listener.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        runtime.spawn(axum::serve(listener, router).into_future());
        GitHub {
            script,
            url,
            _runtime: runtime,
        }
    }

    /// A server that signs in here.
    pub fn serve(&self, league: &League, secret: &str) -> Server {
        let options = format!(
            "--github-client-id {CLIENT} --github-url {} --address-header X-Forwarded-For",
            self.url
        );
        let mut command = league.serve_command(&options);
        Server::start(command.env("JARENA_GITHUB_SECRET", secret))
    }

    pub fn will_say(&self, errors: &[&'static str]) {
        self.script.lock().unwrap().errors = errors.to_vec().into();
    }
}

/// With status 200, and as a form unless JSON is asked for.
fn reply(headers: &HeaderMap, fields: Value) -> Response {
    match headers.get("accept") {
        Some(kind) if kind == "application/json" => Json(fields).into_response(),
        _ => Form(fields).into_response(),
    }
}

fn error(headers: &HeaderMap, code: &str) -> Response {
    if code == "outage" {
        return (StatusCode::BAD_GATEWAY, "<html>Unicorn!</html>").into_response();
    }
    let mut fields = json!({"error": code, "error_description": "Some words.",
        "error_uri": "https://docs.example/oauth"});
    if code == "slow_down" {
        // GitHub adds 5 seconds, which no test should wait for.
        fields["interval"] = json!(1);
    }
    reply(headers, fields)
}

fn scripted(script: &mut Script) -> Option<&'static str> {
    script.errors.pop_front().filter(|code| !code.is_empty())
}

async fn authorize(State(script): Shared, Query(asked): Query<Fields>) -> Redirect {
    assert_eq!(asked["client_id"], CLIENT);
    assert_eq!(asked["code_challenge_method"], "S256");
    let mut script = script.lock().unwrap();
    let code = getrandom::u64().unwrap().to_string();
    let outcome = scripted(&mut script).map_or(("code", &*code), |error| ("error", error));
    let back = [outcome, ("state", &asked["state"])];
    let back = Url::parse_with_params(&asked["redirect_uri"], back).unwrap();
    script.consents.insert(code, asked);
    Redirect::to(back.as_str())
}

async fn device_code(State(script): Shared, headers: HeaderMap, form: Form<Fields>) -> Response {
    assert_eq!(form["client_id"], CLIENT);
    if let Some(code) = scripted(&mut script.lock().unwrap()) {
        return error(&headers, code);
    }
    let code = json!({"device_code": DEVICE_CODE, "user_code": "WDJB-MJHT", "expires_in": 900,
        "verification_uri": "https://github.example/login/device", "interval": 0});
    reply(&headers, code)
}

async fn access_token(State(script): Shared, headers: HeaderMap, form: Form<Fields>) -> Response {
    let mut script = script.lock().unwrap();
    let fault = if form["client_id"] != CLIENT {
        Some("incorrect_client_credentials")
    } else if form.contains_key("device_code") {
        fault_of_poll(&mut script, &form)
    } else {
        fault_of_exchange(&mut script, &form)
    };
    let grant = json!({"access_token": ACCESS_TOKEN, "token_type": "bearer", "scope": ""});
    match fault.or_else(|| scripted(&mut script)) {
        Some(code) => error(&headers, code),
        None => reply(&headers, grant),
    }
}

fn fault_of_poll(script: &mut Script, form: &Fields) -> Option<&'static str> {
    script.polls.push(Instant::now());
    if form["grant_type"] != "urn:ietf:params:oauth:grant-type:device_code" {
        return Some("unsupported_grant_type");
    }
    (form["device_code"] != DEVICE_CODE).then_some("incorrect_device_code")
}

fn fault_of_exchange(script: &mut Script, form: &Fields) -> Option<&'static str> {
    let challenge = URL_SAFE_NO_PAD.encode(Sha256::digest(&form["code_verifier"]));
    match script.consents.remove(&form["code"]) {
        _ if form["client_secret"] != SECRET => Some("incorrect_client_credentials"),
        Some(asked) if asked["redirect_uri"] != form["redirect_uri"] => {
            Some("redirect_uri_mismatch")
        }
        Some(asked) if asked["code_challenge"] == challenge => None,
        _ => Some("bad_verification_code"),
    }
}

async fn user(headers: HeaderMap) -> Response {
    assert!(headers.contains_key("user-agent"));
    if headers["authorization"] != format!("Bearer {ACCESS_TOKEN}") {
        let refusal = Json(json!({"message": "Bad credentials", "status": "401"}));
        return (StatusCode::UNAUTHORIZED, refusal).into_response();
    }
    Json(json!({"login": "octocat", "id": 583231, "type": "User", "name": null})).into_response()
}
