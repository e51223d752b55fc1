//! How often an account or an address may ask. Each copy of the server counts for itself.

use std::hash::{BuildHasher, RandomState};
use std::net::IpAddr;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, NotUntil, Quota, RateLimiter};

use crate::league::store::AccountNumber;
use crate::web::client_network;

/// Addresses share this many counters, so that no number of them can fill the memory.
const COUNTERS: u64 = 1 << 18;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Counter {
    Account(AccountNumber),
    Address(u64),
}

pub struct RateLimit {
    limiter: DefaultKeyedRateLimiter<Counter>,
    /// Secret, so that nobody can choose whose counter to share.
    hasher: RandomState,
}

impl RateLimit {
    pub fn new(quota: Quota) -> RateLimit {
        RateLimit {
            limiter: RateLimiter::keyed(quota),
            hasher: RandomState::new(),
        }
    }

    /// Counts a request against its account, or else its address. For one too many, it gives the
    /// seconds to wait.
    pub fn count(&self, account: Option<AccountNumber>, address: IpAddr) -> Result<(), u64> {
        let counter = match account {
            Some(account) => Counter::Account(account),
            None => Counter::Address(self.hasher.hash_one(client_network(address)) % COUNTERS),
        };
        let counted = self.limiter.check_key(&counter);
        counted.map_err(|early| seconds_until(&early, self.limiter.clock()))
    }
}

/// The seconds, rounded up, until a refused request would be allowed.
pub fn seconds_until<C: Clock>(early: &NotUntil<C::Instant>, clock: &C) -> u64 {
    early.wait_time_from(clock.now()).as_secs() + 1
}
