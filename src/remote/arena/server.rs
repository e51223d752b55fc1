//! Puts the routes together, guards them, and serves them until a signal comes.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::header::{CACHE_CONTROL, EXPECT, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Json, Router};
use utoipa::OpenApi;

use super::limits::Limits;
use super::lobby::Lobby;
use super::problem::{Code, Problem, Result, fault};
use super::{downloads, limits, playing, setting_up};
use crate::web::loopback::is_addressed_locally;
use crate::web::peer::Peer;
use crate::web::port::Port;
use crate::web::sending::{SMALL_BODY, Sending};
use crate::web::signals::StopSignals;
use crate::web::{description, rejection};

const EXPIRY_INTERVAL: Duration = Duration::from_millis(500);
/// For the held requests to hear that their battles are cancelled.
const GRACE: Duration = Duration::from_millis(100);

#[derive(OpenApi)]
#[openapi(
    info(
        title = "jarena arena",
        description = "Play Robocode battles over HTTP, against each other and classic robots."
    ),
    components(schemas(Problem))
)]
struct Common;

/// Serves until SIGINT or SIGTERM, which cancel the battles.
pub fn serve(lobby: Lobby, listener: TcpListener) -> io::Result<()> {
    // Requests take microseconds, so more threads would only add hand-offs to each turn.
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    let runtime = runtime.enable_all().build()?;
    let served = runtime.block_on(serve_until_signal(Arc::new(lobby), listener));
    runtime.shutdown_background();
    served
}

async fn serve_until_signal(lobby: Arc<Lobby>, listener: TcpListener) -> io::Result<()> {
    let mut signals = StopSignals::new()?;
    let mut port = Port::new(listener, limits::SEND)?;
    let router = router(lobby.clone(), &port);
    let expiring = async {
        loop {
            tokio::time::sleep(EXPIRY_INTERVAL).await;
            lobby.expire();
        }
    };
    tokio::select! {
        _ = port.serve(router) => {}
        _ = expiring => {}
        () = signals.next() => lobby.close(),
    }
    tokio::select! {
        () = port.close(GRACE) => {}
        () = signals.next() => {}
    }
    Ok(())
}

fn router(lobby: Arc<Lobby>, port: &Port) -> Router {
    let limits = Limits::new(lobby.jars.jobs(), lobby.keep, port.max_connections());
    let api = setting_up::routes(limits).merge(playing::routes());
    let api = api.merge(downloads::routes());
    let (api, routes) = api.split_for_parts();
    let description = Json(description::complete(Common::openapi(), routes));
    api.route("/api/v1/openapi.json", get(async move || description))
        .layer(DefaultBodyLimit::max(SMALL_BODY))
        .layer(from_fn_with_state(port.is_private(), pass))
        .with_state(lobby)
}

async fn pass(
    State(is_private): State<bool>,
    Extension(peer): Extension<Peer>,
    request: Request,
    next: Next,
) -> Response {
    let (head, body) = request.into_parts();
    let awaits_leave = head.headers.contains_key(EXPECT);
    let sending = Sending::new(body, peer, limits::SEND);
    let mut response = match check_site(&head.headers, is_private) {
        Ok(()) => next.run(Request::from_parts(head, sending.body())).await,
        Err(problem) => problem.into_response(),
    };
    if sending.was_late().await {
        let why = format!("a request must arrive within {:?}", limits::SEND);
        response = Code::TooSlow.because(why).into_response();
    }
    sending.discard_rest(awaits_leave).await;
    let mut response = rejection::reword(response, from_rejection).await;
    let headers = response.headers_mut();
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

/// A browser names the page's origin in every request that could change something.
fn check_site(headers: &HeaderMap, is_private: bool) -> Result<()> {
    if is_private && !is_addressed_locally(headers) {
        return Err(
            Code::Forbidden.because("address this server as localhost, or by a loopback address")
        );
    }
    let is_own = |origin: &HeaderValue| {
        let site = origin.to_str().ok().and_then(|url| url.split_once("://"));
        site.is_some_and(|(_, site)| headers.get(HOST).is_some_and(|host| host == site))
    };
    match headers.get(ORIGIN).is_none_or(is_own) {
        true => Ok(()),
        false => Err(Code::Forbidden.because("pages of other sites may not use this server")),
    }
}

fn from_rejection(status: StatusCode, text: &str) -> Problem {
    match status {
        StatusCode::PAYLOAD_TOO_LARGE => {
            Code::TooLarge.because(format!("a request may have {} KiB", SMALL_BODY >> 10))
        }
        StatusCode::METHOD_NOT_ALLOWED => Code::BadValue
            .because("this address does not take that method; `allow` lists those it does"),
        StatusCode::NOT_FOUND => {
            Code::NotFound.because("there is no such route; see /api/v1/openapi.json")
        }
        _ if status.is_server_error() => fault("the request failed", text),
        _ => Code::BadValue.because(format!("the request cannot be read: {text}")),
    }
}
