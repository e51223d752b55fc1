//! Trigonometry, angles and speeds.

use std::f64::consts::{PI, TAU};

use proptest::prelude::*;

use super::seeded;
use crate::angle::{absolute, relative, snapped};
use crate::driving::next_velocity;
use crate::math::{atan2, hypot, max, min, sin_cos, tan};

#[test]
fn trigonometry_has_the_bits_of_strict_math() {
    let vectors = include_str!("strict_math.txt");
    let rows: Vec<&str> = vectors
        .lines()
        .filter(|row| !row.starts_with('#'))
        .collect();
    assert!(!rows.is_empty());
    for row in rows {
        let values: Vec<f64> = row.split(' ').map(|word| word.parse().unwrap()).collect();
        let (a, b) = (values[0], values[1]);
        let (sin, cos) = sin_cos(a);
        let ours = [a, b, sin, cos, tan(a), atan2(a, b), hypot(a, b)];
        let bits = |values: &[f64]| values.iter().map(|x| x.to_bits()).collect::<Vec<_>>();
        assert_eq!(bits(&ours), bits(&values), "{ours:?} against {row}");
    }
}

#[test]
fn min_and_max_treat_nan_and_zeros_as_java_does() {
    for (a, b) in [(f64::NAN, 1.0), (1.0, f64::NAN)] {
        assert!(min(a, b).is_nan() && max(a, b).is_nan());
    }
    for (a, b) in [(0.0, -0.0), (-0.0, 0.0)] {
        assert!(min(a, b).is_sign_negative() && max(a, b).is_sign_positive());
    }
}

#[test]
fn the_ends_of_each_range_of_angles_are_classics() {
    assert_eq!(absolute(-1e-20), TAU);
    assert_eq!(absolute(TAU), 0.0);
    assert_eq!(relative(PI), -PI);
    assert_eq!(snapped(-0.000009), 0.0);
    assert_eq!(snapped(PI + 0.000009), PI);
    assert_eq!(snapped(PI + 0.000011), PI + 0.000011);
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn sine_and_cosine_are_within_rounding_of_another_library(angle in -20_000.0..20_000.0) {
        let (sin, cos) = sin_cos(angle);
        prop_assert!((sin - libm::sin(angle)).abs() <= f64::EPSILON * sin.abs());
        prop_assert!((cos - libm::cos(angle)).abs() <= f64::EPSILON * cos.abs());
    }

    #[test]
    fn hypot_is_within_rounding_of_another_library(x in -5e3..5e3, y in -5e3..5e3) {
        prop_assert!((hypot(x, y) - libm::hypot(x, y)).abs() <= f64::EPSILON * hypot(x, y));
    }

    #[test]
    fn a_reduced_angle_is_in_range_and_points_the_same_way(angle in -100.0..100.0) {
        prop_assert!((0.0..=TAU).contains(&absolute(angle)));
        prop_assert!((-PI..PI).contains(&relative(angle)));
        for reduced in [absolute(angle), relative(angle)] {
            let laps = (angle - reduced) / TAU;
            prop_assert!((laps - laps.round()).abs() < 1e-12);
        }
    }

    #[test]
    fn speed_rises_by_at_most_one_and_falls_by_at_most_two(
        velocity in -8.0..=8.0f64,
        distance in -50.0..50.0,
        limit in 0.0..=8.0f64,
    ) {
        let next = next_velocity(velocity, distance, limit);
        prop_assert!((next - velocity).abs() <= 2.0 + 1e-12);
        prop_assert!(next.abs() <= velocity.abs() + 1.0 + 1e-12);
        prop_assert!(next.abs() <= limit.max(velocity.abs() - 2.0) || velocity * distance < 0.0);
    }

    #[test]
    fn a_move_from_rest_ends_on_its_target_without_overshooting(
        mut distance in 0.0..300.0,
        limit in 1.0..=8.0,
    ) {
        let mut velocity = 0.0;
        for _ in 0..310 {
            velocity = next_velocity(velocity, distance, limit);
            distance -= velocity;
            prop_assert!(distance > -1e-9);
        }
        prop_assert_eq!((distance, velocity), (0.0, 0.0));
    }
}
