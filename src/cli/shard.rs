//! The part of a batch that one of several machines plays.

use std::str::FromStr;

/// Every `count`th battle, from number `first` on, which counts from 1.
#[derive(Clone, Copy)]
pub struct Shard {
    first: usize,
    count: usize,
}

impl Shard {
    pub const WHOLE: Shard = Shard { first: 1, count: 1 };

    pub fn of<T>(
        self,
        battles: impl Iterator<Item = T>,
        is_for_all: fn(&T) -> bool,
    ) -> impl Iterator<Item = T> {
        let numbered = battles.enumerate();
        numbered
            .filter(move |(index, one)| index % self.count + 1 == self.first || is_for_all(one))
            .map(|(_, one)| one)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |part: &str| part.trim().parse().ok();
        text.split_once('/')
            .and_then(|(first, count)| number(first).zip(number(count)))
            .filter(|&(first, count)| (1..=count).contains(&first))
            .map(|(first, count)| Shard { first, count })
            .ok_or("write I/N with I from 1 to N, as in 2/8")
    }
}
