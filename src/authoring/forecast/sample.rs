//! Chooses the opponents of a forecast, evenly from the top of a table to its bottom.

use crate::battle::derive_seed;

/// The opponents of each of so many battles, as places in a table that is sorted by APS. There are
/// fewer opponents in each, or no battle, if too few are `usable`, which is asked once for each.
///
/// Every start of the list is a stratified sample, so more battles only add to it. No opponent is
/// met again before all have been.
pub fn lineups<E>(
    ids: &[&str],
    (battles, opponents): (usize, usize),
    seed: i64,
    mut usable: impl FnMut(usize) -> Result<bool, E>,
) -> Result<Vec<Vec<usize>>, E> {
    let order = |places: &[usize], pass: i64| {
        let lot = |&place: &usize| (derive_seed(seed, [ids[place]], pass), place);
        let order = stratified(&Vec::from_iter(places.iter().map(lot)));
        order.into_iter().map(|(_, place)| place)
    };
    let mut chosen = Vec::new();
    for place in order(&Vec::from_iter(0..ids.len()), 0) {
        if chosen.len() < battles * opponents && usable(place)? {
            chosen.push(place);
        }
    }
    let (size, mut waiting) = (opponents.min(chosen.len()), chosen.clone());
    chosen.sort_unstable();
    let (mut lineups, mut pass) = (Vec::new(), 0);
    while size > 0 && lineups.len() < battles {
        let mut lineup = Vec::new();
        while lineup.len() < size {
            match waiting.iter().position(|next| !lineup.contains(next)) {
                Some(next) => lineup.push(waiting.remove(next)),
                None => {
                    pass += 1;
                    waiting.extend(order(&chosen, pass));
                }
            }
        }
        lineups.push(lineup);
    }
    Ok(lineups)
}

/// Takes one from each half in turn, and so on within the halves. Of two, the one with the lower
/// lot goes first. A lot follows from the name, so a table that has changed a little gives much the
/// same sample.
fn stratified(lots: &[(i64, usize)]) -> Vec<(i64, usize)> {
    if lots.len() < 2 {
        return lots.to_vec();
    }
    let (upper, lower) = lots.split_at(lots.len() / 2);
    let (upper, lower) = (stratified(upper), stratified(lower));
    let pairs = upper.iter().zip(&lower);
    let pairs = pairs.flat_map(|(&a, &b)| [a.min(b), a.max(b)]);
    pairs.chain(lower.get(upper.len()).copied()).collect()
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub fn sample(robots: usize, shape: (usize, usize), seed: i64) -> Vec<Vec<usize>> {
        let ids: Vec<_> = (0..robots).map(|place| format!("a.R{place}")).collect();
        let ids: Vec<_> = ids.iter().map(String::as_str).collect();
        lineups(&ids, shape, seed, |place| Ok::<_, ()>(place % 10 != 3)).unwrap()
    }

    #[test]
    fn every_start_spreads_over_the_table_and_more_battles_only_add() {
        let all = sample(1200, (200, 1), 1).concat();
        assert_eq!(sample(1200, (40, 1), 1).concat(), all[..40]);
        assert_ne!(sample(1200, (40, 1), 2).concat(), all[..40]);
        for length in [40, 200] {
            for quarter in 0..4 {
                let count = all[..length]
                    .iter()
                    .filter(|&place| place / 300 == quarter)
                    .count();
                assert!(count.abs_diff(length / 4) <= 4, "{length}: {count}");
            }
        }
    }

    #[test]
    fn melees_meet_all_usable_robots_equally_and_none_twice_at_once() {
        let lineups = sample(20, (10, 9), 1);
        for robot in 0..20 {
            let met = lineups.iter().filter(|lineup| lineup.contains(&robot));
            assert_eq!(met.count(), if robot % 10 == 3 { 0 } else { 5 });
        }
        assert_eq!(sample(5, (2, 9), 1).concat().len(), 8);
        assert!(sample(0, (2, 9), 1).is_empty());
    }
}
