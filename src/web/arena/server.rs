//! Puts the routes together, guards them, and serves them until a signal comes.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{ConnectInfo, DefaultBodyLimit, Request, State};
use axum::http::header::{CACHE_CONTROL, EXPECT, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use tokio::signal::unix::{SignalKind, signal};
use utoipa::OpenApi;

use super::lobby::Lobby;
use super::problem::{Code, Problem, Result, fault};
use super::{downloads, limits, playing, setting_up};
use crate::web::connection::{Peer, Port};
use crate::web::loopback::is_addressed_locally;
use crate::web::sending::{SMALL_BODY, Sending};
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
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let is_private = listener.local_addr()?.ip().is_loopback();
    listener.set_nonblocking(true)?;
    let port = Port {
        listener: tokio::net::TcpListener::from_std(listener)?,
        patience: limits::SEND,
    };
    let service = router(lobby.clone(), is_private).into_make_service_with_connect_info::<Peer>();
    tokio::spawn(axum::serve(port, service).into_future());
    loop {
        tokio::select! {
            _ = interrupt.recv() => break,
            _ = terminate.recv() => break,
            () = tokio::time::sleep(EXPIRY_INTERVAL) => lobby.expire(),
        }
    }
    lobby.close();
    tokio::time::sleep(GRACE).await;
    Ok(())
}

fn router(lobby: Arc<Lobby>, is_private: bool) -> Router {
    let api = (setting_up::routes().merge(playing::routes())).merge(downloads::routes());
    let (api, routes) = api.split_for_parts();
    let description = Json(description::complete(Common::openapi(), routes));
    api.route("/api/v1/openapi.json", get(async move || description))
        .layer(DefaultBodyLimit::max(SMALL_BODY))
        .layer(from_fn_with_state(is_private, pass))
        .with_state(lobby)
}

async fn pass(
    State(is_private): State<bool>,
    ConnectInfo(peer): ConnectInfo<Peer>,
    request: Request,
    next: Next,
) -> Response {
    let (head, body) = request.into_parts();
    let awaits_leave = head.headers.contains_key(EXPECT);
    let sending = Sending::new(body, limits::SEND);
    let answer = async {
        let response = match check_site(&head.headers, is_private) {
            Ok(()) => next.run(Request::from_parts(head, sending.body())).await,
            Err(problem) => problem.into_response(),
        };
        if sending.was_late().await {
            let why = format!("a request must arrive within {:?}", limits::SEND);
            return Code::TooSlow.because(why).into_response();
        }
        sending.discard_rest(awaits_leave).await;
        rejection::reword(response, from_rejection).await
    };
    let mut response = peer.while_answering(answer).await;
    let headers = response.headers_mut();
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

/// A browser names the page's origin in every request that could change something.
fn check_site(headers: &HeaderMap, is_private: bool) -> Result<()> {
    if is_private && !is_addressed_locally(headers) {
        return Err(Code::Forbidden.because("address this server as 127.0.0.1 or localhost"));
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
