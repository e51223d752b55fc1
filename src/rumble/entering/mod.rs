//! Entering robots, and who owns them. `docs/authors/rumble.md` has the rules.

mod addresses;
mod claims;
mod mirror;
mod robots;
mod submission;
mod takedowns;
#[cfg(test)]
mod tests;
mod verdicts;

pub use claims::{Claim, ClaimRequest, ClaimState, claim, claims, claims_of, decide_claim};
pub use robots::{Robot, RobotEntry, disown, remove, retry, robot, robots_of};
pub use submission::{MirrorRequest, Submitted, mirror, submit, too_large};
pub use takedowns::{Takedown, jar_meant_by, public_jar_name, restore, take_down, takedowns};
pub use verdicts::{judge_failures, take_verdict, withdraw_verdicts};

use super::{Refusal, Result};
use crate::league::store::storable;

/// The most characters in an entry's message, a claim's note or a takedown's reason.
const MAX_TEXT: usize = 1000;

/// Cuts text that comes from a jar or a volunteer.
fn bounded(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// What a person wrote is refused rather than cut.
fn written(what: &str, text: &str) -> Result<String> {
    if text.trim().chars().count() > MAX_TEXT {
        let why = format!("the {what} is longer than the limit of {MAX_TEXT} characters");
        return Err(Refusal::BadValue.because(why));
    }
    Ok(storable(text.trim()))
}
