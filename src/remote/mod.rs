//! Robots that run outside the JVM, and the servers that they talk to.

pub mod arena;
pub mod tank_royale;
