//! Puts the routes together, and serves them until a signal comes.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::middleware::from_fn_with_state;
use axum::routing::{any, get};
use axum::{Json, Router};
use utoipa::OpenApi;

use super::gate::{self, Gate};
use super::github_quota::GitHubQuota;
use super::monitoring::{self, Traffic};
use super::{App, Hosting, chores};
use crate::rumble::protocol::Problem;
use crate::rumble::{Refusal, Rumble};
use crate::web::description;
use crate::web::port::Port;
use crate::web::sending::SMALL_BODY;
use crate::web::signals::StopSignals;

/// How long a stopping server's clients get to send their requests and read the replies.
const GRACE: Duration = Duration::from_secs(20);

#[derive(OpenApi)]
#[openapi(
    info(
        title = "jarena rumble",
        description = "Enter robots, and play a league's battles as a volunteer."
    ),
    components(schemas(Problem))
)]
struct Common;

/// Serves until SIGINT or SIGTERM. A second signal ends the wait for the requests in hand.
pub async fn serve(rumble: Rumble, hosting: Hosting, listener: TcpListener) -> io::Result<()> {
    let mut signals = StopSignals::new()?;
    let mut port = Port::new(listener, hosting.send_time)?;
    let chores = tokio::spawn(chores::tend(rumble.clone()));
    let site = super::site::router(rumble.clone());
    let app = App {
        github_quota: Arc::new(GitHubQuota::new(rumble.store.is_postgres())),
        rumble,
        hosting: Arc::new(hosting),
    };
    let router = router(app, site, &port);
    let url = format!("http://{}/", port.address);
    tracing::info!(url, "Serving {url}");
    tokio::select! {
        _ = port.serve(router) => {}
        () = signals.next() => tracing::info!("Stopping"),
    }
    chores.abort();
    tokio::select! {
        () = port.close(GRACE) => {}
        () = signals.next() => tracing::warn!("Stopped with requests unanswered"),
    }
    Ok(())
}

fn router(app: App, site: Router, port: &Port) -> Router {
    let (api, description) = super::api().split_for_parts();
    let description = Json(description::complete(Common::openapi(), description));
    let gate = Gate::new(app.clone(), port.is_private());
    let traffic = Traffic::new();
    let (reporter, rumble) = (traffic.clone(), app.rumble.clone());
    let metrics = async move || reporter.report(&rumble).await;
    let unknown =
        async || Refusal::NotFound.because("there is no such route; see /api/v1/openapi.json");
    api.route("/api/v1/openapi.json", get(async move || description))
        .route("/api/v1", any(unknown))
        .route("/api/v1/", any(unknown))
        .route("/api/v1/{*unknown}", any(unknown))
        .route("/metrics", get(metrics))
        .merge(super::pages())
        .fallback_service(site)
        .layer(DefaultBodyLimit::max(SMALL_BODY))
        .layer(from_fn_with_state(gate, gate::pass))
        .layer(from_fn_with_state(traffic, monitoring::observe))
        // Outside the gate, so that a flood of visitors does not make a server look dead.
        .route("/healthz", get(monitoring::alive))
        .route("/readyz", get(monitoring::ready))
        .with_state(app)
}
