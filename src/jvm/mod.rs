//! The jvm module.
