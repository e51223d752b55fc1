mod files;
mod journals;
mod scores;

use super::Challenge;

fn challenge(text: &str) -> Challenge {
    Challenge::parse(text.as_bytes()).unwrap()
}
