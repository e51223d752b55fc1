//! What every request passes: who asks, the limits, and the form of a refusal.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::header::{ACCEPT, CONTENT_TYPE, EXPECT, RETRY_AFTER, X_CONTENT_TYPE_OPTIONS};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use governor::Quota;

use super::caller::{ClientAddress, Identity};
use super::rate::Rate;
use super::{App, page, problem};
use crate::rumble::Refusal;
use crate::rumble::accounts::Account;
use crate::rumble::protocol::Problem;
use crate::web::loopback::is_addressed_locally;
use crate::web::peer::Peer;
use crate::web::sending::Sending;

pub struct Gate {
    app: App,
    rate: Rate,
    /// Whether the server listens on loopback, and has been told of no proxy.
    is_private: bool,
}

pub async fn pass(
    State(gate): State<Arc<Gate>>,
    Extension(peer): Extension<Peer>,
    request: Request,
    next: Next,
) -> Response {
    let (head, body) = request.into_parts();
    let wants_page = wants_page(&head);
    let awaits_leave = head.headers.contains_key(EXPECT);
    let address = peer.address();
    let sending = Sending::new(body, peer, gate.app.hosting.send_time);
    let (account, response) = gate.admit(head, &sending, address, next).await;
    sending.discard_rest(awaits_leave).await;
    let mut response = problem::from_rejection(response).await;
    if wants_page {
        response = as_page(response, account.as_ref());
    }
    (response.headers_mut()).insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

impl Gate {
    pub fn new(app: App, is_on_loopback: bool) -> Arc<Gate> {
        let rate = Rate::new(Quota::per_minute(app.hosting.requests_per_minute));
        let has_proxy = app.hosting.public_url.is_some() || app.hosting.address_header.is_some();
        let is_private = is_on_loopback && !has_proxy;
        Arc::new(Gate {
            app,
            rate,
            is_private,
        })
    }

    async fn admit(
        &self,
        mut head: Parts,
        sending: &Sending,
        peer: IpAddr,
        next: Next,
    ) -> (Option<Account>, Response) {
        // The token comes first, so that one bad client cannot lock out others at its address.
        let identity = match Identity::of(&self.app, &head.method, &head.headers).await {
            Ok(identity) => identity,
            Err(fault) => return (None, fault.into_response()),
        };
        let account = match &identity {
            Identity::Known(bearer) => Some(bearer.account.clone()),
            _ => None,
        };
        // Another site's page has no token, and its name gets none of this one's cookies.
        if self.is_private && account.is_none() && !is_addressed_locally(&head.headers) {
            let why = "address this server as localhost or by a loopback address, or start it \
                       with --public-url";
            return (None, Refusal::Forbidden.because(why).into_response());
        }
        let address = self.forwarded_address(&head.headers).unwrap_or(peer);
        let number = account.as_ref().map(|account| account.number);
        if let Err(seconds) = self.rate.count(number, address) {
            let who = number.map_or("an address that is not signed in", |_| "an account");
            let error = Refusal::TooManyRequests.because(format!(
                "{who} may make {} requests a minute; try again in {seconds} s",
                self.app.hosting.requests_per_minute
            ));
            return (account, ([(RETRY_AFTER, seconds)], error).into_response());
        }
        head.extensions.insert(identity);
        head.extensions.insert(ClientAddress(address));
        let response = next.run(Request::from_parts(head, sending.body())).await;
        if sending.was_late().await {
            let time = humantime::format_duration(self.app.hosting.send_time);
            let error =
                Refusal::Unavailable.because(format!("a request must arrive within {time}"));
            return (
                account,
                (StatusCode::REQUEST_TIMEOUT, error).into_response(),
            );
        }
        (account, response)
    }

    /// The last address is the one that the proxy added. A client can make up the others.
    fn forwarded_address(&self, headers: &HeaderMap) -> Option<IpAddr> {
        let lines = headers.get_all(self.app.hosting.address_header.as_ref()?);
        let line = String::from_utf8_lossy(lines.iter().next_back()?.as_bytes());
        let last = line.rsplit(',').next()?.trim();
        let with_port = || last.parse().ok().map(|address: SocketAddr| address.ip());
        last.parse().ok().or_else(with_port)
    }
}

fn wants_page(head: &Parts) -> bool {
    let accepted = head
        .headers
        .get(ACCEPT)
        .and_then(|kinds| kinds.to_str().ok());
    !head.uri.path().starts_with("/api/") && accepted.is_some_and(|k| k.contains("text/html"))
}

fn as_page(mut response: Response, account: Option<&Account>) -> Response {
    let Some(problem) = response.extensions_mut().remove::<Problem>() else {
        return response;
    };
    if problem.code == Refusal::NotSignedIn {
        return Redirect::to("/sign-in").into_response();
    }
    let (mut head, _) = response.into_parts();
    head.headers.remove(CONTENT_TYPE);
    head.headers.remove("content-length");
    let page = page::refusal(head.status, account, &problem.message);
    (head, page).into_response()
}
