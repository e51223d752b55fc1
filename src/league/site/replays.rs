//! Rounds played again for visitors: few at a time, and the latest kept.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::body::Bytes;
use tokio::sync::Semaphore;

use super::SiteError;
use super::address::Round;
use crate::league::repeat::Replayer;
use crate::web::replay_page;

const REPLAYS_AT_ONCE: usize = 2;
/// Those that play and those that wait.
const MOST_REQUESTS: usize = 16;
const CACHE_BYTES: usize = 32 << 20;

/// `K` tells the pages apart.
pub struct Replays<K> {
    requests: Semaphore,
    turns: Arc<Semaphore>,
    cache: Mutex<Cache<K>>,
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

impl<K: Copy + PartialEq + Send + 'static> Replays<K> {
    pub fn new() -> Arc<Self> {
        Arc::new(Replays {
            requests: Semaphore::new(MOST_REQUESTS),
            turns: Arc::new(Semaphore::new(REPLAYS_AT_ONCE)),
            cache: Mutex::new(Cache(VecDeque::new())),
        })
    }

    /// Nothing if too many visitors are waiting already. `make` may block.
    pub async fn page(
        self: &Arc<Self>,
        round: K,
        make: impl FnOnce() -> Result<String, SiteError> + Send + 'static,
    ) -> Option<Result<Bytes, SiteError>> {
        if let Some(page) = self.cache().get(round) {
            return Some(Ok(page));
        }
        let _request = self.requests.try_acquire().ok()?;
        let turn = self.turns.clone().acquire_owned().await.ok()?;
        let replays = self.clone();
        let page = tokio::task::spawn_blocking(move || {
            // The battle goes on if its visitor leaves, so it holds the turn itself.
            let _turn = turn;
            if let Some(page) = replays.cache().get(round) {
                return Ok(page);
            }
            let page = Bytes::from(make()?);
            replays.cache().put(round, page.clone());
            Ok(page)
        });
        Some(page.await.unwrap_or_else(|error| Err(error.into())))
    }

    fn cache(&self) -> MutexGuard<'_, Cache<K>> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The page that was used last comes last.
struct Cache<K>(VecDeque<(K, Bytes)>);

impl<K: Copy + PartialEq> Cache<K> {
    fn get(&mut self, round: K) -> Option<Bytes> {
        let page = self.0.iter().find(|(own, _)| *own == round)?.1.clone();
        self.put(round, page.clone());
        Some(page)
    }

    fn put(&mut self, round: K, page: Bytes) {
        self.0.retain(|(own, _)| *own != round);
        self.0.push_back((round, page));
        while self.0.iter().map(|(_, page)| page.len()).sum::<usize>() > CACHE_BYTES {
            self.0.pop_front();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_drops_the_page_unused_for_longest() {
        let [a, b, c] = [0, 1, 2].map(|round| Round {
            battle: crate::league::store::BattleNumber(1),
            round,
        });
        let half = Bytes::from(vec![0; CACHE_BYTES / 2]);
        let mut cache = Cache(VecDeque::new());
        cache.put(a, half.clone());
        cache.put(b, half.clone());
        cache.get(a);
        cache.put(c, half);
        let kept = [a, b, c].map(|round| cache.get(round).is_some());
        assert_eq!(kept, [true, false, true]);
    }
}
