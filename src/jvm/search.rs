//! Finds a pattern in repetitive text, for `jarena.runtime.Search`.

/// How many places are ruled out at once. The compiler turns the test into vector instructions.
const BLOCK: usize = 64;
const PROBES: usize = 4;

/// Offsets at which the pattern is most telling: around its changes, since the text is mostly runs.
fn probes<T: Copy + Eq>(pattern: &[T]) -> [usize; PROBES] {
    let last = pattern.len() - 1;
    let changes = |&at: &usize| pattern[at] != pattern[at + 1];
    let first_change = (0..last).find(changes).unwrap_or(last / 3);
    let last_change = (0..last).rfind(changes).unwrap_or(last / 2);
    match first_change < last_change {
        true => [first_change, first_change + 1, last_change, last_change + 1],
        false => [0, first_change, first_change + 1, last],
    }
}

/// Where a pattern of at least two items occurs first, or last.
pub fn find<T: Copy + Eq>(text: &[T], pattern: &[T], last: bool) -> Option<usize> {
    let places = (text.len() + 1).checked_sub(pattern.len())?;
    let probes = probes(pattern);
    let occurs = |&at: &usize| {
        probes
            .iter()
            .all(|&probe| text[at + probe] == pattern[probe])
            && text[at..].starts_with(pattern)
    };
    let search_block = |block: usize| {
        let mut starts = block * BLOCK..places.min((block + 1) * BLOCK);
        if starts.len() == BLOCK {
            let [a, b, c, d] =
                probes.map(|probe| (&text[starts.start + probe..][..BLOCK], pattern[probe]));
            let fits =
                |i: usize| (a.0[i] == a.1) & (b.0[i] == b.1) & (c.0[i] == c.1) & (d.0[i] == d.1);
            if (0..BLOCK).fold(0u16, |count, i| count.wrapping_add(fits(i).into())) == 0 {
                return None;
            }
        }
        if last {
            starts.rfind(occurs)
        } else {
            starts.find(occurs)
        }
    };
    let mut blocks = 0..places.div_ceil(BLOCK);
    if last {
        blocks.rev().find_map(search_block)
    } else {
        blocks.find_map(search_block)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(2000) })]

        #[test]
        fn agrees_with_a_plain_search(text in vec(0..2u16, 0..300), pattern in vec(0..2u16, 2..10)) {
            let windows = || text.windows(pattern.len());
            prop_assert_eq!(super::find(&text, &pattern, false), windows().position(|window| window == pattern));
            prop_assert_eq!(super::find(&text, &pattern, true), windows().rposition(|window| window == pattern));
        }
    }
}
