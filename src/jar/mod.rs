//! The jar module.
