//! What the battles of a comparison add up to.

use serde::Serialize;

use super::sequential::{Differences, MAX_DIFFERENCE, Test, Verdict, rarest_seen};
use crate::authoring::results::{Played, Store, Wanted};
use crate::authoring::troubles::{self, Party, Trouble};
use crate::authoring::{Summary, TestBed};
use crate::statistics::Sample;

/// The scores of both versions against one lineup on one seed.
#[derive(Clone, Copy)]
pub struct Pair {
    pub lineup: usize,
    pub seed: i64,
    pub old: f64,
    pub new: f64,
    /// Whether either battle started from saved data, so that the seed alone does not repeat it.
    pub saved_data: bool,
}

/// Mean scores, which take a battle.
#[derive(Clone, Copy, Serialize)]
pub struct Means {
    pub old: Option<f64>,
    pub new: Option<f64>,
    pub difference: f64,
    pub interval: [f64; 2],
}

pub struct LineupFindings {
    /// Its place in the bed.
    pub lineup: usize,
    pub pairs: usize,
    pub means: Means,
}

pub struct Findings {
    pub verdict: Verdict,
    /// Whether more battles would be wasted.
    pub(super) is_settled: bool,
    pub is_identical: bool,
    /// The pairs in which only the old version crashed, and only the new one.
    lone_crashes: [usize; 2],
    /// The seasons that a robot which learns needs, if only that holds back a verdict.
    pub seasons_to_learn: Option<usize>,
    /// Each lineup counts equally.
    pub overall: Means,
    pub pairs: usize,
    /// The fewest pairs of any lineup.
    pub seasons: usize,
    /// A crash in a smaller share of the battles may have gone unseen.
    pub rarest_seen: f64,
    /// The chains along which saved data has passed, if any has.
    pub chains: Option<usize>,
    /// Those with a pair, the largest difference either way first.
    pub lineups: Vec<LineupFindings>,
    /// Where the new version fell furthest behind the old one, or gained least.
    pub worst: Option<Pair>,
    /// The old version's and the new one's.
    pub statistics: [Option<Summary<Pair>>; 2],
    pub troubles: Vec<Trouble>,
    pub repeatable: bool,
    /// Of every lineup, in the bed's order.
    pub(super) differences: Vec<Differences>,
}

/// All that is known of a difference before every lineup has been met.
const ANY_DIFFERENCE: [f64; 2] = [-MAX_DIFFERENCE, MAX_DIFFERENCE];
/// So many crashes too many are no chance.
const CLEAR_EXCESS: usize = 5;
const VERSIONS: [Party; 2] = [Party::Old, Party::New];

impl Findings {
    pub(super) fn of_nothing(lineups: usize) -> Self {
        Findings {
            verdict: Verdict::Undecided,
            is_settled: false,
            is_identical: false,
            lone_crashes: [0, 0],
            seasons_to_learn: None,
            overall: Means {
                old: None,
                new: None,
                difference: 0.0,
                interval: ANY_DIFFERENCE,
            },
            pairs: 0,
            seasons: 0,
            rarest_seen: 1.0,
            chains: None,
            lineups: Vec::new(),
            worst: None,
            statistics: [None, None],
            troubles: Vec::new(),
            repeatable: true,
            differences: vec![Differences::default(); lineups],
        }
    }

    /// From each lineup's battles of the old version and of the new one, as far as both are kept.
    pub(super) fn new(test: &Test, bed: &TestBed, wanted: &[[Wanted; 2]], store: &Store) -> Self {
        let mut findings = Findings::of_nothing(0);
        for (lineup, versions) in wanted.iter().enumerate() {
            findings.add_lineup(lineup, bed, versions, store);
        }
        let counts = findings.differences.iter().map(|one| one.values.len());
        (findings.pairs, findings.seasons) = (counts.clone().sum(), counts.min().unwrap_or(0));
        if findings.pairs > 0 {
            findings.assess(test);
        }
        findings
    }

    /// Whether the new version crashes alone over twice as often as the old one does.
    pub fn new_crashes(&self) -> bool {
        self.lone_crashes[1] > 2 * self.lone_crashes[0]
    }

    pub(super) fn declare_identical(&mut self) {
        (self.verdict, self.is_identical, self.rarest_seen) = (Verdict::NoDifferent, true, 0.0);
        self.overall.interval = [0.0; 2];
    }

