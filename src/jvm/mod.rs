//! The jvm module.

mod toolchain;

pub use toolchain::{CompiledRobot, Toolchain, ToolchainError};
