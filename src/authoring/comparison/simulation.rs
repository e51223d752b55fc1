//! The error rates, counted over seeded comparisons whose true difference is known.

use jarena_rules::Random;

use super::sequential::{MAX_DIFFERENCE, SequentialTest, Standard, Verdict};

const RUNS: usize = 400;
const MAX_PAIRS: usize = 300;
const STANDARD: Standard = Standard {
    margin: 5.0,
    alpha: 0.1,
    beta: 0.05,
};

/// Draws a season of differences, whose mean is 0 on average. None is beyond 95.
type Noise = fn(&mut Random) -> Vec<f64>;

fn bell(random: &mut Random) -> f64 {
    (0..3).map(|_| 10.0 * random.double() - 5.0).sum()
}

const NOISES: [(&str, Noise); 6] = [
    ("bell", |random| vec![bell(random)]),
    ("all or nothing", |random| {
        vec![if random.double() < 0.5 { -95.0 } else { 95.0 }]
    }),
    // A small steady gain that a rare crash pays for: what fools a t-test.
    ("skewed", |random| {
        vec![if random.double() < 0.05 { -95.0 } else { 5.0 }]
    }),
    ("Cauchy's tails", |random| {
        let angle = std::f64::consts::PI * (random.double() - 0.5);
        vec![(3.0 * angle.tan()).clamp(-95.0, 95.0)]
    }),
    ("unequal opponents", |random| {
        let effects = [20.0, 20.0, 20.0, 10.0, 0.0, -70.0];
        effects.map(|effect| effect + bell(random)).into()
    }),
    // The first half of a season would pass for proof.
    ("opponents sorted by effect", |random| {
        let effects = (0..30).map(|place| if place < 15 { 40.0 } else { -40.0 });
        effects.map(|effect| effect + bell(random)).collect()
    }),
];

fn simulate(noise: Noise, truth: f64, runs: usize) -> impl Iterator<Item = SequentialTest> {
    let mut random = Random::new(1);
    (0..runs).map(move |_| {
        let (mut test, mut pairs) = (SequentialTest::new(STANDARD), 0);
        while test.verdict() == Verdict::Undecided && pairs < MAX_PAIRS {
            let season: Vec<_> = noise(&mut random).iter().map(|n| n + truth).collect();
            assert!(season.iter().all(|one| one.abs() <= MAX_DIFFERENCE));
            test.add_season(&season);
            pairs += season.len();
        }
        test
    })
}

fn rate(noise: Noise, truth: f64, verdicts: &[Verdict]) -> f64 {
    let counted = simulate(noise, truth, RUNS).filter(|test| verdicts.contains(&test.verdict()));
    counted.count() as f64 / RUNS as f64
}

#[test]
fn equal_versions_are_called_different_no_more_often_than_alpha() {
    for (name, noise) in NOISES {
        let rate = rate(noise, 0.0, &[Verdict::Better, Verdict::Worse]);
        println!("{name}: {rate}");
        assert!(rate <= STANDARD.alpha, "{name}: {rate}");
    }
}

#[test]
fn a_difference_of_the_margin_is_called_none_no_more_often_than_beta() {
    for (name, noise) in NOISES {
        for truth in [-STANDARD.margin, STANDARD.margin] {
            let rate = rate(noise, truth, &[Verdict::NoDifferent]);
            println!("{name}, {truth}: {rate}");
            assert!(rate <= STANDARD.beta, "{name}, {truth}: {rate}");
        }
    }
}

#[test]
fn the_interval_holds_the_truth_where_the_test_stops() {
    let (truth, runs) = (3.0, 60);
    for (name, noise) in NOISES {
        let intervals = simulate(noise, truth, runs).map(|test| test.interval());
        let misses = intervals.filter(|[low, high]| !(low..=high).contains(&&truth));
        let rate = misses.count() as f64 / runs as f64;
        assert!(rate <= STANDARD.alpha, "{name}: {rate}");
    }
}

#[test]
fn the_right_verdict_is_reached_and_the_interval_agrees() {
    let (_, bell) = NOISES[0];
    for test in simulate(bell, 6.0, 20) {
        assert_eq!(test.verdict(), Verdict::Better);
        assert!(test.interval()[0] >= 0.0);
    }
    for test in simulate(bell, -6.0, 20) {
        assert_eq!(test.verdict(), Verdict::Worse);
        assert!(test.interval()[1] <= 0.0);
    }
    for test in simulate(bell, 0.0, 20) {
        let [low, high] = test.interval();
        assert_eq!(test.verdict(), Verdict::NoDifferent);
        assert!(-STANDARD.margin < low && low < high && high < STANDARD.margin);
    }
}
