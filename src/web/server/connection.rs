//! What a server knows of one connection: who is at its other end, and what it waits for.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, watch};
use tokio::time::{Instant, sleep_until, timeout};

/// What a connection waits for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stage {
    /// The head of the first request has not come yet.
    Connected,
    /// A handler is at work.
    Handling,
    /// A handler waits for more of the request's body.
    ReadingBody,
    /// A handler waits in [`Connection::hold`].
    Held,
    /// The client has yet to read the reply, or to send its next request.
    Answered,
}

/// A handle to a client's connection, which every request has as an extension. It counts against
/// the server's limit until the last clone is dropped, so handlers that outlive their clients are
/// limited too.
#[derive(Clone)]
pub struct Connection(Arc<Shared>);

pub struct WeakConnection(Weak<Shared>);

struct Shared {
    address: IpAddr,
    activity: Mutex<(Stage, Instant)>,
    is_closed: watch::Sender<bool>,
    _permit: OwnedSemaphorePermit,
}

impl Connection {
    pub fn new(address: IpAddr, permit: OwnedSemaphorePermit) -> Connection {
        Connection(Arc::new(Shared {
            address,
            activity: Mutex::new((Stage::Connected, Instant::now())),
            is_closed: watch::Sender::new(false),
            _permit: permit,
        }))
    }

    pub fn downgrade(&self) -> WeakConnection {
        WeakConnection(Arc::downgrade(&self.0))
    }

    pub fn address(&self) -> IpAddr {
        self.0.address
    }

    fn lock(&self) -> MutexGuard<'_, (Stage, Instant)> {
        (self.0.activity.lock()).unwrap_or_else(PoisonError::into_inner)
    }

    /// The stage, and when it began or the client last took some of a reply.
    pub fn activity(&self) -> (Stage, Instant) {
        *self.lock()
    }

    pub fn enter(&self, stage: Stage) {
        *self.lock() = (stage, Instant::now());
    }

    pub fn note_progress(&self) {
        self.lock().1 = Instant::now();
    }

    /// Cuts the connection off. A handler that is at work still runs to its end.
    pub fn close(&self) {
        self.0.is_closed.send_replace(true);
    }

    pub fn is_closed(&self) -> bool {
        *self.0.is_closed.borrow()
    }

    pub async fn closed(&self) {
        // It cannot fail, because `self` has the sender.
        let _ = self.0.is_closed.subscribe().wait_for(|&is| is).await;
    }

    /// Holds the request (a long poll) while its handler awaits something that is safe to give up.
    /// Returns `None` after `time`, or once the connection is closed, as a full server may do.
    pub async fn hold<T>(&self, time: Duration, awaited: impl Future<Output = T>) -> Option<T> {
        self.enter(Stage::Held);
        let outcome = tokio::select! {
            biased;
            outcome = timeout(time, awaited) => outcome.ok(),
            () = self.closed() => None,
        };
        self.enter(Stage::Handling);
        outcome
    }

    /// Returns once the client has left the server waiting for `time`. The time that a handler
    /// takes does not count.
    pub async fn idle_for(&self, time: Duration) {
        loop {
            let since = match self.activity() {
                (Stage::Connected | Stage::Answered, since) => since,
                _ => Instant::now(),
            };
            if since.elapsed() >= time {
                return;
            }
            sleep_until(since + time).await;
        }
    }
}

impl WeakConnection {
    /// Returns `None` once the connection is closed.
    pub fn upgrade(&self) -> Option<Connection> {
        self.0
            .upgrade()
            .map(Connection)
            .filter(|connection| !connection.is_closed())
    }
}

/// The addresses that count as one client: an IPv4 address, or the /64 of an IPv6 address, since a
/// provider gives each customer a whole one.
pub fn client_network(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
        address => address,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_client_is_an_ipv4_address_or_an_ipv6_network() {
        let of = |text: &str| client_network(text.parse().unwrap());
        assert_eq!(of("2001:db8:0:1::1"), of("2001:db8:0:1:ffff::2"));
        assert_ne!(of("2001:db8:0:1::1"), of("2001:db8:0:2::1"));
        assert_eq!(of("::ffff:192.0.2.1"), of("192.0.2.1"));
        assert_ne!(of("::ffff:192.0.2.1"), of("::ffff:192.0.2.2"));
    }
}
