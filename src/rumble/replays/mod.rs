//! Recordings of rounds, which volunteers make and the rules alone check.

mod shelf;
mod uploads;

pub use shelf::forget;
pub use uploads::{cut, take};
