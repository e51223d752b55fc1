//! Sends jars to clients. Anyone can ask for a jar many times and then read slowly, so all
//! who download one at the same time share a single copy.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use axum::body::{Body, Bytes};
use axum::http::header::CONTENT_LENGTH;
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use tokio::sync::OnceCell;

/// The size of the chunks that a jar is sent in. A connection copies each one that it is given.
const CHUNK_BYTES: usize = 64 << 10;

/// The jars that are being downloaded, by their hashes.
static DOWNLOADS: Mutex<BTreeMap<String, Weak<OnceCell<Bytes>>>> = Mutex::new(BTreeMap::new());

/// Sends the jar with this hash, and awaits `read` only if nobody is downloading it.
pub async fn send<E>(
    hash: &str,
    read: impl Future<Output = Result<Vec<u8>, E>>,
) -> Result<Response, E> {
    let copy = shared_copy(hash);
    let jar = copy.get_or_try_init(async || read.await.map(Bytes::from));
    let jar = jar.await?.clone();
    let length = jar.len();
    let chunks = (0..length).step_by(CHUNK_BYTES).map(move |start| {
        let _kept_until_the_end = &copy;
        Ok::<_, Infallible>(jar.slice(start..length.min(start + CHUNK_BYTES)))
    });
    let body = Body::from_stream(stream::iter(chunks));
    Ok(([(CONTENT_LENGTH, length)], body).into_response())
}

fn shared_copy(hash: &str) -> Arc<OnceCell<Bytes>> {
    let mut downloads = DOWNLOADS.lock().unwrap_or_else(PoisonError::into_inner);
    downloads.retain(|_, copy| copy.strong_count() > 0);
    let copy = (downloads.get(hash).and_then(Weak::upgrade)).unwrap_or_default();
    downloads.insert(hash.to_owned(), Arc::downgrade(&copy));
    copy
}

#[cfg(test)]
mod tests {
    use axum::body::to_bytes;

    use super::*;

    #[tokio::test]
    async fn a_jar_is_read_once_while_it_is_being_downloaded() {
        let jar: Vec<u8> = (0..=250).cycle().take(2 * CHUNK_BYTES + 1).collect();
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
