//! The volunteer, which plays a rumble's battles, and the client that it talks through.

pub mod client;
