//! Who makes a request.

use std::net::IpAddr;

use axum::extract::{FromRequestParts, OptionalFromRequestParts};
use axum::http::header::{AUTHORIZATION, ORIGIN};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method};

use super::cookie::Cookie;
use crate::rumble::accounts::{self, Account, Bearer};
use crate::rumble::server::{App, Hosting};
use crate::rumble::{Refusal, Result, RumbleError};

/// Someone who is signed in, by a bearer token or by the site's cookie.
pub struct Caller(pub Account);

/// A [`Caller`] who is an operator.
pub struct Operator(pub Account);

/// Where a request comes from, also behind a proxy. Admission adds it as an extension.
#[derive(Clone, Copy)]
pub struct ClientAddress(pub IpAddr);

/// What a request's token proves. Admission looks it up once, and the extractors read it.
#[derive(Clone)]
pub enum Identity {
    Anonymous,
    BadToken,
    /// Another site made a signed-in browser ask for a change.
    ForeignOrigin,
    Known(Bearer),
}

impl Identity {
    pub async fn of(app: &App, method: &Method, headers: &HeaderMap) -> Result<Identity> {
        let token = if let Some(header) = headers.get(AUTHORIZATION) {
            match header.to_str().unwrap_or_default().split_once(' ') {
                Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => token.trim(),
                _ => return Ok(Identity::BadToken),
            }
        } else if let Some(token) = Cookie::Session.read(&app.hosting, headers) {
            if !method.is_safe() && !is_from_own_origin(&app.hosting, headers) {
                return Ok(Identity::ForeignOrigin);
            }
            token
        } else {
            return Ok(Identity::Anonymous);
        };
        let bearer = accounts::authenticate(&app.rumble, token).await?;
        Ok(bearer.map_or(Identity::BadToken, Identity::Known))
    }
}

/// Whether one of this site's own pages sent the request. Browsers name the page's origin in every
/// request that is not a GET.
pub fn is_from_own_origin(hosting: &Hosting, headers: &HeaderMap) -> bool {
    (headers.get(ORIGIN)).is_some_and(|origin| *origin == hosting.origin(headers))
}

pub fn foreign_origin() -> RumbleError {
    Refusal::Forbidden.because(
        "this request does not come from the rumble's own pages; if it does, the server's \
         --public-url is not the address in your browser",
    )
}

impl FromRequestParts<App> for Bearer {
    type Rejection = RumbleError;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        match parts.extensions.get() {
            Some(Identity::Known(bearer)) => Ok(bearer.clone()),
            Some(Identity::ForeignOrigin) => Err(foreign_origin()),
            Some(Identity::BadToken) => Err(Refusal::NotSignedIn
                .because("the token is unknown, expired or revoked; sign in again")),
            Some(Identity::Anonymous) | None => Err(Refusal::NotSignedIn.because(
                "sign in first: run `jarena login`, or send `Authorization: Bearer TOKEN`",
            )),
        }
    }
}

impl FromRequestParts<App> for Caller {
    type Rejection = RumbleError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let bearer = Bearer::from_request_parts(parts, app).await?;
        Ok(Caller(bearer.account))
    }
}

impl OptionalFromRequestParts<App> for Caller {
    type Rejection = RumbleError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Option<Self>> {
        let bearer = Bearer::from_request_parts(parts, app).await;
        Ok(bearer.ok().map(|bearer| Caller(bearer.account)))
    }
}

impl FromRequestParts<App> for Operator {
    type Rejection = RumbleError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let account = Bearer::from_request_parts(parts, app).await?.account;
        match account.operator {
            true => Ok(Operator(account)),
            false => Err(Refusal::Forbidden.because("only an operator can do this")),
        }
    }
}
