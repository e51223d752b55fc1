//! The public rumble, with real servers and volunteers on loopback.

mod entering;
#[allow(dead_code)]
mod harness;
#[allow(dead_code)]
#[path = "../support/mod.rs"]
mod support;
