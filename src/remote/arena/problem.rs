//! Errors as replies.

use std::fmt::Display;

use axum::Json;
use axum::http::header::WWW_AUTHENTICATE;
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

pub type Result<T, E = Problem> = std::result::Result<T, E>;

/// The body of every reply that is an error, or that has no answer yet.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Problem {
    pub code: Code,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    Pending,
    BadValue,
    UnknownRobot,
    WrongSecret,
    Forbidden,
    NotFound,
    UnknownBattle,
    TooSlow,
    NameTaken,
    BattleFull,
    NoRobots,
    AlreadyStarted,
    NotStarted,
    NotFinished,
    StaleTurn,
    FutureTurn,
    Dropped,
    Cancelled,
    TooLarge,
    Fault,
    Busy,
}

impl Code {
    pub fn because(self, message: impl Display) -> Problem {
        Problem {
            code: self,
            message: message.to_string(),
        }
    }

    fn status(self) -> StatusCode {
        use Code::*;
        match self {
            Pending => StatusCode::ACCEPTED,
            BadValue => StatusCode::BAD_REQUEST,
            UnknownRobot | WrongSecret => StatusCode::UNAUTHORIZED,
            Forbidden => StatusCode::FORBIDDEN,
            NotFound | UnknownBattle => StatusCode::NOT_FOUND,
            TooSlow => StatusCode::REQUEST_TIMEOUT,
            NameTaken | BattleFull | NoRobots | AlreadyStarted | NotStarted | NotFinished
            | StaleTurn | FutureTurn => StatusCode::CONFLICT,
            Dropped | Cancelled => StatusCode::GONE,
            TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Fault => StatusCode::INTERNAL_SERVER_ERROR,
            Busy => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

/// Logs the cause, which may name the server's files and so is not for clients.
pub fn fault(what: &str, cause: impl Display) -> Problem {
    tracing::error!("{what}: {cause}");
    Code::Fault.because(format!("{what}; the server's log says why"))
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response = (self.code.status(), Json(self)).into_response();
        if response.status() == StatusCode::UNAUTHORIZED {
            (response.headers_mut()).insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
