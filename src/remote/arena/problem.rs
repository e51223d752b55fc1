//! The arena's error codes, and their HTTP statuses.

use std::fmt::Display;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::web::{self, ErrorCode};

/// The body of every reply that is an error, or that has no answer yet.
pub type Problem = web::Problem<Code>;
pub type Result<T, E = Problem> = std::result::Result<T, E>;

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
        Problem::new(self, message)
    }
}

impl ErrorCode for Code {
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

/// A failure of the server, whose cause goes only to the log.
pub fn fault(what: &str, cause: impl Display) -> Problem {
    Problem::logged(Code::Fault, what, cause)
}

/// Gives a code to an error that no handler has worded.
pub fn error_reply(problem: web::Problem<StatusCode>, _path: &str) -> Response {
    let web::Problem { code, message } = problem;
    match code {
        StatusCode::NOT_FOUND => {
            Code::NotFound.because("there is no such route; see /api/v1/openapi.json")
        }
        StatusCode::FORBIDDEN => Code::Forbidden.because(message),
        StatusCode::REQUEST_TIMEOUT => Code::TooSlow.because(message),
        StatusCode::PAYLOAD_TOO_LARGE => Code::TooLarge.because(message),
        _ if code.is_server_error() => Code::Fault.because(message),
        _ => Code::BadValue.because(message),
    }
    .into_response()
}
