//! Rounds played again for visitors: few at a time, and the latest kept.

use std::hash::Hash;
use std::sync::Arc;

use axum::body::Bytes;
use tokio::sync::Semaphore;

use super::SiteError;
use super::address::Round;
use crate::league::repeat::Replayer;
use crate::memory_cache::MemoryCache;
use crate::web::replay_page;

const REPLAYS_AT_ONCE: usize = 2;
/// Those that play and those that wait.
const MOST_REQUESTS: usize = 16;
const CACHE_BYTES: usize = 32 << 20;

/// `K` tells the pages apart.
pub struct Replays<K> {
    requests: Semaphore,
    turns: Arc<Semaphore>,
    cache: MemoryCache<K, Bytes>,
}

/// Plays a round again, and gives the viewer's page for it. Blocks.
pub fn play(replayer: &Replayer, round: Round) -> Result<String, SiteError> {
    let failed = |cause: String| SiteError::Replay {
        battle: round.battle,
        cause,
    };
    let recording = replayer.recording(round.battle, round.round);
    let recording = recording.map_err(|error| failed(error.to_string()))?;
    replay_page(&recording).map_err(|error| failed(error.to_string()))
}

impl<K: Hash + Eq + Send + 'static> Replays<K> {
    pub fn new() -> Arc<Self> {
        Arc::new(Replays {
            requests: Semaphore::new(MOST_REQUESTS),
            turns: Arc::new(Semaphore::new(REPLAYS_AT_ONCE)),
            cache: MemoryCache::new(CACHE_BYTES),
        })
    }

    /// Nothing if too many visitors are waiting already. `make` may block.
    pub async fn page(
        self: &Arc<Self>,
        round: K,
        make: impl FnOnce() -> Result<String, SiteError> + Send + 'static,
    ) -> Option<Result<Bytes, SiteError>> {
        if let Some(page) = self.cache.get(&round) {
            return Some(Ok(page));
        }
        let _request = self.requests.try_acquire().ok()?;
        let turn = self.turns.clone().acquire_owned().await.ok()?;
        let replays = self.clone();
        let page = tokio::task::spawn_blocking(move || {
            // The battle goes on if its visitor leaves, so it holds the turn itself.
            let _turn = turn;
            if let Some(page) = replays.cache.get(&round) {
                return Ok(page);
            }
            let page = Bytes::from(make()?);
            replays.cache.put(round, page.clone(), page.len());
            Ok(page)
        });
        Some(page.await.unwrap_or_else(|error| Err(error.into())))
    }
}
