//! One robot against the robots of a table.

use std::collections::HashMap;

use serde::Serialize;

use super::{Change, Failures, Profile, Score, Site};
use crate::jar::WeightClass;
use crate::league::metrics::{Opponent, Row};
use crate::league::record::Record;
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
    /// Nothing if it is ranked, or has not played.
    pub record: Option<Past<'a>>,
    /// What the table does not show yet.
    pub pending: Option<Change>,
    /// What is wrong with its newer versions.
    #[serde(flatten)]
    pub failures: Failures<'a>,
    /// The other versions, oldest first.
    pub versions: Vec<Profile<'a>>,
    /// The pairings with the lowest KNN-PBI, worst first.
    pub problems: Vec<Meeting<'a>>,
    /// Best opponent first.
    pub pairings: Vec<Meeting<'a>>,
    /// The opponent's APS and the score of each pairing that an export has no room to list.
    pub unlisted: Vec<[f64; 2]>,
    /// Latest opponent first. Only the page of a whole division has them.
    pub earlier_pairings: Vec<EarlierMeeting<'a>>,
    /// How many more of those an export has no room to list.
    pub earlier_unlisted: usize,
}

/// The figures that an entry keeps when it has left the table.
#[derive(Serialize)]
pub struct Past<'a> {
    /// Among itself and the record's opponents.
    pub rank: usize,
    #[serde(flatten)]
    pub record: &'a Record,
}

/// A pairing with an opponent that is not ranked, whose `number` and `id` these are.
#[derive(Serialize)]
pub struct EarlierMeeting<'a> {
    pub number: EntryNumber,
    pub id: &'a str,
    /// From the opponent's record.
    pub opponent_aps: f64,
    #[serde(flatten)]
    pub score: Score,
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
        let standings = &site.league.standings;
        let record = standings
            .rank_on_record(entry)
            .zip(standings.record(number));
        let mut earlier_pairings = match class {
            Some(_) => Vec::new(),
            None => EarlierMeeting::all_of(site.league, table, number),
        };
        let earlier_unlisted = (earlier_pairings.len()).saturating_sub(site.scope.most_pairings());
        earlier_pairings.truncate(site.scope.most_pairings());
        Some(Robot {
            record: record.map(|(rank, record)| Past { rank, record }),
            pending: Change::of(site.league, table, entry),
            failures: Failures::after(site.league, entry),
            earlier_pairings,
            earlier_unlisted,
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
                score: Score::of(tally, table),
                npp: opponent.map(|opponent| opponent.npp),
                knn_pbi: opponent.and_then(|opponent| opponent.knn_pbi),
            })
        });
        let mut meetings: Vec<_> = meetings.collect();
        meetings.sort_by_key(|meeting| meeting.rank);
        meetings
    }
}

impl<'a> EarlierMeeting<'a> {
    fn all_of(league: &'a Snapshot, table: &Table, own: EntryNumber) -> Vec<EarlierMeeting<'a>> {
        let scores = league.standings.scores_of(own).into_iter().rev();
        let meetings = scores.filter_map(|(number, tally)| {
            Some(EarlierMeeting {
                number,
                id: &league.entry(number)?.id,
                opponent_aps: league.standings.record(number)?.averages.aps,
                score: Score::of(tally, table),
            })
        });
        meetings.collect()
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
