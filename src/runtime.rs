//! The async runtime that the store and the servers which use it share.

use std::sync::LazyLock;

use tokio::runtime::{Builder, Runtime};

/// It lasts as long as the process, because a database connection dies with the runtime that
/// opened it.
static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    let runtime = Builder::new_multi_thread().enable_all().build();
    runtime.unwrap_or_else(|cause| panic!("cannot start the threads of the async runtime: {cause}"))
});

/// Blocks until the future is done. Async code must not call it, except in `spawn_blocking`.
pub fn wait<T>(future: impl Future<Output = T>) -> T {
    RUNTIME.block_on(future)
}