    fn add_lineup(&mut self, lineup: usize, bed: &TestBed, versions: &[Wanted; 2], store: &Store) {
        let [old, new] = versions.map(|(series, seasons)| store.battles(series, seasons));
        let chains = (versions[0].0.chains_in(&old)).or(versions[1].0.chains_in(&new));
        let saves = old.iter().chain(&new).any(|one| one.saved_bytes.is_some());
        let unequal_chains =
            (versions[0].0.unequal_chains_in(&old)).or(versions[1].0.unequal_chains_in(&new));
        let mut pairs = Vec::new();
        for battles in on_the_same_seeds(&old, &new) {
            let [old, new] = battles.map(|one| one.score(bed.style, bed.rules.rounds));
            let pair = Pair {
                lineup,
                seed: battles[0].seed,
                old,
                new,
                saved_data: battles.iter().any(|one| one.data_before.is_some()),
            };
            let mut crashed = [false; 2];
            for (side, played) in battles.into_iter().enumerate() {
                let version = VERSIONS[side];
                let troubles = troubles::in_battle(version, lineup, versions[side].0, played);
                let is_own_crash = |one: &Trouble| one.party == version && one.is_crash();
                crashed[side] = troubles.iter().any(is_own_crash);
                self.troubles = troubles::merged(self.troubles.drain(..).chain(troubles));
                self.repeatable &= played.repeatable;
                let summary = played.statistics.map(|own| Summary::of_battle(own, pair));
                let so_far = self.statistics[side].take().into_iter();
                self.statistics[side] = Summary::of_all(so_far.chain(summary));
            }
            if self
                .worst
                .is_none_or(|worst| new - old < worst.new - worst.old)
            {
                self.worst = Some(pair);
            }
            if crashed[0] != crashed[1] {
                self.lone_crashes[usize::from(crashed[1])] += 1;
            }
            pairs.push(pair);
        }
        self.chains = self.chains.or(chains);
        self.differences.push(Differences {
            values: pairs.iter().map(|pair| pair.new - pair.old).collect(),
            unequal_chains,
            learning_chains: chains.filter(|_| saves).unwrap_or(0),
        });
        if !pairs.is_empty() {
            self.lineups.push(LineupFindings {
                lineup,
                pairs: pairs.len(),
                means: Means::of(pairs.iter().map(|pair| [pair.old, pair.new])),
            });
        }
    }

    fn assess(&mut self, test: &Test) {
        let mut met = self.differences.clone();
        met.retain(|lineup| !lineup.values.is_empty());
        let assessment = test.assess(&met);
        for (lineup, interval) in self.lineups.iter_mut().zip(assessment.lineups) {
            lineup.means.interval = interval;
        }
        let means = self.lineups.iter().map(|lineup| lineup.means);
        self.overall = Means::of(means.filter_map(|one| Some([one.old?, one.new?])));
        let size = |lineup: &LineupFindings| lineup.means.difference.abs();
        self.lineups.sort_by(|a, b| size(b).total_cmp(&size(a)));
        self.rarest_seen = rarest_seen(&met, test.standard.beta);
        if self.seasons > 0 {
            self.overall.interval = assessment.interval;
            (self.verdict, self.seasons_to_learn) =
                (assessment.verdict, assessment.seasons_to_learn);
            self.is_settled = self.verdict != Verdict::Undecided;
            if self.verdict == Verdict::NoDifferent && self.new_crashes() {
                // Where both crash now and then, more battles may even that out.
                let [old, new] = self.lone_crashes;
                self.is_settled = old == 0 || new > 2 * old + CLEAR_EXCESS;
                self.verdict = Verdict::by_sign(assessment.interval);
            }
        }
    }
}

impl Means {
    /// Of old and new scores.
    fn of(scores: impl Iterator<Item = [f64; 2]> + Clone) -> Self {
        let [old, new] = [0, 1].map(|side| Sample::of(scores.clone().map(|both| both[side])).mean);
        Means {
            old: Some(old),
            new: Some(new),
            difference: new - old,
            interval: ANY_DIFFERENCE,
        }
    }
}

/// Both are in order of their seasons.
fn on_the_same_seeds<'a>(
    old: &[&'a Played],
    new: &[&'a Played],
) -> impl Iterator<Item = [&'a Played; 2]> {
    old.iter().filter_map(|&old| {
        let place = new.binary_search_by_key(&old.season, |new| new.season);
        Some([old, new[place.ok()?]])
    })
}
