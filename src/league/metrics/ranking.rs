//! The table of a group of robots, and each robot's pairings.

use std::collections::HashMap;

use serde::Serialize;

use super::averages::Averages;
use super::glicko::{self, Rating};
use super::pairings::{Meeting, Meetings, Pairings};
use super::tally::{BattleSize, percent};

/// Rounding can put two equal pairing scores this far apart, in fixed point.
const ROUNDING: i64 = 1;

/// One robot's line in the table. Without a pairing, its percentages are 0 and it comes last.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    pub id: String,
    /// From 1.
    pub rank: usize,
    pub pairings: usize,
    /// Summed over its pairings, so a melee of ten adds nine.
    pub battles: i64,
    pub aps: f64,
    /// Half the width of the 95% confidence interval, once some pairing has two battles.
    pub aps_error: Option<f64>,
    pub pwin: f64,
    pub survival: f64,
    pub anpp: f64,
    pub vote: f64,
    pub glicko2: f64,
    pub glicko2_deviation: f64,
    /// Whether it has met every other robot.
    pub complete: bool,
}

/// One of a robot's pairings. `id`, `rank` and `opponent_aps` are the opponent's.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Opponent {
    pub id: String,
    pub rank: usize,
    pub battles: i64,
    pub score: f64,
    pub error: Option<f64>,
    pub survival: f64,
    pub npp: f64,
    /// `None` if no robot of a similar rank has met this opponent.
    pub knn_pbi: Option<f64>,
    pub opponent_aps: f64,
}

#[derive(Debug)]
pub struct Ranking {
    rows: Vec<Row>,
    /// The robot of each row.
    robots: Vec<usize>,
    /// The row of each robot.
    places: Vec<usize>,
    places_by_id: HashMap<String, usize>,
    meetings: Meetings,
    conceded: Vec<Conceded>,
    pub size: BattleSize,
}

/// The worst and best leads that others have over one robot.
#[derive(Debug)]
struct Conceded {
    worst: i64,
    best: i64,
    /// How many robots share the best.
    leaders: usize,
}

impl Ranking {
    pub fn of(pairings: Pairings, size: BattleSize) -> Ranking {
        let (ids, meetings) = pairings.finish();
        let conceded: Vec<_> = meetings.of.iter().map(|own| Conceded::by(own)).collect();
        let ratings = glicko::ratings(&meetings.of);
        let mut rows: Vec<_> = (ids.into_iter().zip(ratings).enumerate())
            .map(|(robot, (id, rating))| {
                (robot, row(id, robot, rating, &meetings, &conceded, size))
            })
            .collect();
        rows.sort_by(|(_, a), (_, b)| {
            let by_aps = b.aps.total_cmp(&a.aps);
            by_aps.then(b.battles.cmp(&a.battles)).then(a.id.cmp(&b.id))
        });
        let mut places = vec![0; rows.len()];
        let mut places_by_id = HashMap::new();
        for (place, (robot, row)) in rows.iter_mut().enumerate() {
            row.rank = place + 1;
            places[*robot] = place;
            places_by_id.insert(row.id.clone(), place);
        }
        let (robots, rows) = rows.into_iter().unzip();
        Ranking {
            rows,
            robots,
            places,
            places_by_id,
            meetings,
            conceded,
            size,
        }
    }

    /// Best first.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn row(&self, id: &str) -> Option<&Row> {
        Some(&self.rows[*self.places_by_id.get(id)?])
    }

    /// The robots that this one has met, best first. An unknown robot has met none.
    pub fn opponents(&self, id: &str) -> Vec<Opponent> {
        let Some(&place) = self.places_by_id.get(id) else {
            return Vec::new();
        };
        let neighbours = self.leads_of_neighbours(place);
        let describe = |meeting: &Meeting| {
            let opponent = meeting.opponent as usize;
            let row = &self.rows[self.places[opponent]];
            let tally = self.meetings.tally(meeting);
            let (sum, count) = neighbours[opponent];
            Opponent {
                id: row.id.clone(),
                rank: row.rank,
                battles: tally.battles,
                score: tally.score(),
                error: tally.error(self.size),
                survival: tally.survival_percent(),
                npp: self.conceded[opponent].npp(meeting.lead),
                knn_pbi: (count > 0)
                    .then(|| percent(meeting.lead as f64 - sum as f64 / count as f64)),
                opponent_aps: row.aps,
            }
        };
        let meetings = &self.meetings.of[self.robots[place]];
        let mut opponents: Vec<_> = meetings.iter().map(describe).collect();
        opponents.sort_unstable_by_key(|opponent| opponent.rank);
        opponents
    }

    /// For each robot, the sum and number of the leads over it of those ranked around `place`.
    fn leads_of_neighbours(&self, place: usize) -> Vec<(i64, i64)> {
        let robots = self.rows.len();
        let reach = ((robots as f64).sqrt() / 2.0).ceil() as usize;
        let window = place.saturating_sub(reach)..robots.min(place + reach + 1);
        let mut leads = vec![(0, 0); robots];
        for neighbour in window.filter(|&neighbour| neighbour != place) {
            for meeting in &self.meetings.of[self.robots[neighbour]] {
                let (sum, count) = &mut leads[meeting.opponent as usize];
                *sum += meeting.lead;
                *count += 1;
            }
        }
        leads
    }
}

fn row(
    id: String,
    robot: usize,
    rating: Rating,
    all: &Meetings,
    conceded: &[Conceded],
    size: BattleSize,
) -> Row {
    let meetings = &all.of[robot];
    let averages = Averages::of(meetings.iter().map(|meeting| all.tally(meeting)), size);
    let (mut npp, mut votes) = (0.0, 0.0);
    for meeting in meetings {
        let conceded = &conceded[meeting.opponent as usize];
        npp += conceded.npp(meeting.lead);
        votes += conceded.vote(meeting.lead);
    }
    let (pairings, robots) = (meetings.len(), all.of.len());
    Row {
        id,
        rank: 0,
        pairings,
        battles: averages.battles,
        aps: averages.aps,
        aps_error: averages.aps_error,
        pwin: averages.pwin,
        survival: averages.survival,
        anpp: npp / pairings.max(1) as f64,
        vote: 100.0 * votes / robots as f64,
        glicko2: rating.points(),
        glicko2_deviation: rating.deviation(),
        complete: pairings + 1 == robots,
    }
}

impl Conceded {
    fn by(meetings: &[Meeting]) -> Conceded {
        let leads = || meetings.iter().map(|meeting| -meeting.lead);
        let best = leads().max().unwrap_or(0);
        Conceded {
            worst: leads().min().unwrap_or(0),
            best,
            leaders: leads().filter(|lead| best - lead <= ROUNDING).count(),
        }
    }

    fn is_best(&self, lead: i64) -> bool {
        self.best - lead <= ROUNDING
    }

    fn npp(&self, lead: i64) -> f64 {
        if self.is_best(lead) {
            100.0
        } else {
            100.0 * (lead - self.worst) as f64 / (self.best - self.worst) as f64
        }
    }

    /// The part of this robot's vote that goes to an opponent with this lead.
    fn vote(&self, lead: i64) -> f64 {
        if self.is_best(lead) {
            1.0 / self.leaders as f64
        } else {
            0.0
        }
    }
}
