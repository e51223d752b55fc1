//! How large Java's heap is for a battle.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::toolchain::YOUNG_MEGABYTES;

/// The megabytes that a battle's robots can be given.
pub const HEAP_SIZES: RangeInclusive<u32> = 64..=8192;
/// What the JVM may take outside its heap at least, for classes, compiled code and stacks.
const OUTSIDE_BYTES: u64 = 512 << 20;

/// The megabytes that a battle's robots may keep alive, all together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Heap(u32);

impl Heap {
    /// Without a choice, it is what the rumble's clients give: more for a melee than for a duel.
    pub fn for_battle(robots: usize, chosen: Option<u32>) -> Self {
        let megabytes = chosen.unwrap_or(if robots <= 2 { 512 } else { 1024 });
        Heap(megabytes.clamp(*HEAP_SIZES.start(), *HEAP_SIZES.end()))
    }

    pub(super) fn limit_bytes(self) -> u64 {
        u64::from(self.0) << 20
    }

    /// The whole heap, with room for garbage.
    pub(super) fn size_bytes(self) -> u64 {
        (u64::from(self.0) * 4 / 3 + YOUNG_MEGABYTES) << 20
    }

    /// The most memory that a process with this heap may take.
    pub fn process_bytes(self) -> u64 {
        self.size_bytes() + OUTSIDE_BYTES.max(self.limit_bytes() / 2)
    }
}
