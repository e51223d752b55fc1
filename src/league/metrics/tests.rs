use super::*;

fn duel(a: u32, b: u32, scores: [i64; 2]) -> ((u32, u32), Tally) {
    let points = [(a, scores[0], 3), (b, scores[1], 1)];
    let points = points.map(|(robot, score, firsts)| Points {
        robot,
        score,
        firsts,
    });
    Tally::all_of(4, &points).next().unwrap()
}

fn pairings(robots: u32, duels: impl IntoIterator<Item = ((u32, u32), Tally)>) -> Pairings {
    let mut pairings = Pairings::new((0..robots).map(|robot| format!("r{robot}")).collect());
    duels
        .into_iter()
        .for_each(|(pair, tally)| pairings.add(pair, tally));
    pairings
}

fn rank(pairings: Pairings) -> Ranking {
    Ranking::of(
        pairings,
        BattleSize {
            contestants: 2,
            rounds: 35,
        },
    )
}

fn ids(ranking: &Ranking) -> Vec<&str> {
    ranking.rows().iter().map(|row| &*row.id).collect()
}

#[test]
fn a_tally_is_the_same_from_either_side() {
    let (_, tally) = duel(0, 1, [1, 6]);
    assert_eq!(duel(1, 0, [1, 6]), ((0, 1), tally.reversed()));
    assert_eq!(duel(0, 1, [0, 0]).1.score(), 50.0);
    assert_eq!(duel(0, 1, [i64::MAX; 2]).1.score(), 50.0);
}

#[test]
fn an_even_pairing_is_half_a_win_though_its_shares_were_rounded() {
    let ranking = rank(pairings(2, [[2, 1], [2, 1], [1, 5]].map(|s| duel(0, 1, s))));
    for row in ranking.rows() {
        assert_eq!((row.aps, row.pwin), (50.0, 50.0));
    }
}

#[test]
fn a_battle_that_is_taken_out_leaves_no_trace() {
    let mut withdrawn = Tally::default();
    withdrawn -= duel(0, 2, [5, 9]).1;
    let kept = duel(0, 1, [3, 1]);
    let with = rank(pairings(3, [duel(0, 2, [5, 9]), kept, ((0, 2), withdrawn)]));
    assert_eq!(with.rows(), rank(pairings(3, [kept])).rows());
}

#[test]
fn a_robot_without_battles_comes_last_with_finite_figures() {
    let ranking = rank(pairings(3, [duel(1, 2, [9, 0])]));
    assert_eq!(ids(&ranking), ["r1", "r2", "r0"]);
    let row = ranking.row("r0").unwrap();
    assert_eq!(
        [row.aps, row.pwin, row.survival, row.anpp, row.vote],
        [0.0; 5]
    );
    assert_eq!(
        (row.glicko2, row.aps_error, row.complete),
        (1500.0, None, false)
    );
    assert_eq!(ranking.opponents("r0"), []);
}

#[test]
fn a_class_is_ranked_by_its_own_pairings() {
    let all = pairings(
        3,
        [duel(0, 1, [0, 1]), duel(0, 2, [1, 0]), duel(1, 2, [1, 3])],
    );
    let class = rank(all.among(|robot| robot > 0));
    assert_eq!(ids(&class), ["r2", "r1"]);
    assert!(class.rows().iter().all(|row| row.complete));
    let [opponent] = &class.opponents("r2")[..] else {
        panic!()
    };
    assert_eq!((opponent.rank, opponent.opponent_aps), (2, 25.0));
    assert_eq!(
        (opponent.score, opponent.survival, opponent.npp),
        (75.0, 25.0, 100.0)
    );
    assert_eq!((opponent.error, opponent.knn_pbi), (None, None));
}

#[test]
fn many_battles_are_all_counted_and_equal_ones_have_next_to_no_error() {
    let ranking = rank(pairings(3, (0..10_000).map(|i| duel(0, 1 + i % 2, [3, 4]))));
    let row = ranking.row("r0").unwrap();
    assert_eq!(row.battles, 10_000);
    assert!((0.0..0.001).contains(&row.aps_error.unwrap()));
}

/// How often the interval of a robot's APS holds 50, where all robots are equal. Each battle has
/// that robot and these others.
fn coverage(battles: &[&[u32]]) -> f64 {
    let mut random = jarena_rules::Random::new(1);
    let size = BattleSize {
        contestants: 1 + battles[0].len(),
        rounds: 35,
    };
    let holds = |_: &u32| {
        let mut all = pairings(1 + battles.concat().into_iter().max().unwrap(), []);
        for others in battles {
            let points = [0].iter().chain(*others).map(|&robot| Points {
                robot,
                score: (10_000.0 + 1000.0 * crate::statistics::tests::bell(&mut random)) as i64,
                firsts: 0,
            });
            let points: Vec<_> = points.collect();
            Tally::all_of(35, &points).for_each(|(pair, tally)| all.add(pair, tally));
        }
        let row = Ranking::of(all, size).row("r0").unwrap().clone();
        (row.aps - 50.0).abs() <= row.aps_error.unwrap()
    };
    (0..1000).filter(holds).count() as f64 / 1000.0
}

#[test]
fn the_interval_covers_few_duels_single_battles_and_melees() {
    let melee: &[u32] = &[1, 2, 3, 4, 5, 6, 7, 8, 9];
    for battles in [
        &[&[1][..]; 2][..],
        &[&[1], &[1], &[2], &[2], &[3], &[3]],
        &[&[&[1][..]; 20][..], &[&[2], &[3], &[4], &[5]]].concat(),
        &[melee; 2],
        &[melee; 10],
    ] {
        // An exact interval holds in 95% of the runs, give or take 0.7.
        assert!(coverage(battles) >= 0.935, "{battles:?}");
    }
}

#[test]
fn glicko_finds_the_order_of_a_large_table() {
    let robots = 150;
    let strength = |robot: u32| (1000.0 * 1.03_f64.powi(robot as i32)) as i64;
    let pairs = (0..robots).flat_map(|a| (0..a).map(move |b| (a, b)));
    let duels = pairs.map(|(a, b)| duel(a, b, [strength(a), strength(b)]));
    let ranking = rank(pairings(robots, duels));
    for pair in ranking.rows().windows(2) {
        // A factor of 1.03 in the odds is 5.1 points.
        let gap = pair[0].glicko2 - pair[1].glicko2;
        assert!((4.0..6.0).contains(&gap), "{pair:?}");
    }
}
