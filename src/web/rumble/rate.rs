//! How often an account or an address may ask. Each copy of the server counts for itself.

use std::hash::{BuildHasher, RandomState};
use std::net::IpAddr;
use std::num::NonZeroU32;

use axum::http::header::RETRY_AFTER;
use axum::response::{IntoResponse, Response};
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::rumble::Refusal;

/// Addresses share this many counters, so that no number of them can fill the memory.
const COUNTERS: u64 = 1 << 18;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Counter {
    Account(i64),
    Address(u64),
}

pub struct Rate {
    per_minute: NonZeroU32,
    limiter: DefaultKeyedRateLimiter<Counter>,
    /// Secret, so that nobody can choose whose counter to share.
    hasher: RandomState,
}

impl Rate {
    pub fn new(per_minute: NonZeroU32) -> Rate {
        Rate {
            per_minute,
            limiter: RateLimiter::keyed(Quota::per_minute(per_minute)),
            hasher: RandomState::new(),
        }
    }

    /// Counts a request, and gives its refusal if it is one too many.
    pub fn refusal(&self, account: Option<i64>, address: IpAddr) -> Option<Response> {
        let slot = || self.hasher.hash_one(subscriber(address)) % COUNTERS;
        let (counter, who) = match account {
            Some(account) => (Counter::Account(account), "an account"),
            None => (Counter::Address(slot()), "an address that is not signed in"),
        };
        let early = self.limiter.check_key(&counter).err()?;
        let seconds = early.wait_time_from(self.limiter.clock().now()).as_secs() + 1;
        let error = Refusal::TooManyRequests.because(format!(
            "{who} may make {} requests a minute; try again in {seconds} s",
            self.per_minute
        ));
        Some(([(RETRY_AFTER, seconds)], error).into_response())
    }
}

/// One IPv6 subscriber has a whole /64.
fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
        address => address,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_subscriber_is_an_ipv4_address_or_an_ipv6_network() {
        let of = |text: &str| subscriber(text.parse().unwrap());
        assert_eq!(of("2001:db8:0:1::1"), of("2001:db8:0:1:ffff::2"));
        assert_ne!(of("2001:db8:0:1::1"), of("2001:db8:0:2::1"));
        assert_eq!(of("::ffff:192.0.2.1"), of("192.0.2.1"));
        assert_ne!(of("::ffff:192.0.2.1"), of("::ffff:192.0.2.2"));
    }
}
