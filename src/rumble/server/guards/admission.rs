//! The middleware that finds out who makes a request, and refuses foreign hosts and those who ask
//! too often.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::HeaderMap;
use axum::http::header::RETRY_AFTER;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use governor::Quota;

use super::caller::{ClientAddress, Identity};
use super::rate_limit::RateLimit;
use crate::rumble::accounts::Account;
use crate::rumble::server::App;
use crate::rumble::{Refusal, Result};
use crate::web::{Connection, ForeignHost};

pub struct Admission {
    app: App,
    rate: RateLimit,
}

/// Gives the request its [`Identity`] and [`ClientAddress`] as extensions. The reply gets the
/// caller's account as one, for the header of an error page.
pub async fn admit(
    State(admission): State<Arc<Admission>>,
    Extension(connection): Extension<Connection>,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    // The token comes first, so that one bad client cannot lock out others at its address.
    let identity = Identity::of(&admission.app, request.method(), request.headers()).await?;
    let account = match &identity {
        Identity::Known(bearer) => Some(bearer.account.clone()),
        _ => None,
    };
    // A page that rebinds its name to loopback has no token, and gets none of this site's cookies.
    if account.is_none() {
        admission.check_host(&request)?;
    }
    let forwarded = admission.forwarded_address(request.headers());
    let address = forwarded.unwrap_or(connection.address());
    let response = match admission.over_rate_limit(account.as_ref(), address) {
        Some(refusal) => refusal,
        None => {
            request.extensions_mut().insert(identity);
            request.extensions_mut().insert(ClientAddress(address));
            next.run(request).await
        }
    };
    Ok((account.map(Extension), response).into_response())
}

impl Admission {
    pub fn new(app: App) -> Arc<Admission> {
        let rate = RateLimit::new(Quota::per_minute(app.hosting.requests_per_minute));
        Arc::new(Admission { app, rate })
    }

    /// Refuses a foreign host, unless the server has been told of a proxy, which may use any name.
    fn check_host(&self, request: &Request) -> Result<()> {
        let hosting = &self.app.hosting;
        let has_proxy = hosting.public_url.is_some() || hosting.address_header.is_some();
        if has_proxy || request.extensions().get::<ForeignHost>().is_none() {
            return Ok(());
        }
        let why = format!("{}, or start it with --public-url", ForeignHost::ADVICE);
        Err(Refusal::Forbidden.because(why))
    }

    /// Counts a request, and returns its refusal if it is one too many.
    fn over_rate_limit(&self, account: Option<&Account>, address: IpAddr) -> Option<Response> {
        let number = account.map(|account| account.number);
        let seconds = self.rate.count(number, address).err()?;
        let who = number.map_or("an address that is not signed in", |_| "an account");
        let error = Refusal::TooManyRequests.because(format!(
            "{who} may make {} requests a minute; try again in {seconds} s",
            self.app.hosting.requests_per_minute
        ));
        Some(([(RETRY_AFTER, seconds)], error).into_response())
    }

    /// The client's address according to the proxy. That is the last in the header, since a client
    /// can make up the others.
    fn forwarded_address(&self, headers: &HeaderMap) -> Option<IpAddr> {
        let lines = headers.get_all(self.app.hosting.address_header.as_ref()?);
        let line = String::from_utf8_lossy(lines.iter().next_back()?.as_bytes());
        let last = line.rsplit(',').next()?.trim();
        let with_port = || last.parse().ok().map(|address: SocketAddr| address.ip());
        last.parse().ok().or_else(with_port)
    }
}
