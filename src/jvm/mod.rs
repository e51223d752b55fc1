//! Finding Java, starting it, and talking to the shim inside it.

mod machine;
mod options;
mod requests;
mod toolchain;
mod turn_buffer;
mod wire;

pub use machine::{Jvm, JvmError};
pub use requests::{DataFiles, Mail, Seat, Setup, StoredData};
pub use toolchain::{CompiledRobot, Toolchain, ToolchainError};
pub use turn_buffer::TurnBuffer;
