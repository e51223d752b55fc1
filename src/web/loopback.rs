//! Keeps other sites away from a server that is meant for this machine alone.

use std::net::IpAddr;

use axum::http::HeaderMap;
use axum::http::header::HOST;
use axum::http::uri::Authority;

/// 127.0.0.0/8, also when written as IPv6, and ::1.
pub fn is_loopback(address: IpAddr) -> bool {
    address.to_canonical().is_loopback()
}

/// Another site could otherwise read the pages, by pointing a name of its own at loopback.
pub fn is_addressed_locally(headers: &HeaderMap) -> bool {
    let host = headers.get(HOST);
    let host = host.and_then(|host| Authority::try_from(host.as_bytes()).ok());
    host.is_some_and(|host| {
        let address = host.host().trim_matches(['[', ']']).parse();
        host.host().eq_ignore_ascii_case("localhost") || address.is_ok_and(is_loopback)
    })
}
