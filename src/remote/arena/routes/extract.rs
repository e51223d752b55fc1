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

use crate::remote::arena::hosted_battle::HostedBattle;
use crate::remote::arena::limits;
use crate::remote::arena::problem::{Code, Problem, Result};
use crate::remote::arena::state::ArenaState;

/// The battle that the path names.
pub struct BattleInPath(pub Arc<HostedBattle>);

/// A robot's token or a battle's secret. Empty if there is none.
pub struct Bearer(pub String);

/// A body in JSON, whatever its stated type. An empty one stands for `{}`.
pub struct JsonBody<T>(pub T);

/// The query parameter that says how long a request may be held.
#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct WaitQuery {
    /// The seconds for which the request may be held, from 0 to 25.
    wait: Option<f64>,
}

impl FromRequestParts<Arc<ArenaState>> for BattleInPath {
    type Rejection = Problem;

    async fn from_request_parts(head: &mut Parts, arena: &Arc<ArenaState>) -> Result<Self> {
        let id = Path::<String>::from_request_parts(head, arena).await;
        let Path(id) = id.map_err(|error| Code::BadValue.because(error.body_text()))?;
        arena.find(&id).map(BattleInPath)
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

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for JsonBody<T> {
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
            Ok(Json(value)) => Ok(JsonBody(value)),
            Err(error) => {
                let text = error.body_text();
                refuse(text.split_once(": ").map_or(&text, |(_, cause)| cause))
            }
        }
    }
}

impl<S: Sync> FromRequestParts<S> for WaitQuery {
    type Rejection = Problem;

    async fn from_request_parts(head: &mut Parts, _: &S) -> Result<Self> {
        let Query(WaitQuery { wait }) = Query::try_from_uri(&head.uri)
            .map_err(|error| Code::BadValue.because(error.body_text()))?;
        let longest = limits::HOLD_TIMEOUT.as_secs_f64();
        match wait {
            Some(wait) if !(0.0..=longest).contains(&wait) => Err(Code::BadValue.because(format!(
                "`wait` is {wait}, but must be from 0 to {longest} seconds"
            ))),
            _ => Ok(WaitQuery { wait }),
        }
    }
}

impl WaitQuery {
    pub fn or(&self, default: Duration) -> Duration {
        self.wait.map_or(default, Duration::from_secs_f64)
    }
}
