//! Holds what the checks work out without Java against independent answers.

mod class_reader;
mod policy;
