//! The server of a public rumble.

mod account_page;
mod accounts;
mod background;
mod caller;
mod cookie;
mod download;
mod entering;
mod entering_page;
mod entering_rights;
mod entrant;
mod error_page;
mod gate;
mod github_quota;
mod monitoring;
mod operator_page;
mod page;
mod problem;
mod rate;
mod server;
mod sign_in;
mod site;
mod site_api;
#[cfg(test)]
mod site_tests;
mod work;

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::header::HOST;
use axum::http::{HeaderMap, HeaderName};
use github_quota::GitHubQuota;
pub use server::serve;
use url::Url;
use utoipa_axum::router::OpenApiRouter;

use crate::rumble::accounts::github::GitHub;
use crate::rumble::{Refusal, Result, Rumble};

/// What every handler can reach.
#[derive(Clone)]
pub struct App {
    pub rumble: Rumble,
    pub hosting: Arc<Hosting>,
    github_quota: Arc<GitHubQuota>,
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
    pub github: Option<GitHub>,
}

impl App {
    fn new(rumble: Rumble, hosting: Hosting) -> App {
        App {
            github_quota: Arc::new(GitHubQuota::new(rumble.store.is_postgres())),
            rumble,
            hosting: Arc::new(hosting),
        }
    }
}

impl Hosting {
    /// The site's address as a browser spells it, without a slash at the end.
    fn origin(&self, headers: &HeaderMap) -> String {
        let host = headers.get(HOST).and_then(|host| host.to_str().ok());
        match &self.public_url {
            Some(url) => url.origin().ascii_serialization(),
            None => format!("http://{}", host.unwrap_or_default()),
        }
    }

    fn github(&self) -> Result<&GitHub> {
        let why = "this rumble has no sign-in with GitHub; ask its operator for a token";
        (self.github.as_ref()).ok_or_else(|| Refusal::NotFound.because(why))
    }
}

/// Everything under `/api/v1`.
fn api() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .merge(accounts::routes())
        .merge(entering::routes())
        .merge(site_api::routes())
        .merge(work::routes())
}

/// The pages of those who sign in, and their forms.
fn pages() -> Router<App> {
    Router::new()
        .merge(page::routes())
        .merge(sign_in::routes())
        .merge(site_api::forms())
        .merge(account_page::routes())
        .merge(operator_page::routes())
        .merge(entering_page::routes())
}
