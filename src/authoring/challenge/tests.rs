use super::{LineReport, Report};
use crate::authoring::Estimate;
use crate::authoring::results::{Played, Points};
use crate::formats::Challenge;

/// Student's factor for a 95% interval of two battles.
const STUDENT: f64 = 12.706_204_736;

fn challenge(text: &str) -> Challenge {
    Challenge::parse(text.as_bytes()).unwrap()
}

/// Each battle has each robot's score, survival, bullet damage and firsts, the challenger's first.
fn line(style: &str, battles: &[&[[i64; 4]]]) -> LineReport {
    let points = |&[score, survival, bullet_damage, firsts]: &[i64; 4]| Points {
        id: String::new(),
        score,
        survival,
        bullet_damage,
        firsts: firsts as u32,
    };
    let played = Vec::from_iter(battles.iter().map(|robots| Played {
        challenger: points(&robots[0]),
        opponents: robots[1..].iter().map(points).collect(),
        ..Played::default()
    }));
    let ids = vec![String::new(); battles.first().map_or(1, |robots| robots.len() - 1)];
    let challenge = challenge(&format!("T\n{style}\n10\na.A"));
    LineReport::new(&challenge, ids, &Vec::from_iter(&played), None)
}

#[track_caller]
fn assert_near(estimate: Option<Estimate>, score: f64, error: Option<f64>) {
    let found = estimate.unwrap();
    let gap = found.margin().unwrap_or(-1.0) - error.unwrap_or(-1.0);
    assert!(
        (found.score - score).abs() < 1e-9 && gap.abs() < 1e-6,
        "{found:?}"
    );
}

#[test]
fn each_style_has_its_formula_and_survives_a_battle_without_points() {
    for (style, expected, of_nothing) in [
        ("PERCENT_SCORE", 75.0, 50.0),
        ("SURVIVAL_SCORE", 80.0, 50.0),
        ("SURVIVAL_FIRSTS", 70.0, 50.0),
        ("BULLET_DAMAGE", 62.0, 0.0),
        ("MOVEMENT_CHALLENGE", 87.0, 100.0),
    ] {
        let score = line(style, &[&[[1500, 400, 620, 7], [500, 100, 130, 3]]]).score;
        let nothing = line(style, &[&[[0; 4]; 2][..]; 2]).score;
        assert_near(score.pooled, expected, None);
        assert_near(score.mean, expected, None);
        // Three of the 20 rounds could have gone otherwise.
        assert_near(nothing.pooled, of_nothing, Some(15.0));
        assert_near(nothing.mean, of_nothing, Some(15.0));
    }
}

fn uneven() -> LineReport {
    line(
        "PERCENT_SCORE",
        &[&[[240; 4], [60; 4]], &[[20; 4], [80; 4]]],
    )
}

#[test]
fn pooling_gives_more_weight_to_a_battle_with_more_points() {
    // Shares of 80 and 20; the battles lie 45 points from 65%, of a mean total of 200.
    assert_near(uneven().score.mean, 50.0, Some(STUDENT * 30.0));
    assert_near(uneven().score.pooled, 65.0, Some(STUDENT * 22.5));
}

#[test]
fn a_melee_averages_its_opponents_battle_by_battle() {
    let battles: [&[_]; 2] = [&[[30; 4], [10; 4], [90; 4]], &[[30; 4], [90; 4], [10; 4]]];
    let melee = line("PERCENT_SCORE", &battles);
    assert_near(melee.opponents[0].score.mean, 50.0, Some(STUDENT * 25.0));
    assert_near(melee.score.mean, 50.0, Some(15.0));
    assert_near(melee.score.pooled, 37.5, Some(15.0));
}

#[test]
fn groups_count_equally_and_lines_without_battles_not_at_all() {
    let challenge = challenge("T\nPERCENT_SCORE\n10\nG {\na.A\na.B\na.C\n}\na.D");
    let third = line("PERCENT_SCORE", &[&[[1; 4], [2; 4]][..]; 2]);
    let lines = [uneven(), uneven(), line("PERCENT_SCORE", &[]), third];
    let report = Report::of_lines(&challenge, String::new(), lines.into_iter());
    let error = STUDENT / 2f64.sqrt();
    assert_near(report.groups[0].score.mean, 50.0, Some(error * 30.0));
    assert_near(
        report.score.mean,
        (50.0 + 100.0 / 3.0) / 2.0,
        Some(error * 15.0),
    );
    assert_near(
        report.score.pooled,
        (65.0 + 33.33) / 2.0,
        Some(error * 11.25),
    );
    assert_eq!((report.seasons, report.battles), (0, 6));
}
