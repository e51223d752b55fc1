//! Two entries against the ranked opponents that both have met.

use std::collections::HashMap;

use serde::Serialize;

use super::{Meeting, Profile, Score};
use crate::league::site::snapshot::Snapshot;
use crate::league::store::EntryNumber;

#[derive(Serialize)]
pub struct Comparison<'a> {
    pub entries: [Profile<'a>; 2],
    /// Nothing without a common opponent.
    pub common: Option<Common>,
    /// Best first.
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

#[derive(Serialize)]
pub struct Difference<'a> {
    pub number: EntryNumber,
    pub id: &'a str,
    pub rank: usize,
    pub opponent_aps: f64,
    pub scores: [Score; 2],
    /// The second entry's score less the first's.
    pub difference: f64,
    pub error: Option<f64>,
}

impl<'a> Comparison<'a> {
    pub fn of(league: &'a Snapshot, a: EntryNumber, b: EntryNumber) -> Option<Comparison<'a>> {
        let entries = league.rivals(a, b)?;
        let table = league.standings.table(entries[0].division, None)?;
        let [first, second] = entries.map(|entry| Meeting::all_of(league, table, entry));
        let second: HashMap<_, _> = second.iter().map(|one| (one.number, one.score)).collect();
        let opponents = first.iter().filter_map(|meeting| {
            let [a, b] = [meeting.score, *second.get(&meeting.number)?];
            Some(Difference {
                number: meeting.number,
                id: meeting.id,
                rank: meeting.rank,
                opponent_aps: meeting.opponent_aps,
                scores: [a, b],
                difference: b.score - a.score,
                error: a.error.zip(b.error).map(|(a, b)| a.hypot(b)),
            })
        });
        let opponents: Vec<_> = opponents.collect();
        Some(Comparison {
            entries: entries.map(Profile::from),
            common: (!opponents.is_empty()).then(|| Common::of(&opponents)),
            opponents,
        })
    }
}

impl Common {
    fn of(opponents: &[Difference]) -> Common {
        let count = opponents.len() as f64;
        let means = |figure: fn(&Score) -> f64| {
            let figures = |side: usize| opponents.iter().map(move |one| figure(&one.scores[side]));
            [0, 1].map(|side| figures(side).sum::<f64>() / count)
        };
        let aps = means(|score| score.score);
        // As for APS, the pairings with an interval stand in for those without.
        let errors: Vec<_> = opponents.iter().filter_map(|one| one.error).collect();
        let squares: f64 = errors.iter().map(|error| error * error).sum();
        Common {
            aps,
            survival: means(|score| score.survival),
            difference: aps[1] - aps[0],
            error: (!errors.is_empty()).then(|| (squares / (count * errors.len() as f64)).sqrt()),
        }
    }
}
