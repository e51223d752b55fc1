//! The pool of confined processes in which battles are played.
//!
//! In the parent, a `pool` lends `slot`s, each of which has one `process` and makes `attempts` at a
//! battle. In the child, a `keeper` starts the worker proper, which puts up its `wall` and then
//! `serve`s. The two sides share only the `protocol`, over which a `relay` brings in outside robots.

mod attempts;
mod batch;
mod crew;
mod keeper;
mod order;
mod os;
mod pool;
mod process;
mod protocol;
mod queue;
mod relay;
mod rewriting;
mod serve;
mod slot;
mod stack_guard;
#[cfg(test)]
mod tests;
mod usage;
#[cfg(target_os = "linux")]
mod wall;
mod watchdog;

pub use batch::Results;
pub use crew::{DEFAULT_STALL_LIMIT, PoolOptions};
pub use keeper::run as run_worker;
pub use pool::Pool;
