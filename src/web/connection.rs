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

use super::peer::{Peer, Stage};

/// For each direction. A request's head must fit.
const BUFFER_BYTES: usize = 64 << 10;

/// Once the sender of `serving` is dropped, the request in hand is the last.
pub async fn serve(
    stream: TcpStream,
    peer: Peer,
    router: Router,
    idle_timeout: Duration,
    mut serving: watch::Receiver<()>,
) {
    // Replies are only slower without it.
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let answer = |mut request: Request<Incoming>| {
        peer.enter(Stage::Working);
        request.extensions_mut().insert(peer.clone());
        let (handler, peer) = (router.call(request), peer.clone());
        // hyper drops this future when the client hangs up. In a task of its own, the handler
        // is never stopped between two steps that belong together.
        tokio::spawn(async move {
            let Ok(response) = handler.await;
            peer.enter(Stage::Answered);
            response
        })
    };
    let socket = TokioIo::new(Socket {
        stream,
        peer: peer.clone(),
    });
    let connection = http1::Builder::new()
        .max_buf_size(BUFFER_BYTES)
        .serve_connection(socket, service_fn(answer));
    let mut connection = pin!(connection.with_upgrades());
    let until_done = async {
        tokio::select! {
            outcome = connection.as_mut() => return outcome,
            _ = serving.changed() => connection.as_mut().graceful_shutdown(),
        }
        connection.await
    };
    tokio::select! {
        // A connection that fails is its client's concern.
        _ = until_done => {}
        () = peer.idle_for(idle_timeout) => {}
        () = peer.closed() => {}
    }
    peer.close();
}

/// Tells the peer whenever the client takes some of a reply.
struct Socket {
    stream: TcpStream,
    peer: Peer,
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
        self.peer.note_progress();
        Poll::Ready(written)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
