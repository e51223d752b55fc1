//! Finding Java, starting it, and talking to the shim inside it.

mod doze;
mod heap;
mod machine;
mod native_search;
mod natives;
mod options;
mod requests;
mod search;
mod toolchain;
mod turn_buffer;
mod wire;

pub use heap::{HEAP_SIZES, Heap};
pub use machine::{Excess, Jvm, JvmError, Wakening};
pub use requests::{
    Casting, DataFiles, Ending, Mail, Seat, Setup, StoredData, robot_is_waiting, running_robot,
};
pub use toolchain::{ClassCache, Toolchain, ToolchainError, http_agent, prune};
pub use turn_buffer::TurnBuffer;
