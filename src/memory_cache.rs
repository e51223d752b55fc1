//! Values that stay in memory, up to a number of bytes.

use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use lru::LruCache;

/// When it is full, it drops the values that have gone unused for longest. Threads can share it.
pub struct MemoryCache<K, V> {
    max_bytes: usize,
    kept: Mutex<Kept<K, V>>,
}

struct Kept<K, V> {
    /// Each with its size.
    values: LruCache<K, (V, usize)>,
    bytes: usize,
}

impl<K: Hash + Eq, V: Clone> MemoryCache<K, V> {
    pub fn new(max_bytes: usize) -> Self {
        let values = LruCache::unbounded();
        let kept = Mutex::new(Kept { values, bytes: 0 });
        MemoryCache { max_bytes, kept }
    }

    pub fn get(&self, key: &K) -> Option<V> {
        Some(self.kept().values.get(key)?.0.clone())
    }

    pub fn put(&self, key: K, value: V, bytes: usize) {
        let mut kept = self.kept();
        kept.bytes += bytes;
        if let Some((_, replaced)) = kept.values.put(key, (value, bytes)) {
            kept.bytes -= replaced;
        }
        while kept.bytes > self.max_bytes
            && let Some((_, (_, dropped))) = kept.values.pop_lru()
        {
            kept.bytes -= dropped;
        }
    }

    fn kept(&self) -> MutexGuard<'_, Kept<K, V>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_drops_only_the_longest_unused() {
        let cache = MemoryCache::new(10);
        for key in ['a', 'b', 'b'] {
            cache.put(key, (), 5);
        }
        cache.get(&'a');
        cache.put('c', (), 5);
        let kept = ['a', 'b', 'c'].map(|key| cache.get(&key).is_some());
        assert_eq!(kept, [true, false, true]);
    }
}
