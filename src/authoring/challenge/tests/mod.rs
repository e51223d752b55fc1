mod journals;
mod scores;

use crate::formats::Challenge;

fn challenge(text: &str) -> Challenge {
    Challenge::parse(text.as_bytes()).unwrap()
}
