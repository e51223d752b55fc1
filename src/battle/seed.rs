//! Where battles' seeds come from.

use std::hash::{BuildHasher, RandomState};

use sha2::{Digest, Sha256};

/// A new seed, small enough for JavaScript to read.
pub fn random_seed() -> i64 {
    (RandomState::new().hash_one(std::process::id()) >> 11) as i64
}

/// A number below 2^53 that depends on nothing but its arguments.
pub fn derive_seed<'a>(base: i64, words: impl IntoIterator<Item = &'a str>, count: i64) -> i64 {
    let mut digest = Sha256::new_with_prefix(base.to_be_bytes());
    digest.update(count.to_be_bytes());
    for word in words {
        digest.update((word.len() as u64).to_be_bytes());
        digest.update(word);
    }
    let start = digest.finalize().into_iter().take(8);
    (start.fold(0, |bits, byte| bits << 8 | u64::from(byte)) >> 11) as i64
}
