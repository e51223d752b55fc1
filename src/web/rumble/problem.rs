//! Errors as replies.

use axum::response::{IntoResponse, Response};

use crate::rumble::RumbleError;

impl IntoResponse for RumbleError {
    fn into_response(self) -> Response {
        todo!()
    }
}
