//! The volunteer, which plays a rumble's battles.
//!
//! In a `shift`, one thread leases batches and puts their jobs on the `board`. A thread for each
//! worker has the `player` do those that pass `vetting`, and one for each `batch` renews its lease
//! and uploads its answers. All reach the server through the `link`, which repeats what fails.

mod backoff;
mod batch;
mod board;
mod error;
mod jars;
mod link;
mod player;
mod shift;
mod vetting;

pub use batch::Summary;
pub use board::Board;
pub use error::VolunteerError;
pub use link::Link;
pub use player::Player;
pub use shift::{Plan, Shift};
