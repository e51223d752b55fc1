//! Finds out who is to blame when a battle's worker dies: a contestant, or the machine.

use std::ops::Range;

use super::ProbationError;
use super::trial::{demo_lineup, demo_names};
use crate::battle::{Battle, BattleError};
use crate::jar::Division;
use crate::toolchain::Toolchain;
use crate::worker::Pool;

/// The places of those suspects that kill a new worker without the other suspects. There may be
/// none. It is an error if a worker also dies with no suspect in it, since that is the machine.
pub fn culprits(
    pool: &Pool,
    toolchain: &Toolchain,
    division: Division,
    battle: &Battle,
    suspects: Range<usize>,
) -> Result<Vec<usize>, ProbationError> {
    let names: Vec<_> = demo_names(division).take(suspects.len()).collect();
    let mut harmless = battle.contestants.clone();
    let demos = demo_lineup(toolchain)?.contestants(&names)?;
    harmless.splice(suspects.clone(), demos);
    let play = |contestants| {
        let mut variant = battle.clone();
        variant.contestants = contestants;
        pool.run_in_new_worker(&variant).map(drop)
    };
    Ok(search(&battle.contestants, &harmless, suspects, play)?)
}

fn search<T: Clone>(
    lineup: &[T],
    harmless: &[T],
    suspects: Range<usize>,
    play: impl Fn(Vec<T>) -> Result<(), BattleError>,
) -> Result<Vec<usize>, BattleError> {
    let mut culprits = Vec::new();
    // A robot that spares the demo robots then meets a copy of itself.
    for copies in [1, 2] {
        for suspect in suspects.clone() {
            let mut variant = harmless.to_vec();
            for place in suspect..suspect + copies {
                variant[place % lineup.len()] = lineup[suspect].clone();
            }
            match play(variant) {
                Err(BattleError::WorkerDied(_)) => culprits.push(suspect),
                outcome => outcome?,
            }
        }
        if !culprits.is_empty() {
            break;
        }
    }
    // Last, in case the machine has broken meanwhile.
    play(harmless.to_vec())?;
    Ok(culprits)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Contestants are letters, and demo robots are dots.
    fn culprits(lineup: &str, kills: impl Fn(&str) -> bool) -> Option<Vec<usize>> {
        let (lineup, harmless) = (lineup.as_bytes(), vec![b'.'; lineup.len()]);
        let play = |variant| match kills(&String::from_utf8(variant).unwrap()) {
            true => Err(BattleError::WorkerDied(String::new())),
            false => Ok(()),
        };
        search(lineup, &harmless, 0..lineup.len(), play).ok()
    }

    #[test]
    fn only_those_that_kill_without_their_opponents_are_blamed() {
        let either = |met: &str| met.contains(['k', 'l']);
        assert_eq!(culprits("akbl", either), Some(vec![1, 3]));
        let spares_demos = |met: &str| met.contains('k') && !met.contains('.');
        assert_eq!(culprits("ak", spares_demos), Some(vec![1]));
        let frames = |met: &str| met.contains('k') && met.contains('a');
        assert_eq!(culprits("ak", frames), Some(vec![]));
    }

    #[test]
    fn a_machine_that_kills_every_worker_blames_nobody() {
        assert_eq!(culprits("ab", |_| true), None);
    }
}
