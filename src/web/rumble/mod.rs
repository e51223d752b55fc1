//! The server of a public rumble.

mod caller;
mod entering;
mod problem;
mod work;

use crate::rumble::Rumble;

/// What every handler can reach.
#[derive(Clone)]
pub struct App {
    pub rumble: Rumble,
}
