//! Predicts a robot's APS and rank in a table, from battles against a sample of it.

mod estimate;
mod sample;

use estimate::{Estimate, Pairing, Scores};
use serde::Serialize;

use super::TestBed;
use super::results::{Series, Store, Wanted};
use super::troubles::{self, Party, Trouble};
use crate::formats::Ranked;
use crate::jar::{Contestant, class_in};

const MAX_PROBLEMS: usize = 10;
/// How far an APS in the live rumble tends to lie from jarena's. Its clients skip turns, keep old
/// data, and refuse some robots.
const LIVE_GAP: f64 = 0.4;

/// The robots that a newcomer would be ranked among, best first.
pub struct Table {
    rows: Vec<Ranked>,
    /// Whether its battles may have been played by classic.
    is_live: bool,
}

impl Table {
    /// The robot takes the place of its other versions.
    pub fn without(robot: &Contestant, mut rows: Vec<Ranked>, is_live: bool) -> Table {
        rows.retain(|row| class_in(&row.id) != class_in(&robot.id()));
        rows.sort_by(|a, b| b.aps.total_cmp(&a.aps).then_with(|| a.id.cmp(&b.id)));
        Table { rows, is_live }
    }

    pub fn rows(&self) -> &[Ranked] {
        &self.rows
    }

    /// For each of so many battles, the rows of so many opponents that are `usable`.
    pub fn sample<E>(
        &self,
        battles_and_opponents: (usize, usize),
        seed: i64,
        usable: impl FnMut(usize) -> Result<bool, E>,
    ) -> Result<Vec<Vec<usize>>, E> {
        let ids: Vec<_> = self.rows.iter().map(|row| row.id.as_str()).collect();
        sample::lineups(&ids, battles_and_opponents, seed, usable)
    }

    fn rank_of(&self, aps: f64) -> usize {
        1 + self.rows.partition_point(|row| row.aps > aps)
    }
}

pub struct Forecast<'a> {
    table: &'a Table,
    pub bed: TestBed,
    /// The rows of each of the bed's lineups, its series, and how often it is met.
    lines: Vec<(Vec<usize>, Series, u32)>,
}

/// Its figures take a battle.
#[derive(Serialize)]
pub struct Prediction {
    pub aps: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub rank: Option<usize>,
    /// The best and the worst rank in the interval.
    pub rank_interval: Option<[usize; 2]>,
    pub battles: usize,
    /// How many were met.
    pub opponents: usize,
    pub repeatable: bool,
    /// The opponents against which it fell furthest short, the worst first.
    pub problems: Vec<Problem>,
    /// The robot's own, and those of opponents that sat out a battle.
    #[serde(skip)]
    pub troubles: Vec<Trouble>,
}

#[derive(Serialize)]
pub struct Problem {
    pub id: String,
    /// The opponent's published one.
    pub aps: f64,
    pub battles: usize,
    pub score: f64,
    /// What the robot scores against others of that APS.
    pub expected: f64,
}

impl<'a> Forecast<'a> {
    /// `sample` has the rows of each battle's opponents. The bed gets their lineups, each once.
    pub fn new(
        robot: &Contestant,
        table: &'a Table,
        sample: Vec<Vec<usize>>,
        mut bed: TestBed,
        opponent: impl Fn(usize) -> Contestant,
    ) -> Self {
        let mut counted: Vec<(Vec<usize>, u32)> = Vec::new();
        for rows in sample {
            match counted.iter_mut().find(|(known, _)| *known == rows) {
                Some((_, seasons)) => *seasons += 1,
                None => counted.push((rows, 1)),
            }
        }
        let lineup = |(rows, _): &(Vec<usize>, u32)| rows.iter().copied().map(&opponent).collect();
        bed.lineups = counted.iter().map(lineup).collect();
        let lines = counted.into_iter().zip(Series::all_of(robot, &bed));
        Forecast {
            table,
            lines: lines
                .map(|((rows, seasons), series)| (rows, series, seasons))
                .collect(),
            bed,
        }
    }

    pub fn wanted(&self) -> Vec<Wanted<'_>> {
        let lines = self.lines.iter();
        lines
            .map(|(_, series, seasons)| (series, *seasons))
            .collect()
    }

    /// From those of the wanted battles that the store has. A score against an opponent that sat
    /// out says nothing of the table, where that opponent works, and is left out.
    pub fn predict(&self, store: &Store) -> Prediction {
        let (mut battles, mut all_troubles, mut repeatable) = (Vec::new(), Vec::new(), true);
        for (lineup, (rows, series, seasons)) in self.lines.iter().enumerate() {
            for played in store.battles(series, *seasons) {
                let troubles = troubles::in_battle(Party::New, lineup, series, played);
                let sat_out = |opponent: &Contestant| {
                    let mut absent = troubles.iter().filter(|one| one.party == Party::Opponent);
                    absent.any(|one| opponent.robots().iter().any(|own| own.id() == one.robot))
                };
                let scores = rows
                    .iter()
                    .copied()
                    .zip(played.scores(self.bed.style, self.bed.rules.rounds));
                let scores = scores
                    .zip(&self.bed.lineups[lineup])
                    .filter(|(_, one)| !sat_out(one));
                battles.push((
                    played.season,
                    scores.map(|(score, _)| score).collect::<Scores>(),
                ));
                all_troubles.extend(troubles);
                repeatable &= played.repeatable;
            }
        }
        // As they were drawn, so that no part of the jackknife has all battles of one opponent.
        battles.sort_by_key(|(season, _)| *season);
        let count = battles.len();
        let battles = battles.into_iter().map(|(_, scores)| scores);
        let battles: Vec<_> = battles.filter(|scores| !scores.is_empty()).collect();
        let published: Vec<_> = self.table.rows.iter().map(|row| row.aps).collect();
        let gap = if self.table.is_live { LIVE_GAP } else { 0.0 };
        let estimate = Estimate::of(&published, &battles, gap);
        let (aps, interval) = estimate.as_ref().map(|one| (one.aps, one.interval)).unzip();
        let pairings = estimate.map_or_else(Vec::new, |one| one.pairings);
        Prediction {
            aps,
            interval,
            rank: aps.map(|aps| self.table.rank_of(aps)),
            rank_interval: interval
                .map(|[low, high]| [high, low].map(|aps| self.table.rank_of(aps))),
            battles: count,
            opponents: pairings.len(),
            repeatable,
            problems: self.problems(pairings),
            troubles: troubles::merged(all_troubles),
        }
    }

    fn problems(&self, mut pairings: Vec<Pairing>) -> Vec<Problem> {
        let surplus = |pairing: &Pairing| pairing.score - pairing.expected;
        pairings.retain(|pairing| surplus(pairing) < 0.0);
        pairings.sort_by(|a, b| surplus(a).total_cmp(&surplus(b)));
        let problem = |pairing: &Pairing| Problem {
            id: self.table.rows[pairing.opponent].id.clone(),
            aps: self.table.rows[pairing.opponent].aps,
            battles: pairing.battles,
            score: pairing.score,
            expected: pairing.expected,
        };
        pairings.iter().take(MAX_PROBLEMS).map(problem).collect()
    }
}
