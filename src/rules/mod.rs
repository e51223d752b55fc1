//! The rules module.
