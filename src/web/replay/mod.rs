//! The viewer's Rust side: it turns a recording into a page, and serves that page. The scripts and
//! styles that go into the page are in `../viewer`.

mod page;
mod round;
mod server;

pub use page::replay_page;
pub use server::serve_replay;
