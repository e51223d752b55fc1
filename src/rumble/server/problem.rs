//! The rumble's errors as HTTP replies.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use crate::jar::MAX_JAR_BYTES;
use crate::league::store::StoreError;
use crate::rumble::protocol::{MAX_UPLOAD_BYTES, Problem};
use crate::rumble::{Refusal, RumbleError};
use crate::web::{self, DEFAULT_BODY_LIMIT, ErrorCode};

impl ErrorCode for Refusal {
    fn status(self) -> StatusCode {
        match self {
            Refusal::BadValue => StatusCode::BAD_REQUEST,
            Refusal::NotSignedIn => StatusCode::UNAUTHORIZED,
            Refusal::Forbidden | Refusal::Banned => StatusCode::FORBIDDEN,
            Refusal::NotFound => StatusCode::NOT_FOUND,
            Refusal::Conflict | Refusal::UpdateNeeded | Refusal::WrongProof => StatusCode::CONFLICT,
            Refusal::TakenDown => StatusCode::GONE,
            Refusal::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Refusal::TooManyRequests => StatusCode::TOO_MANY_REQUESTS,
            Refusal::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            Refusal::Fault => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

impl From<RumbleError> for Problem {
    /// Logs a fault, whose cause may name files and databases and so is not for visitors.
    fn from(error: RumbleError) -> Problem {
        use StoreError::{NoDivision, NoEntry, NoJar, OtherJar};
        let code = match &error {
            RumbleError::Refused(code, _) => *code,
            RumbleError::Store(NoDivision(_)) => Refusal::BadValue,
            RumbleError::Store(NoEntry(_) | NoJar(_)) => Refusal::NotFound,
            RumbleError::Store(OtherJar { .. }) => Refusal::Conflict,
            fault => {
                tracing::error!(cause = %fault, "A request failed");
                let (code, message) = match fault {
                    RumbleError::Store(cause) if cause.is_unreachable() => {
                        let message = "the server's database does not answer; try again later";
                        (Refusal::Unavailable, message)
                    }
                    _ => (Refusal::Fault, "the server failed; its log says why"),
                };
                return Problem::new(code, message);
            }
        };
        Problem::new(code, error)
    }
}

impl IntoResponse for RumbleError {
    fn into_response(self) -> Response {
        Problem::from(self).into_response()
    }
}

/// Gives a code to an error that no handler has worded.
pub fn error_reply(problem: web::Problem<StatusCode>, _path: &str) -> Response {
    let web::Problem { code, message } = problem;
    match code {
        StatusCode::PAYLOAD_TOO_LARGE => Refusal::TooLarge.because(format!(
            "the request is too large: a jar may have {} MiB, answers {} MiB, and others {} KiB",
            MAX_JAR_BYTES >> 20,
            MAX_UPLOAD_BYTES >> 20,
            DEFAULT_BODY_LIMIT >> 10
        )),
        StatusCode::NOT_FOUND => Refusal::NotFound.because(message),
        StatusCode::REQUEST_TIMEOUT => Refusal::Unavailable.because(message),
        _ if code.is_server_error() => Refusal::Fault.because(message),
        _ => Refusal::BadValue.because(message),
    }
    .into_response()
}
