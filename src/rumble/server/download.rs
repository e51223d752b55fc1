//! Jars on their way to clients. Anyone can ask for a jar many times and then read slowly, so all
//! who download one at the same time share a single copy.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use axum::body::{Body, Bytes};
use axum::http::header::CONTENT_LENGTH;
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use tokio::sync::OnceCell;

/// A connection copies each piece that it is given.
const PIECE: usize = 64 << 10;

/// By the jar's hash.
static UNDER_WAY: Mutex<BTreeMap<String, Weak<OnceCell<Bytes>>>> = Mutex::new(BTreeMap::new());

/// Sends the jar with this hash, and awaits `read` only if nobody is downloading it.
pub async fn send<E>(
    hash: &str,
    read: impl Future<Output = Result<Vec<u8>, E>>,
) -> Result<Response, E> {
    let copy = shared_copy(hash);
    let jar = copy.get_or_try_init(async || read.await.map(Bytes::from));
    let jar = jar.await?.clone();
    let length = jar.len();
    let pieces = (0..length).step_by(PIECE).map(move |start| {
        let _kept_until_the_end = &copy;
        Ok::<_, Infallible>(jar.slice(start..length.min(start + PIECE)))
    });
    let body = Body::from_stream(stream::iter(pieces));
    Ok(([(CONTENT_LENGTH, length)], body).into_response())
}

fn shared_copy(hash: &str) -> Arc<OnceCell<Bytes>> {
    let mut under_way = UNDER_WAY.lock().unwrap_or_else(PoisonError::into_inner);
    under_way.retain(|_, copy| copy.strong_count() > 0);
    let copy = (under_way.get(hash).and_then(Weak::upgrade)).unwrap_or_default();
    under_way.insert(hash.to_owned(), Arc::downgrade(&copy));
    copy
}

#[cfg(test)]
mod tests {
    use axum::body::to_bytes;

    use super::*;

    #[tokio::test]
    async fn a_jar_is_read_once_while_it_is_being_downloaded() {
        let jar: Vec<u8> = (0..=250).cycle().take(2 * PIECE + 1).collect();
        let first = send("a", async { Ok::<_, ()>(jar.clone()) }).await;
        let second = send("a", async { Err(()) }).await;
        assert!(send("b", async { Err(()) }).await.is_err());
        for reply in [first, second] {
            let body = to_bytes(reply.unwrap().into_body(), usize::MAX).await;
            assert_eq!(body.unwrap(), jar);
        }
        assert!(send("a", async { Err(()) }).await.is_err());
    }
}
