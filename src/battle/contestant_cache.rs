//! Contestants that stay unpacked in memory between battles.

use std::sync::{Mutex, MutexGuard, PoisonError};

use lru::LruCache;

use crate::jar::{Contestant, JarError, contestant_in};

const MAX_BYTES: usize = 256 << 20;

/// Keeps the contestants that were used last. Threads can share it.
pub struct ContestantCache {
    max_bytes: usize,
    kept: Mutex<Kept>,
}

struct Kept {
    /// By the jar's hash and the contestant's id.
    contestants: LruCache<(String, String), Contestant>,
    bytes: usize,
}

impl Default for ContestantCache {
    fn default() -> Self {
        let contestants = LruCache::unbounded();
        ContestantCache {
            max_bytes: MAX_BYTES,
            kept: Mutex::new(Kept {
                contestants,
                bytes: 0,
            }),
        }
    }
}

impl ContestantCache {
    /// The robot or team with this id in the jar with this hash. `read` gives the jar, if needed.
    pub fn get<E: From<JarError>>(
        &self,
        jar: &str,
        id: &str,
        read: impl FnOnce() -> Result<Vec<u8>, E>,
    ) -> Result<Contestant, E> {
        let key = (jar.to_owned(), id.to_owned());
        if let Some(contestant) = self.kept().contestants.get(&key) {
            return Ok(contestant.clone());
        }
        let contestant = contestant_in(&read()?, id)?;
        let mut kept = self.kept();
        // Another thread may have unpacked it meanwhile.
        if kept.contestants.put(key, contestant.clone()).is_none() {
            kept.bytes += size(&contestant);
        }
        while kept.bytes > self.max_bytes
            && let Some((_, oldest)) = kept.contestants.pop_lru()
        {
            kept.bytes -= size(&oldest);
        }
        Ok(contestant)
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn size(contestant: &Contestant) -> usize {
    let files = (contestant.robots().iter()).flat_map(|robot| robot.package.files());
    files.map(|(_, bytes)| bytes.len()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jar::tests::{robot, zip};

    #[test]
    fn a_full_cache_drops_only_the_longest_unused() {
        let jar = zip(robot("a/B", "1"));
        let cache = ContestantCache {
            max_bytes: 2 * size(&contestant_in(&jar, "a.B 1").unwrap()),
            ..ContestantCache::default()
        };
        let mut unpacked = String::new();
        for hash in ["x", "y", "x", "z", "x", "z", "y"] {
            let read = || {
                unpacked.push_str(hash);
                Ok::<_, JarError>(jar.clone())
            };
            cache.get(hash, "a.B 1", read).unwrap();
        }
        assert_eq!(unpacked, "xyzy");
    }
}
