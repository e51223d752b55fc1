//! Serves one replay page.

use std::io;
use std::net::TcpListener;

use axum::Router;
use axum::body::Bytes;
use axum::http::header::CACHE_CONTROL;
use axum::response::Html;
use axum::routing::get;

use crate::web::{ServerOptions, serve};

/// Serves the page at `/` until the process ends.
pub fn serve_replay(listener: TcpListener, page: String) -> io::Result<()> {
    let reply = ([(CACHE_CONTROL, "no-store")], Html(Bytes::from(page)));
    let options = ServerOptions {
        single_thread: true,
        ..ServerOptions::default()
    };
    serve(listener, Router::new().route("/", get(reply)), options)
}
