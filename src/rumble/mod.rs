//! A public rumble: a league whose battles volunteers play. Nothing here runs a robot, and all
//! that lasts is in the league's database, so several servers can share it.

pub mod accounts;
pub mod client;
pub mod entering;
mod error;
pub mod proof;
pub mod protocol;
pub mod publishing;
pub mod replays;
pub mod saved_tokens;
pub mod server;
pub mod volunteer;
pub mod work;

use std::sync::Arc;
use std::time::Duration;

pub use error::{Refusal, Result, RumbleError};
use tokio::sync::Semaphore;

use crate::league::store::Store;

/// What the operator chooses when starting a server.
#[derive(Clone, Debug)]
pub struct Options {
    /// How long a volunteer may stay silent before its jobs go to others.
    pub lease: Duration,
    /// How many battles each pairing gets. Without it, they never end.
    pub battles: Option<u32>,
    /// How often the rankings are made anew.
    pub refresh: Duration,
    /// Whether jars may be mirrored from private and loopback addresses.
    pub mirror_private: bool,
    /// The most that all recorded rounds may take.
    pub replay_bytes: u64,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            lease: Duration::from_secs(5 * 60),
            battles: None,
            refresh: Duration::from_secs(24 * 60 * 60),
            mirror_private: false,
            replay_bytes: 20 << 30,
        }
    }
}

/// Clones share the store's connections.
#[derive(Clone)]
pub struct Rumble {
    pub store: Store,
    pub options: Arc<Options>,
    /// Uploads wait here for their turn to write, so that they do not hold every connection.
    uploading: Arc<Semaphore>,
}

impl Rumble {
    pub fn new(store: Store, options: Options) -> Rumble {
        let options = Arc::new(options);
        // One writes, and the next is ready.
        let uploading = Arc::new(Semaphore::new(2));
        Rumble {
            store,
            options,
            uploading,
        }
    }
}
