//! Tank Royale's bots as outside robots: their programs, and the server that they talk to.
//!
//! A `folder` says how to start a `process`, whose `handshake` gives a `link`. On each turn the
//! `host` has every `bot` send a `tick` over its link, and turns the `intent` into orders.

mod angle;
mod bot;
mod console;
mod folder;
mod handshake;
mod host;
mod intent;
mod link;
mod messages;
mod process;
mod tick;

pub use folder::{BotError, BotFolder};
pub use host::Bots;
