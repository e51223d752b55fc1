//! The HTTP battle API, which `docs/authors/http-robots.md` describes.
//!
//! The [`routes`] find a [`hosted_battle`] in the server's [`state`]. A running battle has a thread
//! of its own, on which its [`host`] waits for the robots' commands. That thread and the requests
//! exchange commands and answers through one [`session`] for each HTTP robot.

mod config;
mod download_limit;
mod host;
mod hosted_battle;
mod limits;
mod opponents;
mod problem;
mod recordings;
mod routes;
mod server;
mod session;
mod state;

pub use opponents::Opponents;
pub use server::serve;
pub use state::ArenaState;
