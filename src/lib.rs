//! jarena runs classic Robocode robots exactly, repeatably and fast.

mod battle;
#[doc(hidden)]
pub mod cli;
mod jar;
mod jvm;
mod rules;

#[doc(hidden)]
pub use jvm::Toolchain;
