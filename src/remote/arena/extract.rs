//! The parts of a request that routes share.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::IntoParams;

use super::bout::Bout;
use super::limits;
use super::lobby::Lobby;
use super::problem::{Code, Problem, Result};

/// The battle that the path names.
pub struct Named(pub Arc<Bout>);

/// A robot's token or a battle's secret. Empty if there is none.
pub struct Bearer(pub String);

/// A body in JSON, whatever its stated type. An empty one stands for `{}`.
pub struct Sent<T>(pub T);

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Patience {
    /// The seconds for which the request may be held, from 0 to 25.
    wait: Option<f64>,
}

impl FromRequestParts<Arc<Lobby>> for Named {
    type Rejection = Problem;

    async fn from_request_parts(head: &mut Parts, lobby: &Arc<Lobby>) -> Result<Self> {
        let id = Path::<String>::from_request_parts(head, lobby).await;
        let Path(id) = id.map_err(|error| Code::BadValue.because(error.body_text()))?;
        lobby.find(&id).map(Named)
    }
}

impl<S: Sync> FromRequestParts<S> for Bearer {
    type Rejection = Infallible;

    async fn from_request_parts(head: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let words = (head.headers.get(AUTHORIZATION))
            .and_then(|value| value.to_str().ok()?.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        Ok(Bearer(words.unwrap_or_default().1.trim().to_owned()))
    }
}

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Sent<T> {
    type Rejection = Response;

    async fn from_request(request: Request, state: &S) -> Result<Self, Response> {
        let body = Bytes::from_request(request, state).await;
        let body = body.map_err(IntoResponse::into_response)?;
        let refuse = |why: &str| Err(Code::BadValue.because(why).into_response());
        // Serde would also take an array, as the fields in their order.
        let json = match body.trim_ascii_start() {
            [] => b"{}",
            json @ [b'{', ..] => json,
            _ => return refuse("the body must be a JSON object"),
        };
        match Json::from_bytes(json) {
            Ok(Json(value)) => Ok(Sent(value)),
            Err(error) => {
                let text = error.body_text();
                refuse(text.split_once(": ").map_or(&text, |(_, cause)| cause))
            }
        }
    }
}

impl<S: Sync> FromRequestParts<S> for Patience {
    type Rejection = Problem;

    async fn from_request_parts(head: &mut Parts, _: &S) -> Result<Self> {
        let Query(Patience { wait }) = Query::try_from_uri(&head.uri)
            .map_err(|error| Code::BadValue.because(error.body_text()))?;
        let longest = limits::HOLD.as_secs_f64();
        match wait {
            Some(wait) if !(0.0..=longest).contains(&wait) => Err(Code::BadValue.because(format!(
                "`wait` is {wait}, but must be from 0 to {longest} seconds"
            ))),
            _ => Ok(Patience { wait }),
        }
    }
}

impl Patience {
    pub fn or(&self, usual: Duration) -> Duration {
        self.wait.map_or(usual, Duration::from_secs_f64)
    }
}
