//! Angles in radians: 0 is north and clockwise is positive.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

const NEAR: f64 = 0.00001;

pub const fn radians(degrees: f64) -> f64 {
    degrees * 0.017453292519943295
}

pub const fn degrees(radians: f64) -> f64 {
    radians * 57.29577951308232
}

/// `angle % TAU`, without the slow division for angles that are less than two laps out.
fn remainder(angle: f64) -> f64 {
    if angle.abs() < TAU {
        angle
    } else if angle.abs() < 2.0 * TAU {
        // The difference of two numbers this close is exact.
        (angle.abs() - TAU).copysign(angle)
    } else {
        angle % TAU
    }
}

/// Reduces to a heading. A tiny negative angle gives exactly 2π, as in classic.
pub fn absolute(angle: f64) -> f64 {
    let rest = remainder(angle);
    if rest < 0.0 { TAU + rest } else { rest }
}

/// Reduces to a bearing in [-π, π).
pub fn relative(angle: f64) -> f64 {
    match remainder(angle) {
        rest if rest >= PI => rest - TAU,
        rest if rest < -PI => rest + TAU,
        rest => rest,
    }
}

/// Reduces to a heading, which snaps to a compass point that is very near.
pub fn snapped(angle: f64) -> f64 {
    let heading = absolute(angle);
    [0.0, FRAC_PI_2, PI, 3.0 * PI / 2.0, TAU]
        .into_iter()
        .find(|point| is_near(heading, *point))
        .map_or(heading, remainder)
}

pub fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() < NEAR
}
