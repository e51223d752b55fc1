//! Robots that run outside the JVM, and the servers that they talk to. HTTP robots and Python's
//! agents share the JSON of a robot's [`commands`], and of its [`view`] of the game.

pub mod arena;
mod commands;
pub mod tank_royale;
pub mod training;
mod view;
