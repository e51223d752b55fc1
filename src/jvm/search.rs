//! Finds a pattern in repetitive text, for `jarena.runtime.Search`.
//!
//! A character is one byte or two. Four of the pattern's characters are compared at many places at
//! once, and the whole pattern only where those agree.

use wide::u8x16;

/// How many bytes are ruled out at once.
const BLOCK: usize = 64;
const LANES: usize = 16;

/// Offsets at which the pattern is most telling: around its changes, since the text is mostly runs.
fn probes<const WIDTH: usize>(pattern: &[u8]) -> [usize; 4] {
    let characters = pattern.as_chunks::<WIDTH>().0;
    let last = characters.len() - 1;
    let changes = |&at: &usize| characters[at] != characters[at + 1];
    let first_change = (0..last).find(changes).unwrap_or(last / 3);
    let last_change = (0..last).rfind(changes).unwrap_or(last / 2);
    let places = match first_change < last_change {
        true => [first_change, first_change + 1, last_change, last_change + 1],
        false => [0, first_change, first_change + 1, last],
    };
    places.map(|place| place * WIDTH)
}

/// The character at which a pattern of at least two occurs first, or last.
pub fn find<const WIDTH: usize>(text: &[u8], pattern: &[u8], last: bool) -> Option<usize> {
    let places = (text.len() + WIDTH).checked_sub(pattern.len())?;
    let probes = probes::<WIDTH>(pattern);
    let wanted =
        probes.map(|probe| u8x16::new(std::array::from_fn(|i| pattern[probe + i % WIDTH])));
    let occurs = |&at: &usize| text[at..].starts_with(pattern);
    let blocks = places.div_ceil(BLOCK);
    for number in 0..blocks {
        let start = BLOCK * if last { blocks - 1 - number } else { number };
        let mut candidates = match places - start {
            short @ ..BLOCK => (1 << short) - 1,
            _ => agreeing(&text[start..], &probes, &wanted),
        };
        if WIDTH == 2 {
            candidates &= candidates >> 1 & 0x5555_5555_5555_5555;
        }
        while candidates != 0 {
            let bit = if last {
                candidates.ilog2()
            } else {
                candidates.trailing_zeros()
            };
            if occurs(&(start + bit as usize)) {
                return Some((start + bit as usize) / WIDTH);
            }
            candidates ^= 1 << bit;
        }
    }
    None
}

/// A bit for each byte of the block at which every probe agrees.
#[inline(always)]
fn agreeing(text: &[u8], probes: &[usize; 4], wanted: &[u8x16; 4]) -> u64 {
    let mut agree = [u8x16::splat(u8::MAX); BLOCK / LANES];
    for (&probe, &wanted) in probes.iter().zip(wanted) {
        let parts = text[probe..probe + BLOCK].as_chunks::<LANES>().0;
        for (agree, &part) in agree.iter_mut().zip(parts) {
            *agree &= u8x16::new(part).simd_eq(wanted);
        }
    }
    agree
        .iter()
        .rev()
        .fold(0, |bits, part| bits << LANES | u64::from(part.to_bitmask()))
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn compare<const WIDTH: usize>(text: &[u8], pattern: &[u8]) {
        let windows = text.windows(pattern.len()).step_by(WIDTH).enumerate();
        let places: Vec<_> = windows
            .filter(|(_, window)| *window == pattern)
            .map(|(place, _)| place)
            .collect();
        assert_eq!(
            super::find::<WIDTH>(text, pattern, false),
            places.first().copied()
        );
        assert_eq!(
            super::find::<WIDTH>(text, pattern, true),
            places.last().copied()
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(2000) })]

        #[test]
        fn agrees_with_a_plain_search(text in vec(0..2u8, 0..300), pattern in vec(0..2u8, 2..10)) {
            compare::<1>(&text, &pattern);
        }

        /// Both bytes of a character are 0 or 1, so the bytes often match across a boundary.
        #[test]
        fn wide_characters_match_only_whole(text in vec([0..2u8, 0..2u8], 0..200), pattern in vec([0..2u8, 0..2u8], 2..5)) {
            compare::<2>(text.as_flattened(), pattern.as_flattened());
        }

        /// The text is mostly runs, and a pattern from an odd byte straddles its wide characters.
        #[test]
        fn patterns_may_be_longer_than_a_block(text in vec(prop::bool::weighted(0.03), 400), start in 0..200usize, characters in 33..100usize) {
            let text: Vec<_> = text.into_iter().map(u8::from).collect();
            let pattern = &text[start..start + 2 * characters];
            compare::<1>(&text, pattern);
            compare::<2>(&text, pattern);
        }
    }
}
