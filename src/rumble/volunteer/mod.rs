//! The volunteer, which plays a rumble's battles.
//!
//! In a `session`, one thread leases batches and gives their jobs to the `coordinator`. A thread for each
//! worker has the `player` do those that pass `validation`, and one for each `batch` renews its lease
//! and uploads its answers. All reach the server through the `retrying_client`, which repeats what fails.

mod backoff;
mod batch;
mod coordinator;
mod error;
mod jars;
mod player;
mod retrying_client;
mod session;
mod validation;
mod waiting;

pub use batch::Summary;
pub use coordinator::Coordinator;
pub use error::VolunteerError;
pub use player::Player;
pub use retrying_client::RetryingClient;
pub use session::{Session, Workload};
