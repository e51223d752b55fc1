//! How often visitors may make a server call GitHub, which allows an OAuth app 2,000 requests for
//! tokens an hour, and beyond that lets nobody sign in.

use std::num::NonZeroU32;

use axum::http::header::RETRY_AFTER;
use axum::response::{IntoResponse, Response};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};

use super::caller::ClientAddress;
use super::rate_limit::{RateLimit, seconds_until};
use crate::rumble::Refusal;

const PER_HOUR: u32 = 2000;
/// Each server counts for itself, so those that can share a database take a part each.
const SERVERS_ON_POSTGRES: u32 = 5;

/// An allowance for each way to sign in, so that a flood of one leaves the other working.
pub struct GitHubQuota {
    pub browser: Allowance,
    pub device: Allowance,
}

/// The calls to GitHub that one way of signing in may make, in all and for each address.
pub struct Allowance {
    total: DefaultDirectRateLimiter,
    by_address: RateLimit,
}

/// The seconds until there is an allowance again.
pub struct Exhausted(pub u64);

impl GitHubQuota {
    pub fn new(is_postgres: bool) -> GitHubQuota {
        let per_hour = PER_HOUR / if is_postgres { SERVERS_ON_POSTGRES } else { 1 };
        GitHubQuota {
            browser: Allowance::new(per_hour * 2 / 5),
            device: Allowance::new(per_hour * 3 / 5),
        }
    }
}

/// Half may come at once and half is spread over the hour, so no hour has more than `calls`.
fn within_any_hour(calls: u32) -> Quota {
    Quota::per_hour(NonZeroU32::new(calls / 2).expect("every share has several calls"))
}

impl Allowance {
    fn new(per_hour: u32) -> Allowance {
        Allowance {
            total: RateLimiter::direct(within_any_hour(per_hour)),
            by_address: RateLimit::new(within_any_hour(per_hour / 3)),
        }
    }

    /// Counts a call that is about to be made.
    pub fn spend(&self, ClientAddress(address): ClientAddress) -> Result<(), Exhausted> {
        self.by_address.count(None, address).map_err(Exhausted)?;
        (self.total.check()).map_err(|early| Exhausted(seconds_until(&early, self.total.clock())))
    }
}

impl IntoResponse for Exhausted {
    fn into_response(self) -> Response {
        let Exhausted(seconds) = self;
        let why = format!("there are too many sign-ins with GitHub; try again in {seconds} s");
        (
            [(RETRY_AFTER, seconds)],
            Refusal::TooManyRequests.because(why),
        )
            .into_response()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_number_of_addresses_gets_more_than_the_quota() {
        for (is_postgres, servers) in [(false, 1), (true, SERVERS_ON_POSTGRES)] {
            let GitHubQuota { browser, device } = GitHubQuota::new(is_postgres);
            let granted = |allowance: Allowance| {
                let addresses = (0..PER_HOUR).map(|bits| ClientAddress(bits.to_be_bytes().into()));
                addresses
                    .filter(|&one| allowance.spend(one).is_ok())
                    .count() as u32
            };
            let at_once = (granted(browser) + granted(device)) * servers;
            assert!(
                (PER_HOUR / 2..PER_HOUR * 3 / 5).contains(&at_once),
                "{at_once}"
            );
        }
        let quota = within_any_hour(PER_HOUR);
        let refilled = 3600.0 / quota.replenish_interval().as_secs_f64();
        assert_eq!(quota.burst_size().get() + refilled.round() as u32, PER_HOUR);
    }
}
