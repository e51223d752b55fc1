//! The middleware that shows an error to a browser as a page instead of JSON.

use axum::extract::Request;
use axum::http::header::{ACCEPT, CONTENT_LENGTH, CONTENT_TYPE};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use maud::html;

use super::layout;
use crate::rumble::Refusal;
use crate::rumble::protocol::Problem;

pub async fn show_errors_as_pages(request: Request, next: Next) -> Response {
    let wants_page = wants_page(&request);
    let mut response = next.run(request).await;
    match response.extensions_mut().remove::<Problem>() {
        Some(problem) if wants_page => as_page(response, &problem),
        _ => response,
    }
}

fn wants_page(request: &Request) -> bool {
    let accepted = request.headers().get(ACCEPT);
    let accepted = accepted.and_then(|types| types.to_str().ok());
    !request.uri().path().starts_with("/api/")
        && accepted.is_some_and(|types| types.contains("text/html"))
}

fn as_page(response: Response, problem: &Problem) -> Response {
    if problem.code == Refusal::NotSignedIn {
        return Redirect::to("/sign-in").into_response();
    }
    let (mut head, _) = response.into_parts();
    head.headers.remove(CONTENT_TYPE);
    head.headers.remove(CONTENT_LENGTH);
    let title = head.status.canonical_reason().unwrap_or("Refused");
    let content = html! {
        h1 { (title) }
        section { p.sentence { (problem.message) } }
    };
    let page = layout::page(title, head.extensions.get(), content);
    (head, page).into_response()
}
