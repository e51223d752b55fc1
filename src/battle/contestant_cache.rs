//! Contestants that stay unpacked in memory between battles.

use crate::jar::{Contestant, JarError, contestant_in};
use crate::memory_cache::MemoryCache;

const MAX_BYTES: usize = 256 << 20;

/// The contestants that were used last, by their jar's hash and their id. Threads can share it.
pub struct ContestantCache(MemoryCache<(String, String), Contestant>);

impl Default for ContestantCache {
    fn default() -> Self {
        ContestantCache(MemoryCache::new(MAX_BYTES))
    }
}

impl ContestantCache {
    /// The same as [`get`](Self::get), if it is in memory.
    pub fn kept(&self, jar: &str, id: &str) -> Option<Contestant> {
        self.0.get(&(jar.to_owned(), id.to_owned()))
    }

    /// The robot or team with this id in the jar with this hash. `read` gives the jar, if needed.
    pub fn get<E: From<JarError>>(
        &self,
        jar: &str,
        id: &str,
        read: impl FnOnce() -> Result<Vec<u8>, E>,
    ) -> Result<Contestant, E> {
        if let Some(contestant) = self.kept(jar, id) {
            return Ok(contestant);
        }
        let contestant = contestant_in(&read()?, id)?;
        let files = (contestant.robots().iter()).flat_map(|robot| robot.package.files());
        let bytes = files.map(|(_, content)| content.len()).sum();
        self.0
            .put((jar.to_owned(), id.to_owned()), contestant.clone(), bytes);
        Ok(contestant)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jar::tests::{robot, zip};

    #[test]
    fn each_jar_is_read_once() {
        let (cache, mut unpacked) = (ContestantCache::default(), String::new());
        for hash in ["x", "y", "x", "y"] {
            let read = || {
                unpacked.push_str(hash);
                Ok::<_, JarError>(zip(robot("a/B", "1")))
            };
            assert_eq!(cache.get(hash, "a.B 1", read).unwrap().id(), "a.B 1");
        }
        assert_eq!(unpacked, "xy");
    }
}
