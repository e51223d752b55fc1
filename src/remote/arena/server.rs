//! Puts the routes together, guards them, and serves them until a signal comes.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::Request;
use axum::http::HeaderValue;
use axum::http::header::{CACHE_CONTROL, HOST, ORIGIN};
use axum::middleware::{map_request, map_response};
use axum::response::Response;
use axum::routing::get;
use axum::{Json, Router};
use utoipa::OpenApi;

use super::limits::Limits;
use super::lobby::Lobby;
use super::problem::{Code, Problem, Result, error_reply};
use super::{downloads, limits, playing, setting_up};
use crate::web::{self, ServerOptions, openapi};

const EXPIRY_INTERVAL: Duration = Duration::from_millis(500);
/// For the held requests to hear that their battles are cancelled.
const GRACE: Duration = Duration::from_millis(100);

#[derive(OpenApi)]
#[openapi(
    info(
        title = "jarena arena",
        description = "Play Robocode battles over HTTP, against each other and classic robots."
    ),
    components(schemas(Problem, Code))
)]
struct Common;

/// Serves until SIGINT or SIGTERM, which cancel the battles.
pub fn serve(lobby: Lobby, listener: TcpListener) -> io::Result<()> {
    let lobby = Arc::new(lobby);
    let router = router(lobby.clone(), web::max_connections()?);
    let options = ServerOptions {
        // Requests take microseconds, so more threads would only add hand-offs to each turn.
        single_thread: true,
        timeout: limits::SEND,
        error_reply,
        outer_layers: Box::new(|router| router.layer(map_response(forbid_caching))),
        background: Box::pin(expire_battles(lobby.clone())),
        grace: Some(GRACE),
        on_stop: Box::new(move || lobby.close()),
        ..ServerOptions::default()
    };
    web::serve(listener, router, options)
}

async fn expire_battles(lobby: Arc<Lobby>) {
    loop {
        tokio::time::sleep(EXPIRY_INTERVAL).await;
        lobby.expire();
    }
}

fn router(lobby: Arc<Lobby>, max_connections: u32) -> Router {
    let limits = Limits::new(lobby.jars.jobs(), lobby.keep, max_connections);
    let api = setting_up::routes(limits).merge(playing::routes());
    let (api, routes) = api.merge(downloads::routes()).split_for_parts();
    let description = Json(openapi::complete(Common::openapi(), routes));
    api.route("/api/v1/openapi.json", get(async move || description))
        .layer(map_request(check_origin))
        .with_state(lobby)
}

/// Refuses the pages of other sites. A browser names the page's origin in every request that could
/// change something.
async fn check_origin(request: Request) -> Result<Request> {
    let headers = request.headers();
    let is_own = |origin: &HeaderValue| {
        let site = origin.to_str().ok().and_then(|url| url.split_once("://"));
        site.is_some_and(|(_, site)| headers.get(HOST).is_some_and(|host| host == site))
    };
    match headers.get(ORIGIN).is_none_or(is_own) {
        true => Ok(request),
        false => Err(Code::Forbidden.because("pages of other sites may not use this server")),
    }
}

async fn forbid_caching(mut response: Response) -> Response {
    (response.headers_mut()).insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}
