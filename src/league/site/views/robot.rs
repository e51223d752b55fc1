//! One robot against the robots of a table.

use std::collections::HashMap;

use serde::Serialize;

use super::{Profile, Score, Site};
use crate::jar::WeightClass;
use crate::league::metrics::{Opponent, Row};
use crate::league::site::snapshot::Snapshot;
use crate::league::standings::Table;
use crate::league::store::{Entry, EntryNumber};

const PROBLEMS: usize = 5;
/// The highest KNN-PBI that counts as a problem. One closer to 0 would be shown as 0.
const LEAST_PROBLEM: f64 = -0.005;

#[derive(Serialize)]
pub struct Robot<'a> {
    pub entry: Profile<'a>,
    pub class: Option<WeightClass>,
    /// Nothing unless it is ranked.
    pub standing: Option<&'a Row>,
    /// The other versions, oldest first.
    pub versions: Vec<Profile<'a>>,
    /// The pairings with the lowest KNN-PBI, worst first.
    pub problems: Vec<Meeting<'a>>,
    /// Best opponent first.
    pub pairings: Vec<Meeting<'a>>,
    /// The opponent's APS and the score of each pairing that an export has no room to list.
    pub unlisted: Vec<[f64; 2]>,
}

/// A pairing with a ranked opponent, whose `number`, `id` and `rank` these are.
#[derive(Clone, Copy, Serialize)]
pub struct Meeting<'a> {
    pub number: EntryNumber,
    pub id: &'a str,
    pub rank: usize,
    pub opponent_aps: f64,
    #[serde(flatten)]
    pub score: Score,
    pub npp: Option<f64>,
    pub knn_pbi: Option<f64>,
}

impl<'a> Robot<'a> {
    pub fn of(
        site: Site<'a>,
        number: EntryNumber,
        class: Option<WeightClass>,
    ) -> Option<Robot<'a>> {
        let entry = site.league.entry(number)?;
        let table = site.league.standings.table(entry.division, class)?;
        let standing = table.ranking.row(&entry.id);
        if class.is_some() && standing.is_none() {
            return None;
        }
        let mut pairings = Meeting::all_of(site.league, table, entry);
        let problems = problems(&pairings);
        let centre = standing.map_or(0, |row| row.rank);
        pairings.sort_by_key(|meeting| meeting.rank.abs_diff(centre));
        let unlisted = pairings.split_off(site.scope.most_pairings().min(pairings.len()));
        pairings.sort_by_key(|meeting| meeting.rank);
        let point = |meeting: Meeting| {
            [meeting.opponent_aps, meeting.score.score].map(|x| (x * 100.0).round() / 100.0)
        };
        let versions = site.league.entries_of(entry.division);
        let versions = versions.filter(|other| other.name == entry.name && other.number != number);
        Some(Robot {
            entry: entry.into(),
            class,
            standing,
            versions: versions.map(Profile::from).collect(),
            problems,
            pairings,
            unlisted: unlisted.into_iter().map(point).collect(),
        })
    }
}

impl<'a> Meeting<'a> {
    /// Best opponent first. An entry outside the table has no NPP or KNN-PBI.
    pub fn all_of(league: &'a Snapshot, table: &Table, entry: &Entry) -> Vec<Meeting<'a>> {
        let opponents = table.ranking.opponents(&entry.id).into_iter();
        let opponents: HashMap<_, Opponent> = opponents.map(|one| (one.rank, one)).collect();
        let scores = league.standings.scores_of(entry.number).into_iter();
        let meetings = scores.filter_map(|(number, tally)| {
            let id = &league.entry(number)?.id;
            let row = table.ranking.row(id)?;
            let opponent = opponents.get(&row.rank);
            Some(Meeting {
                number,
                id,
                rank: row.rank,
                opponent_aps: row.aps,
                score: tally.into(),
                npp: opponent.map(|opponent| opponent.npp),
                knn_pbi: opponent.and_then(|opponent| opponent.knn_pbi),
            })
        });
        let mut meetings: Vec<_> = meetings.collect();
        meetings.sort_by_key(|meeting| meeting.rank);
        meetings
    }
}

fn problems<'a>(pairings: &[Meeting<'a>]) -> Vec<Meeting<'a>> {
    let index = |meeting: &Meeting| meeting.knn_pbi.unwrap_or(0.0);
    let mut problems = pairings.to_vec();
    problems.retain(|meeting| index(meeting) < LEAST_PROBLEM);
    problems.sort_by(|a, b| index(a).total_cmp(&index(b)));
    problems.truncate(PROBLEMS);
    problems
}
