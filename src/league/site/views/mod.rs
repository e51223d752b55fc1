//! The data of each page. Its fields are the JSON API.

mod comparison;
mod failures;
mod pairing;
mod pending;
mod ranking;
mod robot;

pub use comparison::{Comparison, Difference, Differences};
pub use failures::Failures;
pub use pairing::{Battle, Pairing, Win};
pub use pending::{Change, Pending};
pub use ranking::{Overview, Progress, Ranked, Ranking};
pub use robot::{EarlierMeeting, Meeting, Past, Robot};
use serde::Serialize;

use super::address::Address;
use super::scope::Scope;
use super::snapshot::Snapshot;
use super::{Archive, SiteError};
use crate::jar::{Division, WeightClass};
use crate::league::metrics::Tally;
use crate::league::standings::Table;
use crate::league::store::{Entry, EntryNumber, EntryState};

/// What pages are made from.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub league: &'a Snapshot,
    pub scope: &'a Scope,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum View<'a> {
    Overview(Overview<'a>),
    Ranking(Ranking<'a>),
    Robot(Robot<'a>),
    Comparison(Comparison<'a>),
    Pairing(Pairing<'a>),
}

impl<'a> View<'a> {
    /// Nothing if the league has no such page.
    pub async fn at(
        site: Site<'a>,
        archive: &impl Archive,
        address: Address,
    ) -> Result<Option<View<'a>>, SiteError> {
        Ok(match address {
            Address::Overview => Some(View::Overview(Overview::of(site))),
            Address::Ranking(division, class) => {
                Ranking::of(site.league, division, class).map(View::Ranking)
            }
            Address::Robot(number, class) => Robot::of(site, number, class).map(View::Robot),
            Address::Comparison(a, b) => Comparison::of(site.league, a, b).map(View::Comparison),
            Address::Pairing(a, b, page) => {
                (Pairing::load(site, archive, a, b, page).await?).map(View::Pairing)
            }
        })
    }

    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("views have only text for keys")
    }
}

/// An entry, as far as it is public.
#[derive(Clone, Copy, Serialize)]
pub struct Profile<'a> {
    pub number: EntryNumber,
    pub id: &'a str,
    pub name: &'a str,
    pub division: Division,
    pub author: Option<&'a str>,
    pub codesize: Option<u32>,
    pub class: Option<WeightClass>,
    pub state: EntryState,
    pub message: Option<&'a str>,
    /// Its SHA-256.
    pub jar: &'a str,
    /// In seconds since 1970.
    pub entered: i64,
}

impl<'a> From<&'a Entry> for Profile<'a> {
    fn from(entry: &'a Entry) -> Profile<'a> {
        let measured = entry.codesize.filter(|&size| size > 0);
        Profile {
            number: entry.number,
            id: &entry.id,
            name: &entry.name,
            division: entry.division,
            author: entry.author.as_deref(),
            codesize: entry.codesize,
            class: measured.map(|size| WeightClass::of(size.into())),
            state: entry.state,
            message: entry.message.as_deref(),
            jar: &entry.jar,
            entered: entry.entered,
        }
    }
}

/// One side of a pairing.
#[derive(Clone, Copy, Serialize)]
pub struct Score {
    pub battles: i64,
    pub score: f64,
    pub error: Option<f64>,
    pub survival: f64,
    #[serde(skip)]
    tally: Tally,
}

impl Score {
    fn of(tally: Tally, table: &Table) -> Score {
        Score {
            battles: tally.battles,
            score: tally.score(),
            error: tally.error(table.ranking.size),
            survival: tally.survival_percent(),
            tally,
        }
    }
}
