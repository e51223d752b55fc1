//! axum's own refusals, which are plain text or empty.

use axum::body::to_bytes;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};

use super::sending::SMALL_BODY;

/// Gives such a refusal the body that `word` makes of its status and text. Other replies pass.
pub async fn reword<R: IntoResponse>(
    response: Response,
    word: impl FnOnce(StatusCode, &str) -> R,
) -> Response {
    let status = response.status();
    let kind = response.headers().get(CONTENT_TYPE);
    let is_plain = kind.is_none_or(|kind| kind.as_bytes().starts_with(b"text/plain"));
    if !(is_plain && (status.is_client_error() || status.is_server_error())) {
        return response;
    }
    let (mut head, body) = response.into_parts();
    let text = to_bytes(body, SMALL_BODY).await.unwrap_or_default();
    head.headers.remove(CONTENT_TYPE);
    head.headers.remove(CONTENT_LENGTH);
    (head, word(status, &String::from_utf8_lossy(&text))).into_response()
}
