//! Pages for the browser, and the servers that hand them out.

pub(crate) mod arena;
mod connection;
mod description;
mod loopback;
mod peer;
mod port;
mod rejection;
mod replay;
mod replay_round;
mod replay_server;
pub(crate) mod rumble;
mod sending;
mod signals;
pub(crate) mod site;
pub(crate) mod tank_royale;

pub use replay::replay_page;
pub(crate) use replay_server::ReplayServer;
