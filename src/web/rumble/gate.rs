//! What every request passes: who asks, the limits, and the form of a refusal.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::header::{ACCEPT, CONTENT_TYPE, EXPECT, X_CONTENT_TYPE_OPTIONS};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use super::caller::Identity;
use super::rate::Rate;
use super::{App, page, problem};
use crate::rumble::Refusal;
use crate::rumble::accounts::Account;
use crate::rumble::protocol::Problem;
use crate::web::connection::Peer;
use crate::web::sending::Sending;

pub struct Gate {
    app: App,
    rate: Rate,
}

pub async fn pass(
    State(gate): State<Arc<Gate>>,
    ConnectInfo(peer): ConnectInfo<Peer>,
    request: Request,
    next: Next,
) -> Response {
    let (head, body) = request.into_parts();
    let wants_page = wants_page(&head);
    let awaits_leave = head.headers.contains_key(EXPECT);
    let sending = Sending::new(body, gate.app.hosting.send_time);
    let answer = async {
        let (account, response) = gate.admit(head, &sending, peer.address, next).await;
        sending.discard_rest(awaits_leave).await;
        let response = problem::from_rejection(response).await;
        match wants_page {
            true => as_page(response, account.as_ref()),
            false => response,
        }
    };
    let mut response = peer.while_answering(answer).await;
    (response.headers_mut()).insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

impl Gate {
    pub fn new(app: App) -> Arc<Gate> {
        let rate = Rate::new(app.hosting.requests_per_minute);
        Arc::new(Gate { app, rate })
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
        let address = self.forwarded_address(&head.headers).unwrap_or(peer);
        let number = account.as_ref().map(|account| account.number);
        if let Some(refusal) = self.rate.refusal(number, address) {
            return (account, refusal);
        }
        head.extensions.insert(identity);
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
