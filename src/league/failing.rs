//! When an entry's battles have failed so often that it is deactivated.

use std::collections::{HashMap, HashSet};

/// How many failed battles it takes at least, or how many dead workers.
pub const FAILURES_TO_DEACTIVATE: usize = 3;

/// One battle of an entry.
pub struct Appearance {
    /// Entry numbers.
    pub opponents: Vec<i64>,
    pub failed: bool,
}

/// Whether enough of these battles failed, and more than half.
pub fn is_majority(failed: usize, battles: usize) -> bool {
    failed >= FAILURES_TO_DEACTIVATE && 2 * failed > battles
}

/// Whether most of an entry's battles fail, and still do without those against any one opponent,
/// which may have found a way to bring the failures about. `has_choice` says whether the division
/// has more entries than a battle, so that each opponent can be avoided.
pub fn keeps_failing(record: &[Appearance], has_choice: bool) -> bool {
    let (battles, failed) = (record.len(), record.iter().filter(|one| one.failed).count());
    let mut against = HashMap::<i64, (usize, usize)>::new();
    for battle in record {
        for &opponent in &battle.opponents {
            let counts = against.entry(opponent).or_default();
            *counts = (counts.0 + 1, counts.1 + usize::from(battle.failed));
        }
    }
    let fails_without = |&(met, failed_there): &(usize, usize)| match battles - met {
        0 => !has_choice,
        others => 2 * (failed - failed_there) > others,
    };
    is_majority(failed, battles) && against.values().all(fails_without)
}

/// Whether an entry has killed enough workers. Each death has the volunteer that saw it, or none
/// for the league's own machine. One volunteer's word is not enough.
pub fn keeps_killing(witnesses: &[Option<i64>]) -> bool {
    let different: HashSet<_> = witnesses.iter().collect();
    witnesses.len() >= FAILURES_TO_DEACTIVATE && (different.len() > 1 || different.contains(&None))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A word for each battle, with a letter for each opponent. Capitals mean that it failed.
    fn record(battles: &str) -> Vec<Appearance> {
        let battle = |word: &str| Appearance {
            opponents: word.to_lowercase().bytes().map(i64::from).collect(),
            failed: word != word.to_lowercase(),
        };
        battles.split(' ').map(battle).collect()
    }

    #[test]
    fn it_takes_three_failures_and_a_majority() {
        for (battles, expected) in [
            ("A B", false),
            ("A B C", true),
            ("A B A", true),
            ("a b c D E F", false),
            ("a b C D E F", true),
            ("AB AC BC", true),
        ] {
            assert_eq!(keeps_failing(&record(battles), true), expected, "{battles}");
        }
    }

    #[test]
    fn no_one_opponent_decides_unless_there_is_no_other() {
        for battles in ["A A A A", "A A A A b", "A A A A B c", "AB AC AD"] {
            assert!(!keeps_failing(&record(battles), true), "{battles}");
        }
        assert!(keeps_failing(&record("A A A"), false));
        assert!(keeps_failing(&record("ABC ABC ABC"), false));
    }

    #[test]
    fn deaths_need_two_volunteers_or_the_leagues_own_machine() {
        assert!(!keeps_killing(&[None; 2]) && keeps_killing(&[None; 3]));
        assert!(!keeps_killing(&[Some(1); 9]));
        assert!(keeps_killing(&[Some(1), Some(1), Some(2)]));
    }
}
