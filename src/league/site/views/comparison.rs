//! Two entries against the opponents that both have met, if need be in different versions.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Profile, Score};
use crate::league::metrics::Averages;
use crate::league::site::snapshot::Snapshot;
use crate::league::standings::Table;
use crate::league::store::{Entry, EntryNumber};

#[derive(Serialize)]
pub struct Comparison<'a> {
    pub entries: [Profile<'a>; 2],
    /// Against the very same entries: the ranked ones, and else a robot's latest that both have met.
    #[serde(flatten)]
    pub same: Differences<'a>,
    /// Against the robots of which they have met no version in common: the last that each has met.
    pub across_versions: Differences<'a>,
}

#[derive(Serialize)]
pub struct Differences<'a> {
    /// Nothing without an opponent.
    pub common: Option<Common>,
    /// The ranked ones first, and best first.
    pub opponents: Vec<Difference<'a>>,
}

/// Means over the common opponents.
#[derive(Serialize)]
pub struct Common {
    pub aps: [f64; 2],
    pub survival: [f64; 2],
    pub difference: f64,
    pub error: Option<f64>,
}

/// `number`, `id`, `rank` and `opponent_aps` are those of the later of the versions met.
#[derive(Serialize)]
pub struct Difference<'a> {
    pub number: EntryNumber,
    pub id: &'a str,
    /// Nothing if it is not ranked. Its APS is then that of its record.
    pub rank: Option<usize>,
    pub opponent_aps: f64,
    /// The version that each of the two has met.
    pub met: [EntryNumber; 2],
    pub scores: [Score; 2],
    /// The second entry's score less the first's.
    pub difference: f64,
    pub error: Option<f64>,
}

/// An opponent, and an entry's score against it.
type Met<'a> = (&'a Entry, Score);

impl<'a> Comparison<'a> {
    pub fn of(league: &'a Snapshot, a: EntryNumber, b: EntryNumber) -> Option<Comparison<'a>> {
        let entries = league.rivals(a, b)?;
        let table = league.standings.table(entries[0].division, None)?;
        let [first, second] =
            [[a, b], [b, a]].map(|[own, rival]| versions_met(league, table, own, rival));
        let is_ranked = |[(opponent, _), _]: &[Met; 2]| table.ranking.row(&opponent.id).is_some();
        let (mut same, mut across) = (Vec::new(), Vec::new());
        for (name, ours) in &first {
            let theirs = second.get(name).map_or(&[][..], Vec::as_slice);
            let shared = ours.iter().filter_map(|&our| {
                let their = theirs.iter().find(|their| their.0.number == our.0.number)?;
                Some([our, *their])
            });
            let (ranked, unranked): (Vec<_>, Vec<_>) = shared.partition(is_ranked);
            if !ranked.is_empty() {
                same.extend(ranked);
            } else if let Some(&latest) = unranked.last() {
                same.push(latest);
            } else if let Some((&our, &their)) = ours.last().zip(theirs.last()) {
                across.push([our, their]);
            }
        }
        Some(Comparison {
            entries: entries.map(Profile::from),
            same: Differences::of(league, table, same),
            across_versions: Differences::of(league, table, across),
        })
    }
}

/// The opponents of an entry apart from its rival, by their robots' names, and oldest first.
fn versions_met<'a>(
    league: &'a Snapshot,
    table: &Table,
    own: EntryNumber,
    rival: EntryNumber,
) -> BTreeMap<&'a str, Vec<Met<'a>>> {
    let mut met = BTreeMap::<_, Vec<_>>::new();
    for (number, tally) in league.standings.scores_of(own) {
        if let Some(opponent) = league.entry(number).filter(|_| number != rival) {
            let versions = met.entry(&*opponent.name).or_default();
            versions.push((opponent, Score::of(tally, table)));
        }
    }
    for versions in met.values_mut() {
        versions.sort_by_key(|(opponent, _)| opponent.entering_order);
    }
    met
}

impl<'a> Differences<'a> {
    fn of(league: &Snapshot, table: &Table, pairs: Vec<[Met<'a>; 2]>) -> Differences<'a> {
        let difference = |[(first, a), (second, b)]: [Met<'a>; 2]| {
            let later = std::cmp::max_by_key(first, second, |opponent| opponent.number);
            let row = table.ranking.row(&later.id);
            let on_record = || Some(league.standings.record(later.number)?.averages.aps);
            Some(Difference {
                number: later.number,
                id: &later.id,
                rank: row.map(|row| row.rank),
                opponent_aps: row.map(|row| row.aps).or_else(on_record)?,
                met: [first.number, second.number],
                scores: [a, b],
                difference: b.score - a.score,
                error: a.error.zip(b.error).map(|(a, b)| a.hypot(b)),
            })
        };
        let mut opponents: Vec<_> = pairs.into_iter().filter_map(difference).collect();
        opponents.sort_by(|a, b| b.opponent_aps.total_cmp(&a.opponent_aps));
        opponents.sort_by_key(|one| one.rank.unwrap_or(usize::MAX));
        Differences {
            common: (!opponents.is_empty()).then(|| Common::of(&opponents, table)),
            opponents,
        }
    }
}

impl Common {
    fn of(opponents: &[Difference], table: &Table) -> Common {
        let averages = [0, 1].map(|side| {
            let tallies = opponents.iter().map(|one| one.scores[side].tally);
            Averages::of(tallies, table.ranking.size)
        });
        let (aps, [first, second]) = (
            averages.map(|own| own.aps),
            averages.map(|own| own.aps_error),
        );
        Common {
            aps,
            survival: averages.map(|own| own.survival),
            difference: aps[1] - aps[0],
            error: first.zip(second).map(|(a, b)| a.hypot(b)),
        }
    }
}
