//! Pages for the browser, and the servers that hand them out.

pub(crate) mod connection;
pub(crate) mod description;
pub(crate) mod loopback;
pub(crate) mod peer;
pub(crate) mod port;
mod random;
pub(crate) mod rejection;
mod replay;
mod replay_round;
mod replay_server;
pub(crate) mod sending;
pub(crate) mod signals;

pub(crate) use random::random_hex;
pub use replay::replay_page;
pub(crate) use replay_server::ReplayServer;
