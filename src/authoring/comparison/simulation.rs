//! Error rates and lengths, counted over comparisons that are drawn from real battles and shifted
//! to a known difference. `--nocapture` shows the figures.

use jarena_rules::Random;

use super::sequential::{Assessment, Differences, Standard, Test, Verdict};
use crate::statistics::Sample;
use crate::statistics::tests::bell;

const RUNS: usize = 1000;
const MAX_PAIRS: usize = 2000;
const STANDARD: Standard = Standard {
    margin: 1.0,
    alpha: 0.05,
    beta: 0.05,
};

/// Each lineup's real differences. The mean of the lineups' means is the true difference.
struct Bed(Vec<Vec<f64>>);

impl Bed {
    fn named(name: &str, truth: f64) -> Bed {
        let (name, only) = name.split_once(' ').unwrap_or((name, ""));
        let rows = include_str!("real-scores.tsv").lines();
        let rows = rows.filter(|row| row.starts_with(name) && row.contains(only));
        let difference = |pair: &str| {
            let (old, new) = pair.split_once(',').unwrap();
            new.parse::<f64>().unwrap() - old.parse::<f64>().unwrap()
        };
        let lineup =
            |row: &str| Vec::from_iter(row.rsplit('\t').next().unwrap().split(' ').map(difference));
        let mut bed = Bed(rows.map(lineup).collect());
        let shift = truth - Sample::of(bed.means()).mean;
        bed.0.iter_mut().flatten().for_each(|one| *one += shift);
        bed
    }

    fn means(&self) -> impl Iterator<Item = f64> {
        self.0.iter().map(|one| Sample::of(one.clone()).mean)
    }

    fn draw(&self, lineup: usize, random: &mut Random) -> f64 {
        let values = &self.0[lineup];
        values[(random.double() * values.len() as f64) as usize]
    }

    /// The last assessment of each run, and its battles.
    fn compare(&self, seasons: Option<usize>) -> Vec<(Assessment, usize)> {
        self.compare_along_chains(seasons, 0.0)
    }

    /// The same, where all battles of each of four chains share so much luck.
    fn compare_along_chains(&self, seasons: Option<usize>, luck: f64) -> Vec<(Assessment, usize)> {
        let test = Test {
            standard: STANDARD,
            rounds: 35,
            is_fixed: seasons.is_some(),
        };
        let mut random = Random::new(1);
        let run = |_| {
            let mut lineups = vec![Differences::default(); self.0.len()];
            let mut lucks = vec![[0.0; 4]; lineups.len()];
            for (lineup, own) in lineups.iter_mut().zip(&mut lucks).filter(|_| luck > 0.0) {
                (lineup.unequal_chains, *own) = (Some(4), own.map(|_| luck * bell(&mut random)));
            }
            loop {
                let fixed = seasons.map(|seasons| vec![seasons; lineups.len()]);
                let counts = fixed.unwrap_or_else(|| test.next_step(&lineups, MAX_PAIRS));
                for (place, lineup) in lineups.iter_mut().enumerate() {
                    for season in lineup.values.len()..counts[place] {
                        (lineup.values)
                            .push(self.draw(place, &mut random) + lucks[place][season % 4]);
                    }
                }
                let (found, pairs) = (test.assess(&lineups), counts.iter().sum::<usize>());
                if test.is_fixed || found.verdict != Verdict::Undecided || pairs == MAX_PAIRS {
                    return (found, 2 * pairs);
                }
            }
        };
        (0..RUNS).map(run).collect()
    }

    /// The mean battles of a test by betting that knows only that a difference lies within ±100,
    /// which the first release used, until it finds the new version better.
    fn battles_by_betting(&self) -> f64 {
        let mut random = Random::new(1);
        let run = |_| {
            let stakes = [0.98, 0.5, 0.25, 0.1, 0.03, 0.005];
            let (mut wealth, mut battles) = ([0.7, 0.15, 0.06, 0.04, 0.03, 0.02], 0.0);
            while wealth.iter().sum::<f64>() < 2.0 / STANDARD.alpha {
                for lineup in 0..self.0.len() {
                    let gain = self.draw(lineup, &mut random) / 100.0;
                    (0..6).for_each(|purse| wealth[purse] *= 1.0 + stakes[purse] * gain);
                    battles += 2.0;
                }
            }
            battles
        };
        Sample::of((0..RUNS).map(run)).mean
    }
}

const BEDS: [&str; 4] = ["surfer", "skewed", "unequal", "skewed sample.Corners"];

