//! Where everything is. All pages lie in one folder and link to each other by bare file names, so
//! the site works under any path. The names hold only numbers and our own words.

use std::fmt;

use crate::jar::{Division, WeightClass};
use crate::league::store::{BattleNumber, EntryNumber};

/// A page, and the same data as JSON. Robots go by their entry numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Address {
    Overview,
    Ranking(Division, Option<WeightClass>),
    Robot(EntryNumber, Option<WeightClass>),
    Comparison(EntryNumber, EntryNumber),
    /// The last number counts pages of battles, from 1.
    Pairing(EntryNumber, EntryNumber, u32),
}

/// One round of one battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Round {
    pub battle: BattleNumber,
    /// From 0.
    pub round: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum File {
    Page(Address),
    Json(Address),
    Replay(Round),
    Style,
    Script,
}

pub const STYLE: &str = concat!(
    include_str!("../../web/viewer/palette.css"),
    include_str!("assets/site.css")
);
pub const SCRIPT: &str = include_str!("assets/site.js");

impl Address {
    /// With the earlier entry first, so that two robots have one page.
    pub fn comparison(a: EntryNumber, b: EntryNumber) -> Address {
        Address::Comparison(a.min(b), a.max(b))
    }

    pub fn pairing(a: EntryNumber, b: EntryNumber) -> Address {
        Address::Pairing(a.min(b), a.max(b), 1)
    }

    fn parse(words: &[&str]) -> Option<Address> {
        let class = |words: &[&str]| {
            let mut classes = WeightClass::ALL.into_iter();
            classes.find(|class| words == [class.to_string()])
        };
        Some(match words {
            ["index"] => Address::Overview,
            ["robot", number, rest @ ..] => Address::Robot(number.parse().ok()?, class(rest)),
            ["compare", a, b] => Address::Comparison(a.parse().ok()?, b.parse().ok()?),
            ["pairing", a, b, rest @ ..] => {
                let page = rest.first().map_or(Some(1), |page| page.parse().ok())?;
                Address::Pairing(a.parse().ok()?, b.parse().ok()?, page.max(1))
            }
            [division, rest @ ..] => Address::Ranking(division.parse().ok()?, class(rest)),
            [] => return None,
        })
    }
}

impl File {
    /// Takes exactly the names that `Display` gives.
    pub fn parse(path: &str) -> Option<File> {
        let (stem, extension) = path.strip_prefix("api/").unwrap_or(path).split_once('.')?;
        let words: Vec<_> = stem.split('-').collect();
        let file = match (&words[..], extension) {
            (_, "css") => File::Style,
            (_, "js") => File::Script,
            (["watch", battle, round], _) => File::Replay(Round {
                battle: battle.parse().ok()?,
                round: round.parse::<u32>().ok()?.checked_sub(1)?,
            }),
            (words, "json") => File::Json(Address::parse(words)?),
            (words, _) => File::Page(Address::parse(words)?),
        };
        (file.to_string() == path).then_some(file)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Address::Overview => write!(f, "index"),
            Address::Ranking(division, None) => write!(f, "{division}"),
            Address::Ranking(division, Some(class)) => write!(f, "{division}-{class}"),
            Address::Robot(number, None) => write!(f, "robot-{number}"),
            Address::Robot(number, Some(class)) => write!(f, "robot-{number}-{class}"),
            Address::Comparison(a, b) => write!(f, "compare-{a}-{b}"),
            Address::Pairing(a, b, 1) => write!(f, "pairing-{a}-{b}"),
            Address::Pairing(a, b, page) => write!(f, "pairing-{a}-{b}-{page}"),
        }
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            File::Page(address) => write!(f, "{address}.html"),
            File::Json(address) => write!(f, "api/{address}.json"),
            File::Replay(Round { battle, round }) => write!(f, "watch-{battle}-{}.html", round + 1),
            File::Style => write!(f, "site.css"),
            File::Script => write!(f, "site.js"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_has_exactly_one_name() {
        let known = "index.html 1v1.html api/melee-nano.json robot-7.html robot-7-mini.html \
            compare-1-2.html pairing-1-2.html api/pairing-1-2-3.json watch-9-1.html site.css";
        for name in known.split(' ') {
            assert_eq!(File::parse(name).unwrap().to_string(), name);
        }
        let unknown = "../index.html index.json api/index.html 1V1.html robot-07.html notes.css \
            robot-7-huge.html pairing-1-2-0.html watch-9-0.html robot--1.html .html index";
        for name in unknown.split(' ') {
            assert_eq!(File::parse(name), None, "{name}");
        }
    }
}
