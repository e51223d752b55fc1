//! Who may make a request, and how often.
//!
//! [`admission`] looks at every request. A handler then states who may use it by taking an
//! extractor from [`caller`] or [`uploader`] as an argument.

pub mod admission;
pub mod caller;
pub mod cookie;
pub mod github_quota;
mod rate_limit;
pub mod uploader;
