//! The error that a request is answered with, on every server.

use std::fmt::Display;

use axum::http::header::{RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

// Each API has its own documented codes. Where there are none, the code is the HTTP status.
/// The body of every reply that is an error.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Problem<C> {
    pub code: C,
    pub message: String,
}

/// The codes of one API's errors.
pub trait ErrorCode: Copy + Serialize + Send + Sync + 'static {
    fn status(self) -> StatusCode;
}

impl<C> Problem<C> {
    pub fn new(code: C, message: impl Display) -> Self {
        let message = message.to_string();
        Problem { code, message }
    }

    /// A failure of the server itself. The cause goes only to the log, because it may name files
    /// and databases.
    pub fn logged(code: C, what: &str, cause: impl Display) -> Self {
        tracing::error!(%cause, "{what}");
        Problem::new(code, format_args!("{what}; the server's log says why"))
    }
}

/// The reply also has the problem as an extension, from which a middleware can make a page.
impl<C: ErrorCode> IntoResponse for Problem<C> {
    fn into_response(self) -> Response {
        let status = self.code.status();
        let header = match status {
            StatusCode::UNAUTHORIZED => Some((WWW_AUTHENTICATE, "Bearer")),
            StatusCode::TOO_MANY_REQUESTS => Some((RETRY_AFTER, "60")),
            _ => None,
        };
        let header = header.map(|(name, value)| [(name, HeaderValue::from_static(value))]);
        (status, header, Extension(self.clone()), Json(self)).into_response()
    }
}
