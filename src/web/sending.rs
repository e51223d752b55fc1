//! A request's body, which must arrive in time.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, BodyDataStream, Bytes};
use futures_util::{StreamExt, stream};
use tokio::sync::Mutex;
use tokio::time::{Instant, timeout_at};

use super::peer::{Peer, Stage};

/// The limit of every route that sets no other.
pub const SMALL_BODY: usize = 64 << 10;
/// Beyond this, a refused body is cut off instead of being read to its end.
const MOST_DISCARDED: usize = 64 << 20;

#[derive(Clone)]
pub struct Sending(Arc<Mutex<Progress>>);

struct Progress {
    /// None once it has ended, well or not.
    rest: Option<BodyDataStream>,
    peer: Peer,
    deadline: Instant,
    has_begun: bool,
    is_late: bool,
}

impl Sending {
    pub fn new(body: Body, peer: Peer, time: Duration) -> Sending {
        Sending(Arc::new(Mutex::new(Progress {
            rest: Some(body.into_data_stream()),
            peer,
            deadline: Instant::now() + time,
            has_begun: false,
            is_late: false,
        })))
    }

    /// What the handler reads.
    pub fn body(&self) -> Body {
        let next = async |sending: Sending| Some((sending.next().await?, sending));
        Body::from_stream(stream::unfold(self.clone(), next).fuse())
    }

    async fn next(&self) -> Option<Result<Bytes, axum::Error>> {
        let mut progress = self.0.lock().await;
        progress.has_begun = true;
        let progress = &mut *progress;
        let rest = progress.rest.as_mut()?;
        progress.peer.enter(Stage::Receiving);
        let piece = timeout_at(progress.deadline, rest.next()).await;
        progress.peer.enter(Stage::Working);
        progress.is_late = piece.is_err();
        let piece = piece.unwrap_or_else(|late| Some(Err(axum::Error::new(late))));
        if !matches!(piece, Some(Ok(_))) {
            progress.rest = None;
        }
        piece
    }

    pub async fn was_late(&self) -> bool {
        self.0.lock().await.is_late
    }

    /// Most clients send everything before they read, and would see a broken connection instead of
    /// an early refusal. One that `awaits_leave` sends nothing until the body is first read.
    pub async fn discard_rest(&self, awaits_leave: bool) {
        if awaits_leave && !self.0.lock().await.has_begun {
            return;
        }
        let mut discarded = 0;
        while discarded < MOST_DISCARDED
            && let Some(Ok(piece)) = self.next().await
        {
            discarded += piece.len();
        }
    }
}
