//! The server of a public rumble.

mod caller;
mod connection;
mod cookie;
mod entering;
mod gate;
mod page;
mod problem;
mod rate;
mod sending;
mod server;
mod work;

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::HeaderName;
use url::Url;
use utoipa_axum::router::OpenApiRouter;

pub use server::serve;

use crate::rumble::Rumble;

/// What every handler can reach.
#[derive(Clone)]
pub struct App {
    pub rumble: Rumble,
    pub hosting: Arc<Hosting>,
}

/// How a server meets the network.
pub struct Hosting {
    /// Where visitors find the site, if that is not what their requests say.
    pub public_url: Option<Url>,
    pub requests_per_minute: NonZeroU32,
    /// How long a request's head may take to arrive, and then its body.
    pub send_time: Duration,
    /// The header in which a reverse proxy gives the client's address.
    pub address_header: Option<HeaderName>,
}

/// Everything under `/api/v1`.
fn api() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .merge(entering::routes())
        .merge(work::routes())
}

/// The pages of those who sign in, and their forms.
fn pages() -> Router<App> {
    Router::new().merge(page::routes())
}
