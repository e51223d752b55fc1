//! The pool of confined processes in which battles are played.
//!
//! In the parent, the `pool` has a `slot` for each job, which holds a worker's `process`. A battle
//! takes a slot, and may need several `attempts` in it. In the child, a `supervisor` starts the
//! worker itself, which confines itself and then `serve`s one `task` after another. The two sides
//! share only the `protocol`. The `relay` passes outside robots' replies to a worker.

mod attempts;
mod batch;
mod loaders;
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

pub use batch::{BatchObserver, Results};
pub use pool::{Pool, SlotGuard};
pub use queue::Queue;
pub use state::{DEFAULT_STALL_LIMIT, PoolOptions};
pub use supervisor::run as run_worker;
