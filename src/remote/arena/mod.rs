//! The HTTP battle API, which `docs/authors/http-robots.md` describes.
//!
//! Each running battle has a thread, on which a [`referee`] waits for the robots' commands. It
//! meets the requests in the battle's [`bout::Bout`], where each HTTP robot has a [`seat::Seat`].

mod bout;
mod commands;
mod downloads;
mod extract;
mod jars;
mod limits;
mod lobby;
mod plan;
mod playing;
mod problem;
mod recordings;
mod referee;
mod seat;
mod server;
mod setting_up;
mod transfers;
mod view;

pub use jars::Jars;
pub use lobby::Lobby;
pub use server::serve;
