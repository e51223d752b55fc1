//! How every server accepts connections: a limited number, among which a new one always finds room.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io;
use std::net::{self, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use rlimit::Resource;
use tokio::net::TcpListener;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio::time::timeout;

use super::connection;
use super::loopback::is_loopback;
use super::peer::{Peer, Stage, WeakPeer, subscriber};

/// How long a client may take over a request's head, leave a reply unread, or stay idle.
pub const IDLE_TIMEOUT: Duration = Duration::from_secs(120);
/// However many files the process may open, since each connection takes memory too.
const MAX_CONNECTIONS: u64 = 4096;
/// How long a full server waits for room before it looks for another connection to close.
const EVICTION_INTERVAL: Duration = Duration::from_millis(50);

pub struct Port {
    listener: TcpListener,
    pub address: SocketAddr,
    idle_timeout: Duration,
    connections: Connections,
}

/// Those that are open, or whose handlers are still at work.
pub struct Connections {
    limit: u32,
    permits: Arc<Semaphore>,
    peers: Vec<WeakPeer>,
}

impl Port {
    /// Half of the files that the process may open are left for its database and workers.
    pub fn new(listener: net::TcpListener, idle_timeout: Duration) -> io::Result<Port> {
        let (files, _) = Resource::NOFILE.get()?;
        listener.set_nonblocking(true)?;
        Ok(Port {
            address: listener.local_addr()?,
            listener: TcpListener::from_std(listener)?,
            idle_timeout,
            connections: Connections::new((files / 2).min(MAX_CONNECTIONS) as u32),
        })
    }

    /// Whether only this machine can reach it.
    pub fn is_private(&self) -> bool {
        is_loopback(self.address.ip())
    }

    pub fn max_connections(&self) -> u32 {
        self.connections.limit
    }

    /// Serves for as long as it is polled. Once it is dropped, connections take no more requests.
    pub async fn serve(&mut self, router: Router) -> ! {
        let (_kept_while_serving, serving) = watch::channel(());
        loop {
            // Unlike tokio's own `accept`, this outlasts errors.
            let (stream, address) = Listener::accept(&mut self.listener).await;
            let peer = self.connections.admit(address).await;
            let (router, time, serving) = (router.clone(), self.idle_timeout, serving.clone());
            tokio::spawn(connection::serve(stream, peer, router, time, serving));
        }
    }

    /// Stops listening, and returns when every handler has ended. Clients that have not got
    /// their replies within `grace` are cut off.
    pub async fn close(self, grace: Duration) {
        drop(self.listener);
        if timeout(grace, self.connections.all_ended()).await.is_err() {
            self.connections.open().for_each(|peer| peer.close());
            self.connections.all_ended().await;
        }
    }
}

impl Connections {
    fn new(limit: u32) -> Connections {
        Connections {
            limit,
            permits: Arc::new(Semaphore::new(limit as usize)),
            peers: Vec::new(),
        }
    }

    fn open(&self) -> impl Iterator<Item = Peer> {
        self.peers.iter().filter_map(WeakPeer::upgrade)
    }

    async fn admit(&mut self, address: SocketAddr) -> Peer {
        let peer = Peer::new(address.ip(), self.make_room().await);
        if self.peers.len() >= 2 * self.limit as usize {
            self.peers.retain(|known| known.upgrade().is_some());
        }
        self.peers.push(peer.downgrade());
        peer
    }

    async fn make_room(&self) -> OwnedSemaphorePermit {
        loop {
            if self.permits.available_permits() == 0
                && let Some(peer) = self.next_to_evict()
            {
                peer.close();
            }
            let permit = self.permits.clone().acquire_owned();
            if let Ok(permit) = timeout(EVICTION_INTERVAL, permit).await {
                return permit.expect("the semaphore is never closed");
            }
        }
    }

    /// Groups the waiting connections by client and stage, and picks the one that has waited
    /// longest in the largest group. So a flood displaces itself, even when it comes from the
    /// same address as everyone else, as it does behind a proxy.
    fn next_to_evict(&self) -> Option<Peer> {
        let mut groups = HashMap::new();
        for peer in self.open() {
            let (stage, since) = peer.activity();
            if stage != Stage::Working {
                let group = groups.entry((subscriber(peer.address()), stage));
                let (size, oldest) = group.or_insert_with(|| (0, (since, peer.clone())));
                *size += 1;
                if since < oldest.0 {
                    *oldest = (since, peer);
                }
            }
        }
        let groups = groups.into_values();
        let largest = groups.max_by_key(|&(size, (since, _))| (size, Reverse(since)));
        largest.map(|(_, (_, peer))| peer)
    }

    async fn all_ended(&self) {
        drop(self.permits.acquire_many(self.limit).await);
    }
}

#[cfg(test)]
mod tests {
    use axum::Extension;
    use axum::routing::get;
    use tokio::io::AsyncWriteExt;
    use tokio::net::TcpStream;
    use tokio::sync::mpsc;

    use super::*;

    #[tokio::test]
    async fn the_largest_group_of_waiting_connections_loses_its_oldest() {
        use Stage::{Answered, Held, Working};
        let mut connections = Connections::new(7);
        let mut peers = Vec::new();
        let hosts = [1, 1, 1, 1, 2, 1, 1];
        let stages = [
            Working, Working, Working, Held, Answered, Answered, Answered,
        ];
        for (host, stage) in hosts.into_iter().zip(stages) {
            let peer = connections.admit(([192, 0, 2, host], 1).into()).await;
            peer.enter(stage);
            peers.push(peer);
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        let mut evicted = Vec::new();
        while let Some(peer) = connections.next_to_evict() {
            let was_open: Vec<_> = (0..7).filter(|&at| !peers[at].is_closed()).collect();
            peer.close();
            evicted.extend(was_open.into_iter().find(|&at| peers[at].is_closed()));
        }
        assert_eq!(evicted, [5, 3, 4, 6]);
    }

    #[tokio::test]
    async fn a_handler_runs_to_its_end_after_a_hang_up_and_after_the_grace() {
        for hangs_up in [true, false] {
            let (steps, mut taken) = mpsc::unbounded_channel();
            let handler = async move |Extension(peer): Extension<Peer>| {
                steps.send("first").unwrap();
                peer.closed().await;
                tokio::time::sleep(Duration::from_millis(20)).await;
                steps.send("last").unwrap();
            };
            let listener = net::TcpListener::bind("127.0.0.1:0").unwrap();
            let mut port = Port::new(listener, IDLE_TIMEOUT).unwrap();
            let mut client = TcpStream::connect(port.address).await.unwrap();
            client.write_all(b"GET / HTTP/1.1\r\n\r\n").await.unwrap();
            tokio::select! {
                _ = port.serve(Router::new().route("/", get(handler))) => {}
                step = taken.recv() => assert_eq!(step, Some("first")),
            }
            if hangs_up {
                drop(client);
                port.close(Duration::from_secs(600)).await;
            } else {
                port.close(Duration::ZERO).await;
            }
            assert_eq!(taken.try_recv(), Ok("last"));
        }
    }
}
