//! Who makes a request.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use super::App;
use crate::rumble::RumbleError;
use crate::rumble::accounts::Account;

/// Someone who is signed in, by a bearer token or by the site's cookie.
pub struct Caller(pub Account);

/// A [`Caller`] who is an operator.
pub struct Operator(pub Account);

impl FromRequestParts<App> for Caller {
    type Rejection = RumbleError;

    async fn from_request_parts(_parts: &mut Parts, _app: &App) -> Result<Self, RumbleError> {
        todo!()
    }
}

impl FromRequestParts<App> for Operator {
    type Rejection = RumbleError;

    async fn from_request_parts(_parts: &mut Parts, _app: &App) -> Result<Self, RumbleError> {
        todo!()
    }
}
