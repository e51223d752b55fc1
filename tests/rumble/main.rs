//! The public rumble, with real servers and volunteers on loopback.

mod end_to_end;
mod entering;
#[allow(dead_code)]
mod harness;
mod puppet;
#[allow(dead_code)]
#[path = "../support/mod.rs"]
mod support;
mod volunteering;
