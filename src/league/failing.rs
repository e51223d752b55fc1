//! When an entry's battles have failed so often that it is deactivated.

use std::collections::{HashMap, HashSet};

use super::store::{AccountNumber, EntryNumber};

/// How many failed battles it takes at least, or how many dead workers.
pub const FAILURES_TO_DEACTIVATE: usize = 3;

/// One battle of an entry.
pub struct Appearance {
    /// Entry numbers.
    pub opponents: Vec<EntryNumber>,
    pub failed: bool,
    /// Whether it failed because a robot was sent off by a measure of the machine.
    pub evicted: bool,
}

/// Whether enough of these battles failed, and more than half.
pub fn is_majority(failed: usize, battles: usize) -> bool {
    failed >= FAILURES_TO_DEACTIVATE && 2 * failed > battles
}

/// Whether most of an entry's battles fail, and still do without those against any one opponent,
/// which may have found a way to bring the failures about. `rivals` is the number of the division's
/// other entries, and `opponents` that of the others in one battle.
pub fn keeps_failing(record: &[Appearance], rivals: usize, opponents: usize) -> bool {
    let (battles, failed) = (record.len(), record.iter().filter(|one| one.failed).count());
    let mut against = HashMap::<EntryNumber, (usize, usize)>::new();
    for battle in record {
        for &opponent in &battle.opponents {
            let counts = against.entry(opponent).or_default();
            *counts = (counts.0 + 1, counts.1 + usize::from(battle.failed));
        }
    }
    let fails_without = |&(met, failed_there): &(usize, usize)| match battles - met {
        0 => rivals <= opponents,
        others => 2 * (failed - failed_there) > others,
    };
    // Evictions cost the league minutes each, so a few are enough. A crash costs it nothing, and a
    // handful of jars that provoke one must not decide.
    let evictions = record.iter().filter(|one| one.evicted).count();
    let failed_against = against.values().filter(|(_, failed)| *failed > 0).count();
    is_majority(failed, battles)
        && against.values().all(fails_without)
        && (evictions >= FAILURES_TO_DEACTIVATE || 2 * failed_against > rivals)
}

/// Whether an entry has killed enough workers. Each death has the volunteer that saw it, or none
/// for the league's own machine. One volunteer's word is not enough.
pub fn keeps_killing(witnesses: &[Option<AccountNumber>]) -> bool {
    let different: HashSet<_> = witnesses.iter().collect();
    witnesses.len() >= FAILURES_TO_DEACTIVATE && (different.len() > 1 || different.contains(&None))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A word for each battle, with a letter for each opponent. Capitals mean that it failed,
    /// and `!` that this was an eviction.
    fn record(battles: &str) -> Vec<Appearance> {
        let battle = |word: &str| Appearance {
            opponents: word
                .to_lowercase()
                .trim_end_matches('!')
                .bytes()
                .map(|letter| EntryNumber(letter.into()))
                .collect(),
            failed: word != word.to_lowercase(),
            evicted: word.ends_with('!'),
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
            assert_eq!(keeps_failing(&record(battles), 3, 1), expected, "{battles}");
        }
    }

    #[test]
    fn no_one_opponent_decides_unless_there_is_no_other() {
        for battles in ["A A A A", "A A A A b", "A A A A B c", "AB AC AD"] {
            assert!(!keeps_failing(&record(battles), 3, 1), "{battles}");
        }
        assert!(keeps_failing(&record("A A A"), 1, 1));
        assert!(keeps_failing(&record("ABC ABC ABC"), 3, 3));
    }

    #[test]
    fn crashes_count_only_against_most_of_the_division_and_evictions_at_once() {
        assert!(!keeps_failing(&record("A B C A B C"), 6, 1));
        assert!(keeps_failing(&record("A B C D"), 6, 1));
        assert!(keeps_failing(&record("A! B! C!"), 1000, 1));
    }

    #[test]
    fn deaths_need_two_volunteers_or_the_leagues_own_machine() {
        assert!(!keeps_killing(&[None; 2]) && keeps_killing(&[None; 3]));
        assert!(!keeps_killing(&[Some(AccountNumber(1)); 9]));
        assert!(keeps_killing(&[
            Some(AccountNumber(1)),
            Some(AccountNumber(1)),
            Some(AccountNumber(2))
        ]));
    }
}
