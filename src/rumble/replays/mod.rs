//! Recordings of rounds, which volunteers make and the rules alone check.

mod collecting;
mod missing_wins;
mod storage;
#[cfg(test)]
pub(crate) mod tests;
mod uploads;
mod watching;

pub use collecting::collect;
use jarena_rules::RULES_VERSION;
pub use storage::forget;
pub use uploads::{cut, take};
pub use watching::{RoundState, ask, recorded, recording, state, wins};

use super::{Result, Rumble};
use crate::league::store::{JarHash, StoredBattle};

/// How many won rounds each side of a leader's pairing gets.
const WINS: u32 = 5;

/// Why no volunteer can record this battle, if none can.
fn obstacle(stored: &StoredBattle, taken_down: &[JarHash]) -> Option<String> {
    let result = &stored.battle.result;
    if result.rules_version != RULES_VERSION {
        Some(format!(
            "This battle was played under version {} of the rules. The rumble now has version \
             {RULES_VERSION}, so it cannot be shown.",
            result.rules_version
        ))
    } else if !result.repeatable {
        Some(
            "A robot in this battle does not play the same way twice, so it cannot be recorded."
                .into(),
        )
    } else if stored.jars.iter().any(|jar| taken_down.contains(jar)) {
        Some("A robot in this battle has been taken down, so it cannot be played again.".into())
    } else {
        None
    }
}

async fn taken_down(rumble: &Rumble) -> Result<Vec<JarHash>> {
    let select = sqlx::query_scalar("SELECT jar FROM takedowns");
    Ok(select.fetch_all(rumble.store.pool()).await?)
}
