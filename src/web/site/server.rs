//! The site over HTTP, following the league as it plays.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use serde_json::json;
use tokio::sync::watch;

use super::address::{Address, File, Round, SCRIPT, STYLE};
use super::replays::Replays;
use super::scope::Scope;
use super::snapshot::Snapshot;
use super::views::{Site, View};
use super::{SiteError, pages};
use crate::league::repeat::Replayer;
use crate::league::store::Store;
use crate::web::replay_server::is_addressed_locally;

const HTML: &str = "text/html; charset=utf-8";
const JSON: &str = "application/json";

struct Server {
    store: Store,
    latest: watch::Receiver<Arc<Snapshot>>,
    replays: Arc<Replays>,
    is_private: bool,
    notify: fn(&str),
}

/// Why a request gets no page.
enum Refusal {
    ForeignHost,
    NotFound,
    Busy,
    Fault(SiteError),
}

impl<E: Into<SiteError>> From<E> for Refusal {
    fn from(error: E) -> Refusal {
        Refusal::Fault(error.into())
    }
}

/// Serves until the process ends. It tells `notify` when it is ready, and of faults that it survives.
pub async fn serve(
    store: Store,
    replayer: Arc<Replayer>,
    listener: TcpListener,
    notify: fn(&str),
) -> Result<(), SiteError> {
    let address = listener.local_addr().map_err(SiteError::Serve)?;
    let server = Server {
        latest: Snapshot::follow(store.clone(), notify).await?,
        store,
        replays: Replays::new(replayer),
        is_private: address.ip() == Ipv4Addr::LOCALHOST,
        notify,
    };
    notify(&format!("Serving http://{address}/ (Ctrl-C stops it)"));
    let router = Router::new().fallback(get(answer));
    let serving = async {
        listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(listener)?;
        axum::serve(listener, router.with_state(Arc::new(server))).await
    };
    serving.await.map_err(SiteError::Serve)
}

async fn answer(State(server): State<Arc<Server>>, uri: Uri, headers: HeaderMap) -> Response {
    let path = uri.path().strip_prefix('/').unwrap_or_default();
    let content = match server.is_private && !is_addressed_locally(&headers) {
        true => Err(Refusal::ForeignHost),
        false => server.content(path).await,
    };
    let (status, (kind, body)) = match content {
        Ok(content) => (StatusCode::OK, content),
        Err(refusal) => {
            let (status, reason) = server.explain(refusal);
            match path.starts_with("api/") {
                true => (status, (JSON, json!({"error": reason}).to_string().into())),
                false => (status, (HTML, pages::refusal(path, &reason).into())),
            }
        }
    };
    let headers = [
        (CONTENT_TYPE, kind),
        (CACHE_CONTROL, "no-cache"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (status, headers, body).into_response()
}

impl Server {
    async fn content(&self, path: &str) -> Result<(&'static str, Bytes), Refusal> {
        let file = match path {
            "" => File::Page(Address::Overview),
            _ => File::parse(path).ok_or(Refusal::NotFound)?,
        };
        let snapshot = self.latest.borrow().clone();
        let site = Site {
            league: &snapshot,
            scope: &Scope::Served,
        };
        Ok(match file {
            File::Style => ("text/css; charset=utf-8", STYLE.into()),
            File::Script => ("text/javascript; charset=utf-8", SCRIPT.into()),
            File::Replay(round) => (HTML, self.replay(round).await?),
            File::Page(address) | File::Json(address) => {
                let view = View::at(site, &self.store, address).await?;
                let view = view.ok_or(Refusal::NotFound)?;
                match file {
                    File::Json(_) => (JSON, view.json().into()),
                    _ => (HTML, pages::render(site, address, &view).into()),
                }
            }
        })
    }

    async fn replay(&self, round: Round) -> Result<Bytes, Refusal> {
        let stored = self.store.battle(round.battle).await?;
        if stored.is_none_or(|stored| round.round >= stored.battle.result.rounds) {
            return Err(Refusal::NotFound);
        }
        Ok(self.replays.page(round).await.ok_or(Refusal::Busy)??)
    }

    fn explain(&self, refusal: Refusal) -> (StatusCode, String) {
        let (status, reason) = match refusal {
            Refusal::ForeignHost => (StatusCode::FORBIDDEN, "Open this site at 127.0.0.1."),
            Refusal::NotFound => (StatusCode::NOT_FOUND, "The league has no such page."),
            Refusal::Busy => (
                StatusCode::SERVICE_UNAVAILABLE,
                "Too many rounds are being played again. Try once more in a moment.",
            ),
            Refusal::Fault(error) => {
                // The cause may name files and databases, which are not for visitors.
                (self.notify)(&format!("warning: {error}"));
                let reason = match error {
                    SiteError::Replay { .. } => {
                        "This battle could not be played again as it went. The server's log says why."
                    }
                    _ => "The league could not be read. The server's log says why.",
                };
                (StatusCode::INTERNAL_SERVER_ERROR, reason)
            }
        };
        (status, reason.to_owned())
    }
}
