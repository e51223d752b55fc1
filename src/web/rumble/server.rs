//! Puts the routes together, and serves them until a signal comes.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::middleware::from_fn_with_state;
use axum::routing::{any, get};
use axum::{Json, Router};
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::oneshot;
use utoipa::OpenApi;

use super::gate::{self, Gate};
use super::monitoring::{self, Traffic};
use super::{App, Hosting, chores};
use crate::rumble::protocol::Problem;
use crate::rumble::{Refusal, Rumble};
use crate::web::connection::{Peer, Port};
use crate::web::description;
use crate::web::sending::SMALL_BODY;

/// How long the requests in hand get to finish.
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
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut signalled = async || {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    };
    let chores = tokio::spawn(chores::tend(rumble.clone()));
    let url = format!("http://{}/", listener.local_addr()?);
    listener.set_nonblocking(true)?;
    let port = Port {
        listener: tokio::net::TcpListener::from_std(listener)?,
        patience: hosting.send_time,
    };
    let hosting = Arc::new(hosting);
    let site = super::site::router(rumble.clone());
    let router = router(App { rumble, hosting }, site);
    let service = router.into_make_service_with_connect_info::<Peer>();
    let (stop, stopped) = oneshot::channel::<()>();
    let serving = axum::serve(port, service).with_graceful_shutdown(async {
        let _ = stopped.await;
    });
    let serving = tokio::spawn(serving.into_future());
    tracing::info!(url, "Serving {url}");

    signalled().await;
    tracing::info!("Stopping");
    chores.abort();
    drop(stop);
    tokio::select! {
        served = serving => return served?,
        () = tokio::time::sleep(GRACE) => {}
        () = signalled() => {}
    }
    tracing::warn!("Stopped with requests unanswered");
    Ok(())
}

fn router(app: App, site: Router) -> Router {
    let (api, description) = super::api().split_for_parts();
    let description = Json(description::complete(Common::openapi(), description));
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
        .layer(from_fn_with_state(Gate::new(app.clone()), gate::pass))
        .layer(from_fn_with_state(traffic, monitoring::observe))
        // Outside the gate, so that a flood of visitors does not make a server look dead.
        .route("/healthz", get(monitoring::alive))
        .route("/readyz", get(monitoring::ready))
        .with_state(app)
}
