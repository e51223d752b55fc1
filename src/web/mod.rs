//! Pages for the browser, and the servers that hand them out.

mod replay;
mod replay_round;
mod replay_server;
pub(crate) mod rumble;
pub(crate) mod site;
pub(crate) mod tank_royale;

pub use replay::replay_page;
pub(crate) use replay_server::ReplayServer;
