//! Hands one page to the browsers of this machine.

use std::io;
use std::net::{Ipv4Addr, TcpListener};

use axum::Router;
use axum::body::Bytes;
use axum::http::header::CACHE_CONTROL;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse};
use axum::routing::get;

use super::loopback::is_addressed_locally;
use super::port::{IDLE_TIMEOUT, Port};

pub struct ReplayServer(TcpListener);

impl ReplayServer {
    /// Listens on loopback. Port 0 stands for any free one.
    pub fn bind(port: u16) -> io::Result<Self> {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map(ReplayServer)
    }

    pub fn address(&self) -> io::Result<String> {
        Ok(format!("http://{}/", self.0.local_addr()?))
    }

    /// Serves until the process ends.
    pub fn serve(self, page: String) -> io::Result<()> {
        let page = Bytes::from(page);
        let answer = move |headers: HeaderMap| async move {
            match is_addressed_locally(&headers) {
                true => ([(CACHE_CONTROL, "no-store")], Html(page)).into_response(),
                false => (StatusCode::FORBIDDEN, "Open this page at 127.0.0.1.").into_response(),
            }
        };
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().build()?.block_on(async {
            let mut port = Port::new(self.0, IDLE_TIMEOUT)?;
            port.serve(Router::new().route("/", get(answer))).await
        })
    }
}
