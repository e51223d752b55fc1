//! `java.util.Random`, and the shuffles that classic draws from it.

use serde::{Deserialize, Serialize};

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
/// The 48 bits of state sit at the top of a `u64`, so that wrapping does the modulo.
const SHIFT: u32 = 16;
const INCREMENT: u64 = 11 << SHIFT;

/// The longest shuffle that can be passed over without making its draws.
const LONGEST_LEAP: usize = 256;
/// Only a state this high can make a draw below `LONGEST_LEAP` be rejected and drawn again.
const MAY_REJECT: u64 = ((1 << 31) - LONGEST_LEAP as u64) << 33;
/// `LEAPS[k]` is the multiplier and increment of `k` steps at once.
const LEAPS: [(u64, u64); LONGEST_LEAP] = {
    let mut leaps = [(1u64, 0u64); LONGEST_LEAP];
    let mut k = 1;
    while k < LONGEST_LEAP {
        let (times, plus) = leaps[k - 1];
        let plus = plus.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT);
        leaps[k] = (times.wrapping_mul(MULTIPLIER), plus);
        k += 1;
    }
    leaps
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: i64) -> Self {
        Self((seed as u64 ^ MULTIPLIER) << SHIFT)
    }

    pub fn state(self) -> u64 {
        self.0 >> SHIFT
    }

    fn bits(&mut self, count: u32) -> u32 {
        self.0 = self.0.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT);
        (self.0 >> (64 - count)) as u32
    }

    pub fn double(&mut self) -> f64 {
        let high = u64::from(self.bits(26)) << 27;
        (high + u64::from(self.bits(27))) as f64 / (1u64 << 53) as f64
    }

    fn below(&mut self, bound: u32) -> u32 {
        loop {
            let drawn = self.bits(31);
            if bound.is_power_of_two() {
                return ((u64::from(bound) * u64::from(drawn)) >> 31) as u32;
            }
            let rest = drawn % bound;
            if drawn - rest + (bound - 1) <= i32::MAX as u32 {
                return rest;
            }
        }
    }

    /// Fills `order` with the numbers below `count`, as `Collections.shuffle` would leave them.
    pub fn shuffle(&mut self, count: usize, order: &mut Vec<usize>) {
        order.clear();
        order.extend(0..count);
        for last in (1..count).rev() {
            order.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// Steps past a shuffle, and returns the generator that can still make it.
    ///
    /// Classic shuffles a list before each search, though the order matters only when two items
    /// match. Nearly all of its draws are of this kind.
    pub fn defer_shuffle(&mut self, count: usize) -> Random {
        let before = *self;
        let after = |(times, plus): &(u64, u64)| before.0.wrapping_mul(*times).wrapping_add(*plus);
        if let Some(leaps) = LEAPS.get(1..count)
            && leaps.iter().all(|leap| after(leap) < MAY_REJECT)
        {
            self.0 = after(&LEAPS[count - 1]);
            return before;
        }
        for last in (1..count).rev() {
            self.below(last as u32 + 1);
        }
        before
    }

    /// Puts `chosen`, some of the numbers below `count`, in the order of a deferred shuffle.
    #[inline]
    pub fn arrange(mut self, count: usize, chosen: &mut Vec<usize>, scratch: &mut Vec<usize>) {
        if chosen.len() > 1 {
            self.shuffle(count, scratch);
            scratch.retain(|item| chosen.contains(item));
            std::mem::swap(chosen, scratch);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_as_java_does() {
        assert_eq!(Random::new(42).double(), 0.7275636800328681);
        let mut random = Random::new(42);
        assert_eq!([(); 5].map(|()| random.below(10)), [0, 3, 8, 4, 0]);
    }

    #[test]
    fn a_deferred_shuffle_ends_where_the_real_one_does() {
        // The inverse of the multiplier steps back from a state that is sure to be rejected.
        let rejected = (u64::MAX << SHIFT) - INCREMENT;
        let before_rejection = Random(rejected.wrapping_mul(0xDFE0_5BCB_1365));
        assert_eq!({ before_rejection }.bits(31), i32::MAX as u32);
        for start in [Random::new(1), before_rejection] {
            for count in 0..300 {
                let (mut real, mut deferred) = (start, start);
                real.shuffle(count, &mut Vec::new());
                assert_eq!(deferred.defer_shuffle(count), start);
                assert_eq!(deferred, real, "{count} items");
            }
        }
    }
}
