//! Challenges: a robot's scores against a test bed.

mod report;
#[cfg(test)]
mod tests;

pub use report::{LineReport, Report};
