//! Starting Java, and talking to the shim inside it.

mod doze;
mod heap;
mod machine;
mod native_search;
mod natives;
mod requests;
mod search;
mod turn_buffer;
mod wire;

pub use heap::{HEAP_SIZES, Heap};
pub use machine::{Excess, Jvm, JvmError, Wakening};
pub use requests::{
    DataFiles, Ending, Mail, Seat, Setup, StoredData, robot_is_waiting, running_robot,
};
pub use turn_buffer::TurnBuffer;
