//! The pool of confined processes in which battles are played.
//!
//! In the parent, a `pool` lends `slot`s, each of which has one `process` and makes `attempts` at a
//! battle. In the child, a `supervisor` starts the worker proper, which confines itself and then
//! `serve`s. The two sides share only the `protocol`, over which a `relay` brings in outside robots.

mod attempts;
mod batch;
mod os;
mod pool;
mod process;
mod protocol;
mod queue;
mod relay;
mod rewriting;
mod serve;
mod slot;
mod state;
mod supervisor;
mod task;
#[cfg(test)]
mod tests;
mod usage;
mod watchdog;

pub use batch::Results;
pub use pool::Pool;
pub use state::{DEFAULT_STALL_LIMIT, PoolOptions};
pub use supervisor::run as run_worker;
