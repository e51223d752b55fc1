//! Health checks, figures for Prometheus, and the log of requests.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{MatchedPath, Request, State};
use axum::http::Method;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use prometheus_client::encoding::text::{encode, encode_registry};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Registry, Unit};
use tokio::time::timeout;
use tracing::Instrument;

use super::App;
use crate::rumble::{Refusal, Result, Rumble, work};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const DATABASE_TIMEOUT: Duration = Duration::from_secs(5);

type Labels<const N: usize> = [(&'static str, String); N];

/// The counts and durations of the requests that this copy of the server has answered.
pub struct Traffic {
    registry: Registry,
    requests: Family<Labels<3>, Counter>,
    durations: Family<Labels<1>, Histogram>,
}

impl Traffic {
    pub fn new() -> Arc<Traffic> {
        let requests = Family::default();
        let durations: Family<_, _> =
            Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.001, 4.0, 8)));
        let mut registry = Registry::with_prefix("jarena_http");
        registry.register("requests", "Requests answered", requests.clone());
        let (name, help) = ("request_duration", "Time taken to answer");
        registry.register_with_unit(name, help, Unit::Seconds, durations.clone());
        Arc::new(Traffic {
            registry,
            requests,
            durations,
        })
    }

    /// The reply to `/metrics`. The requests are reported even while the database is down.
    pub async fn report(&self, rumble: &Rumble) -> Response {
        let mut shared = Registry::with_prefix("jarena");
        let is_up = matches!(
            timeout(DATABASE_TIMEOUT, add_queue(rumble, &mut shared)).await,
            Ok(Ok(()))
        );
        let help = "Whether the database answers";
        shared.register("database_up", help, ConstGauge::new(i64::from(is_up)));
        let mut text = String::new();
        (encode_registry(&mut text, &shared).and_then(|()| encode(&mut text, &self.registry)))
            .expect("a string takes any text");
        ([(CONTENT_TYPE, OPEN_METRICS)], text).into_response()
    }
}

async fn add_queue(rumble: &Rumble, registry: &mut Registry) -> Result<()> {
    let queue = work::queue_status(rumble).await?;
    for (name, help, count) in [
        ("queue_battles", "Battles in the queue", queue.battles),
        ("queue_checks", "Checks in the queue", queue.checks),
        (
            "queue_probations",
            "Probations in the queue",
            queue.probations,
        ),
        ("queue_replays", "Replays in the queue", queue.replays),
        ("queue_leased", "Jobs that volunteers hold", queue.leased),
        ("queue_parked", "Jobs that are set aside", queue.parked),
        (
            "volunteers_active",
            "Seen in the last hour",
            queue.active_volunteers,
        ),
        (
            "volunteers_trusted",
            "Trusted volunteers",
            queue.trusted_volunteers,
        ),
        (
            "volunteers_banned",
            "Banned volunteers",
            queue.banned_volunteers,
        ),
        ("alerts", "Alerts for the operator", queue.alerts),
    ] {
        registry.register(name, help, ConstGauge::new(count));
    }
    Ok(())
}

/// The middleware that counts and logs each request. Its labels come from fixed sets, never from
/// the request's own text. The URL is not logged: it may hold a lease's id or GitHub's code.
pub async fn observe(
    State(traffic): State<Arc<Traffic>>,
    request: Request,
    next: Next,
) -> Response {
    let route = request.extensions().get().map(MatchedPath::as_str);
    let route = route.unwrap_or("site").to_owned();
    let method = match *request.method() {
        Method::GET | Method::HEAD | Method::POST | Method::PUT | Method::DELETE => {
            request.method().to_string()
        }
        _ => "other".to_owned(),
    };
    let start = Instant::now();
    let span = tracing::info_span!("request", method, route);
    let response = next.run(request).instrument(span).await;
    let (status, seconds) = (response.status().as_u16(), start.elapsed().as_secs_f64());
    // A flood of refused requests must not become a flood of lines.
    if status != 429 {
        tracing::info!(method, route, status, seconds, "Answered");
    }
    let by_route = [("route", route)];
    traffic.durations.get_or_create(&by_route).observe(seconds);
    let [route] = by_route;
    let labels = [("method", method), route, ("status", status.to_string())];
    traffic.requests.get_or_create(&labels).inc();
    response
}

pub async fn alive() -> &'static str {
    "alive\n"
}

pub async fn ready(State(app): State<App>) -> Result<&'static str> {
    let cause = match timeout(DATABASE_TIMEOUT, app.rumble.store.revision()).await {
        Ok(Ok(_)) => return Ok("ready\n"),
        Ok(Err(fault)) => fault.to_string(),
        Err(late) => late.to_string(),
    };
    tracing::error!(cause, "The database does not answer");
    Err(Refusal::Unavailable.because("the server's database does not answer"))
}
