//! A request's body, which must arrive in time.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, BodyDataStream, Bytes};
use futures_util::{StreamExt, stream};
use tokio::sync::Mutex;
use tokio::time::{Instant, timeout_at};

use super::connection::{Connection, Stage};

/// Beyond this, a refused body is cut off instead of being read to its end.
const MAX_DISCARDED_BYTES: usize = 64 << 20;

/// A body with a deadline. The middleware keeps a clone, to read what the handler left unread.
#[derive(Clone)]
pub struct TimedBody(Arc<Mutex<Progress>>);

struct Progress {
    /// What is still to come. None after the end, an error or the deadline.
    rest: Option<BodyDataStream>,
    connection: Connection,
    deadline: Instant,
    has_begun: bool,
    is_late: bool,
}

impl TimedBody {
    pub fn new(body: Body, connection: Connection, time: Duration) -> TimedBody {
        TimedBody(Arc::new(Mutex::new(Progress {
            rest: Some(body.into_data_stream()),
            connection,
            deadline: Instant::now() + time,
            has_begun: false,
            is_late: false,
        })))
    }

    /// The body as the handler reads it.
    pub fn reader(&self) -> Body {
        let next = async |body: TimedBody| Some((body.next().await?, body));
        Body::from_stream(stream::unfold(self.clone(), next).fuse())
    }

    async fn next(&self) -> Option<Result<Bytes, axum::Error>> {
        let mut progress = self.0.lock().await;
        progress.has_begun = true;
        let progress = &mut *progress;
        let rest = progress.rest.as_mut()?;
        progress.connection.enter(Stage::ReadingBody);
        let piece = timeout_at(progress.deadline, rest.next()).await;
        progress.connection.enter(Stage::Handling);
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

    /// Reads the body to its end. Most clients send everything before they read, and would see a
    /// broken connection instead of an early refusal. One that sent `Expect: 100-continue` sends
    /// nothing until the body is first read.
    pub async fn discard_rest(&self, expects_continue: bool) {
        if expects_continue && !self.0.lock().await.has_begun {
            return;
        }
        let mut discarded = 0;
        while discarded < MAX_DISCARDED_BYTES
            && let Some(Ok(piece)) = self.next().await
        {
            discarded += piece.len();
        }
    }
}
