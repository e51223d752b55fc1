//! Errors as replies.

use axum::http::header::{ALLOW, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};

use crate::jar::MAX_JAR_BYTES;
use crate::league::store::StoreError;
use crate::rumble::protocol::{MAX_UPLOAD_BYTES, Problem};
use crate::rumble::{Refusal, RumbleError};
use crate::web::rejection;
use crate::web::sending::SMALL_BODY;

fn status_of(code: Refusal) -> StatusCode {
    match code {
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
                let message = message.to_owned();
                return Problem { code, message };
            }
        };
        let message = error.to_string();
        Problem { code, message }
    }
}

impl IntoResponse for RumbleError {
    fn into_response(self) -> Response {
        let problem = Problem::from(self);
        // From the extension, the gate makes a page if a browser asked.
        let extension = Extension(problem.clone());
        let mut response = (status_of(problem.code), extension, Json(&problem)).into_response();
        let (name, value) = match problem.code {
            Refusal::NotSignedIn => (WWW_AUTHENTICATE, "Bearer"),
            Refusal::TooManyRequests => (RETRY_AFTER, "60"),
            _ => return response,
        };
        (response.headers_mut()).insert(name, HeaderValue::from_static(value));
        response
    }
}

/// Makes a [`Problem`] of one of axum's own refusals, which are plain text or empty.
pub async fn from_rejection(response: Response) -> Response {
    rejection::reword(response, |status, text| match status {
        StatusCode::PAYLOAD_TOO_LARGE => Refusal::TooLarge.because(format!(
            "the request is too large: a jar may have {} MiB, answers {} MiB, and others {} KiB",
            MAX_JAR_BYTES >> 20,
            MAX_UPLOAD_BYTES >> 20,
            SMALL_BODY >> 10
        )),
        StatusCode::METHOD_NOT_ALLOWED => Refusal::BadValue.because(format!(
            "this address does not take that method; the `{ALLOW}` header lists those it does"
        )),
        StatusCode::NOT_FOUND => Refusal::NotFound.because("there is nothing at this address"),
        _ if status.is_server_error() => {
            tracing::error!(cause = %text, "A request failed");
            Refusal::Fault.because("the server failed; its log says why")
        }
        _ => Refusal::BadValue.because(format!("the request cannot be read: {text}")),
    })
    .await
}
