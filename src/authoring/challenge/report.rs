//! How a robot did in a challenge: against each opponent, in each group, and overall.

use jarena_rules::IncidentKind;
use serde::Serialize;

use crate::authoring::Summary;
use crate::authoring::results::{Played, Series, Store};
use crate::authoring::score::{Fractions, Score, fraction};
use crate::battle::data_growth::DataGrowth;
use crate::formats::{Challenge, Style};

#[derive(Debug, Serialize)]
pub struct Report {
    pub title: String,
    pub challenger: String,
    pub style: Style,
    pub rounds: u32,
    pub field: [u32; 2],
    /// The fewest battles of any line.
    pub seasons: usize,
    pub battles: usize,
    pub repeatable: bool,
    #[serde(flatten)]
    pub score: Score,
    pub statistics: Option<Summary<KeptBattle>>,
    pub groups: Vec<GroupReport>,
}

#[derive(Debug, Serialize)]
pub struct GroupReport {
    pub name: String,
    #[serde(flatten)]
    pub score: Score,
    pub lines: Vec<LineReport>,
}

#[derive(Debug, Serialize)]
pub struct LineReport {
    pub battles: usize,
    pub repeatable: bool,
    #[serde(flatten)]
    pub score: Score,
    pub opponents: Vec<OpponentReport>,
    pub incidents: Vec<Trouble>,
    /// The challenger's, in the battles that were kept with them.
    pub statistics: Option<Summary<KeptBattle>>,
    /// The chains along which saved data has passed, if any has.
    pub chains: Option<usize>,
    #[serde(skip)]
    pub data_growth: Option<DataGrowth>,
}

/// What `jarena battle` needs to play one of the battles again.
#[derive(Clone, Debug, Serialize)]
pub struct KeptBattle {
    pub opponents: Vec<String>,
    pub seed: i64,
    /// Whether it started from saved data, so that the seed alone does not repeat it.
    pub saved_data: bool,
}

#[derive(Debug, Serialize)]
pub struct OpponentReport {
    pub id: String,
    #[serde(flatten)]
    pub score: Score,
}

/// One robot's incidents of one kind.
#[derive(Debug, Serialize)]
pub struct Trouble {
    pub robot: String,
    pub kind: IncidentKind,
    pub battles: usize,
    /// That of the first such battle.
    pub seed: i64,
    /// Whether that one started from saved data.
    pub saved_data: bool,
}

impl Report {
    /// Scores the seasons up to `last`. There is a series for each line of the challenge.
    pub fn new(
        challenge: &Challenge,
        challenger: String,
        series: &[Series],
        store: &Store,
        last: u32,
    ) -> Report {
        let line = |one: &Series| {
            let battles = store.battles(one, last);
            let chains = one.chains_in(&battles);
            LineReport {
                chains,
                data_growth: chains.and_then(|chains| data_growth(&battles, chains)),
                ..LineReport::new(
                    challenge,
                    one.opponents(),
                    &battles,
                    one.unequal_chains_in(&battles),
                )
            }
        };
        Self::of_lines(challenge, challenger, series.iter().map(line))
    }

    pub(super) fn of_lines(
        challenge: &Challenge,
        challenger: String,
        mut lines: impl Iterator<Item = LineReport>,
    ) -> Report {
        let groups = challenge.groups.iter().map(|group| {
            let lines: Vec<_> = lines.by_ref().take(group.lines.len()).collect();
            GroupReport {
                name: group.name.clone(),
                score: Score::mean_of(lines.iter().map(|line| line.score)),
                lines,
            }
        });
        let groups: Vec<_> = groups.collect();
        let lines = || groups.iter().flat_map(|group| &group.lines);
        Report {
            title: challenge.title.clone(),
            challenger,
            style: challenge.style,
            rounds: challenge.rules.rounds,
            field: [challenge.rules.width, challenge.rules.height],
            seasons: lines().map(|line| line.battles).min().unwrap_or(0),
            battles: lines().map(|line| line.battles).sum(),
            repeatable: lines().all(|line| line.repeatable),
            score: match groups.as_slice() {
                [only] => only.score,
                all => Score::mean_of(all.iter().map(|one| one.score.with_pooled_rounded())),
            },
            statistics: Summary::of_all(lines().filter_map(|line| line.statistics.clone())),
            groups,
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = &LineReport> {
        self.groups.iter().flat_map(|group| &group.lines)
    }
}

impl LineReport {
    /// With nothing yet about saved data.
    pub(super) fn new(
        challenge: &Challenge,
        ids: Vec<String>,
        battles: &[&Played],
        unequal_chains: Option<usize>,
    ) -> LineReport {
        let (style, rounds) = (challenge.style, challenge.rules.rounds);
        let against = |place: usize| {
            let fraction =
                |one: &&Played| fraction(style, &one.challenger, &one.opponents[place], rounds);
            battles.iter().map(fraction).collect()
        };
        let fractions: Vec<Fractions> = (0..ids.len()).map(against).collect();
        let score = |opponents| Score::against(opponents, rounds, unequal_chains);
        let scores = fractions.chunks(1).map(score);
        let statistics = Summary::of_all(battles.iter().filter_map(|one| {
            let battle = KeptBattle {
                opponents: ids.clone(),
                seed: one.seed,
                saved_data: one.data_before.is_some(),
            };
            Some(Summary::of_battle(one.statistics?, battle))
        }));
        let opponents = ids.into_iter().zip(scores);
        LineReport {
            battles: battles.len(),
            repeatable: battles.iter().all(|battle| battle.repeatable),
            score: score(&fractions),
            opponents: opponents
                .map(|(id, score)| OpponentReport { id, score })
                .collect(),
            incidents: troubles(battles),
            statistics,
            chains: None,
            data_growth: None,
        }
    }
}

/// In the first chain, which is the longest.
fn data_growth(battles: &[&Played], chains: usize) -> Option<DataGrowth> {
    let first =
        (battles.iter()).filter(|battle| (battle.season as usize - 1).is_multiple_of(chains));
    DataGrowth::of(&Vec::from_iter(
        first.filter_map(|battle| battle.saved_bytes),
    ))
}

fn troubles(battles: &[&Played]) -> Vec<Trouble> {
    let mut all: Vec<Trouble> = Vec::new();
    for battle in battles {
        for (robot, kind) in &battle.incidents {
            match all
                .iter_mut()
                .find(|one| (&one.robot, &one.kind) == (robot, kind))
            {
                Some(known) => known.battles += 1,
                None => all.push(Trouble {
                    robot: robot.clone(),
                    kind: *kind,
                    battles: 1,
                    seed: battle.seed,
                    saved_data: battle.data_before.is_some(),
                }),
            }
        }
    }
    all
}
