//! The battles between two entries.

use jarena_rules::BattleResult;
use serde::Serialize;

use super::{Profile, Score, Site};
use crate::league::site::{Archive, Listing, Round, SiteError};
use crate::league::store::{BattleNumber, EntryNumber, JarHash, StoredBattle};

const BATTLES_PER_PAGE: u32 = 25;

#[derive(Serialize)]
pub struct Pairing<'a> {
    pub entries: [Profile<'a>; 2],
    /// Nothing before their first battle.
    pub scores: Option<[Score; 2]>,
    pub page: u32,
    pub more: bool,
    /// Latest first.
    pub battles: Vec<Battle>,
    /// Recorded rounds that each of the two won. Only a public rumble keeps any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wins: Option<[Vec<Win>; 2]>,
}

#[derive(Serialize)]
pub struct Win {
    pub battle: BattleNumber,
    /// From 1.
    pub round: u32,
}

#[derive(Serialize)]
pub struct Battle {
    pub number: BattleNumber,
    /// In seconds since 1970.
    pub played: i64,
    /// For each row of the result.
    pub entries: Vec<EntryNumber>,
    pub jars: Vec<JarHash>,
    pub result: BattleResult,
    /// The rounds that can be watched, from 1.
    pub watchable: Vec<u32>,
}

impl<'a> Pairing<'a> {
    pub async fn load(
        site: Site<'a>,
        archive: &impl Archive,
        a: EntryNumber,
        b: EntryNumber,
        page: u32,
    ) -> Result<Option<Pairing<'a>>, SiteError> {
        let Some(entries) = site.league.rivals(a, b) else {
            return Ok(None);
        };
        let Some(offset) = (page - 1).checked_mul(BATTLES_PER_PAGE) else {
            return Ok(None);
        };
        let listing = archive.battles(site.league, [a, b], offset, BATTLES_PER_PAGE);
        let Listing {
            battles,
            more,
            recorded,
        } = listing.await?;
        let watchable = recorded.as_ref().map(|recorded| &recorded.rounds[..]);
        let win = |won: &Round| Win {
            battle: won.battle,
            round: won.round + 1,
        };
        let mut scores = site.league.standings.scores_of(a).into_iter();
        let tally = scores.find_map(|(opponent, tally)| (opponent == b).then_some(tally));
        let table = site.league.standings.table(entries[0].division, None);
        Ok((page == 1 || more || !battles.is_empty()).then(|| Pairing {
            entries: entries.map(Profile::from),
            scores: (tally.zip(table))
                .map(|(tally, table)| [tally, tally.reversed()].map(|side| Score::of(side, table))),
            page,
            more,
            battles: (battles
                .into_iter()
                .map(|stored| Battle::of(site, stored, watchable)))
            .collect(),
            wins: (recorded.as_ref())
                .map(|all| all.wins.each_ref().map(|own| own.iter().map(win).collect())),
        }))
    }
}

impl Battle {
    fn of(site: Site, stored: StoredBattle, recorded: Option<&[Round]>) -> Battle {
        let mut rounds = (site.scope).rounds_of(stored.number, stored.battle.result.rounds);
        rounds.retain(|round| recorded.is_none_or(|recorded| recorded.contains(round)));
        Battle {
            number: stored.number,
            played: stored.played,
            entries: stored.battle.entries,
            jars: stored.jars,
            result: stored.battle.result,
            watchable: rounds.iter().map(|round| round.round + 1).collect(),
        }
    }
}
