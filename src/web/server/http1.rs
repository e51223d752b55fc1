//! Answers the requests of one connection.

use std::io;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::Router;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::watch;

use super::connection::{Connection, Stage};

/// The size of the read buffer, and of the write buffer. A request's head must fit.
const BUFFER_BYTES: usize = 64 << 10;

/// Serves until the connection ends. Once the sender of `serving` is dropped, the request in hand
/// is the last.
pub async fn serve(
    stream: TcpStream,
    connection: Connection,
    router: Router,
    idle_timeout: Duration,
    mut serving: watch::Receiver<()>,
) {
    // Replies are only slower without it.
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let answer = |mut request: Request<Incoming>| {
        connection.enter(Stage::Handling);
        request.extensions_mut().insert(connection.clone());
        let (handler, connection) = (router.call(request), connection.clone());
        // hyper drops this future when the client hangs up. In a task of its own, the handler
        // is never stopped between two steps that belong together.
        tokio::spawn(async move {
            let Ok(response) = handler.await;
            connection.enter(Stage::Answered);
            response
        })
    };
    let socket = TokioIo::new(Socket {
        stream,
        connection: connection.clone(),
    });
    let protocol = http1::Builder::new()
        .max_buf_size(BUFFER_BYTES)
        .serve_connection(socket, service_fn(answer));
    let mut protocol = pin!(protocol.with_upgrades());
    let until_done = async {
        tokio::select! {
            outcome = protocol.as_mut() => return outcome,
            _ = serving.changed() => protocol.as_mut().graceful_shutdown(),
        }
        protocol.await
    };
    tokio::select! {
        // Closing also wakes a held handler, whose reply must not be sent.
        biased;
        () = connection.closed() => {}
        // A connection that fails is its client's concern.
        _ = until_done => {}
        () = connection.idle_for(idle_timeout) => {}
    }
    connection.close();
}

/// A stream that notes each write as progress, so that a slow download does not count as idle.
struct Socket {
    stream: TcpStream,
    connection: Connection,
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let written = ready!(Pin::new(&mut self.stream).poll_write(context, bytes));
        self.connection.note_progress();
        Poll::Ready(written)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
