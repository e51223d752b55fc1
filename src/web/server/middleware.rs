//! What every server does around a request: it checks the host, limits the body's size and time,
//! and gives errors the server's own form.

use std::net::IpAddr;
use std::time::Duration;

use axum::body::to_bytes;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE, EXPECT, X_CONTENT_TYPE_OPTIONS};
use axum::http::response::Parts;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Router};

use super::body::TimedBody;
use super::loopback::{ForeignHost, is_addressed_locally, is_loopback};
use super::{Connection, DEFAULT_BODY_LIMIT, ErrorReply, ServerOptions};
use crate::web::Problem;

#[derive(Clone, Copy)]
pub struct Middleware {
    listens_on_loopback: bool,
    refuses_foreign_hosts: bool,
    timeout: Duration,
    error_reply: ErrorReply,
}

impl Middleware {
    pub fn new(options: &ServerOptions, listens_on: IpAddr) -> Middleware {
        Middleware {
            listens_on_loopback: is_loopback(listens_on),
            refuses_foreign_hosts: options.refuses_foreign_hosts,
            timeout: options.timeout,
            error_reply: options.error_reply,
        }
    }

    pub fn wrap(self, router: Router) -> Router {
        router
            .layer(DefaultBodyLimit::max(DEFAULT_BODY_LIMIT))
            .layer(from_fn_with_state(self, handle))
    }

    /// Replaces a reply's status and body, and keeps its other headers, such as `Allow`.
    fn reply(&self, mut head: Parts, problem: Problem<StatusCode>, path: &str) -> Response {
        head.status = problem.code;
        head.headers.remove(CONTENT_LENGTH);
        let (own, body) = (self.error_reply)(problem, path).into_parts();
        head.headers.extend(own.headers);
        head.extensions.extend(own.extensions);
        Response::from_parts(head, body)
    }
}

async fn handle(
    State(middleware): State<Middleware>,
    Extension(connection): Extension<Connection>,
    request: Request,
    next: Next,
) -> Response {
    let (mut head, body) = request.into_parts();
    let uri = head.uri.clone();
    let expects_continue = head.headers.contains_key(EXPECT);
    let body = TimedBody::new(body, connection, middleware.timeout);
    let is_foreign = middleware.listens_on_loopback && !is_addressed_locally(&head.headers);
    if is_foreign {
        head.extensions.insert(ForeignHost);
    }
    let response = match is_foreign && middleware.refuses_foreign_hosts {
        true => (StatusCode::FORBIDDEN, ForeignHost::ADVICE).into_response(),
        false => next.run(Request::from_parts(head, body.reader())).await,
    };
    let was_late = body.was_late().await;
    body.discard_rest(expects_continue).await;

    let mut response = if was_late {
        let time = humantime::format_duration(middleware.timeout);
        let message = format!("a request must arrive within {time}");
        let problem = Problem::new(StatusCode::REQUEST_TIMEOUT, message);
        middleware.reply(response.into_parts().0, problem, uri.path())
    } else if is_bare_error(&response) {
        let (head, text) = response.into_parts();
        let text = to_bytes(text, DEFAULT_BODY_LIMIT).await.unwrap_or_default();
        let problem = explain(head.status, &String::from_utf8_lossy(&text));
        middleware.reply(head, problem, uri.path())
    } else {
        response
    };
    (response.headers_mut()).insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

/// Whether this is an error in plain text or without a body, as axum's rejections are.
fn is_bare_error(response: &Response) -> bool {
    let (status, kind) = (response.status(), response.headers().get(CONTENT_TYPE));
    (status.is_client_error() || status.is_server_error())
        && kind.is_none_or(|kind| kind.as_bytes().starts_with(b"text/plain"))
}

fn explain(status: StatusCode, text: &str) -> Problem<StatusCode> {
    let message = match status {
        StatusCode::FORBIDDEN => text,
        StatusCode::NOT_FOUND => "there is nothing at this address",
        StatusCode::METHOD_NOT_ALLOWED => {
            "this address does not take that method; the `allow` header lists those it does"
        }
        StatusCode::PAYLOAD_TOO_LARGE => {
            &format!("a request may have {} KiB", DEFAULT_BODY_LIMIT >> 10)
        }
        _ if status.is_server_error() => {
            return Problem::logged(status, "the request failed", text);
        }
        _ => &format!("the request cannot be read: {text}"),
    };
    Problem::new(status, message)
}
