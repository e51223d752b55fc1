//! The battle module.