fn rate<T>(all: &[T], counts: impl Fn(&T) -> bool) -> f64 {
    all.iter().filter(|one| counts(one)).count() as f64 / all.len() as f64
}

fn misses([low, high]: [f64; 2], truth: f64) -> bool {
    !(low..=high).contains(&truth)
}

#[test]
fn the_error_rates_hold() {
    for name in BEDS {
        for truth in [0.0, -1.0, 1.0, 0.5, 3.0] {
            let bed = Bed::named(name, truth);
            let runs = bed.compare(None);
            let rate_of = |verdict| rate(&runs, |(found, _)| found.verdict == verdict);
            let different = rate_of(Verdict::Better) + rate_of(Verdict::Worse);
            let no_different = rate_of(Verdict::NoDifferent);
            let missed = rate(&runs, |(found, _)| misses(found.interval, truth));
            let row = |(place, mean)| rate(&runs, |(found, _)| misses(found.lineups[place], mean));
            let worst_row = bed.means().enumerate().map(row).fold(0.0, f64::max);
            let battles = Sample::of(runs.iter().map(|run| run.1 as f64)).mean;
            println!(
                "{name}, {truth}: different {different:.3}, no different {no_different:.3}, \
                 missed {missed:.3}, worst row {worst_row:.3}, battles {battles:.0}"
            );
            assert!(truth != 0.0 || different <= STANDARD.alpha);
            assert!(truth.abs() < STANDARD.margin || no_different <= STANDARD.beta);
            assert!(missed.max(worst_row) <= STANDARD.alpha);
        }
    }
}

#[test]
fn a_verdict_takes_a_third_of_the_battles_that_betting_takes() {
    for name in BEDS {
        for truth in [1.0, 2.0, 5.0] {
            let bed = Bed::named(name, truth);
            let runs = bed.compare(None);
            let battles = Sample::of(runs.iter().map(|run| run.1 as f64)).mean;
            let before = bed.battles_by_betting();
            println!("{name}, {truth}: {battles:.0} battles, not {before:.0}");
            assert!(3.0 * battles <= before);
        }
    }
}

/// Wald's bound holds for every test with these error rates.
#[test]
fn a_wide_scatter_takes_little_more_than_the_fewest_battles_possible() {
    let bed = Bed::named("surfer oog.micro.SavantMicro", STANDARD.margin);
    let battles = Sample::of(bed.compare(None).iter().map(|run| run.1 as f64)).mean;
    let (wrong, missed) = (STANDARD.alpha / 2.0, STANDARD.beta);
    let evidence =
        (1.0 - missed) * ((1.0 - missed) / wrong).ln() + missed * (missed / (1.0 - wrong)).ln();
    let variance = Sample::of(bed.0[0].clone()).variance().unwrap();
    let fewest = 2.0 * evidence * 2.0 * variance / STANDARD.margin.powi(2);
    let before = bed.battles_by_betting();
    println!("wide, 1: {battles:.0} battles, not {before:.0}, and at least {fewest:.0}");
    assert!(battles < 1.25 * fewest);
}

#[test]
fn a_fixed_length_has_an_interval_that_covers() {
    for name in BEDS {
        for seasons in [1, 2, 5, 30] {
            let runs = Bed::named(name, 2.0).compare(Some(seasons));
            let missed = rate(&runs, |(found, _)| misses(found.interval, 2.0));
            println!("{name}, {seasons} seasons: missed {missed:.3}");
            // An exact interval misses in 5% of the runs, give or take 0.7.
            assert!(missed <= 0.06);
        }
    }
}

#[test]
fn luck_in_saved_data_is_not_taken_for_a_difference() {
    let runs = Bed::named("surfer lj.Dapps", 0.0).compare_along_chains(None, 1.0);
    let missed = rate(&runs, |(found, _)| misses(found.interval, 0.0));
    println!("chains: missed {missed:.3}");
    assert!(missed <= STANDARD.alpha);
}

#[test]
fn a_rare_loss_against_an_opponent_that_hardly_scatters_is_not_called_no_different() {
    for others in [0, 1, 4] {
        let mut bed = Bed::named("skewed sample.Corners", 0.0);
        bed.0 = vec![bed.0[0].clone(); others];
        // A loss of 30 points, just often enough to cost the whole bed its margin.
        let mut rare = vec![0.0; 30];
        rare[..=others].fill(-30.0);
        bed.0.push(rare);
        let wrong = rate(&bed.compare(None), |(found, _)| {
            found.verdict == Verdict::NoDifferent
        });
        println!("rare loss, {others} others: no different {wrong:.3}");
        assert!(wrong <= STANDARD.beta);
    }
}
