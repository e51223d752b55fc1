//! The program's side of the Python package's environments, in which agents learn to play.
//!
//! An [`Environment`] plays one battle after another, and each round is an episode. Its [`host`]
//! sends the [`client`] each agent's [`observation`], and holds the [`action`] that comes back.

mod action;
mod client;
mod environment;
mod features;
mod host;
mod observation;
mod round_log;
mod setup;
mod state;
mod step;
mod warnings;

pub use environment::Environment;
pub use setup::Setup;
