//! Converts between classic's angles and Tank Royale's.
//!
//! Classic counts radians clockwise from north, and Tank Royale degrees anticlockwise from east.

/// Tank Royale's direction, in [0, 360), for a classic heading.
pub fn direction(heading: f64) -> f64 {
    // A tiny negative angle is rounded up to a whole lap, which the second step takes away.
    (90.0 - heading.to_degrees()).rem_euclid(360.0) % 360.0
}

/// The classic turn for so many degrees to the left.
pub fn classic_turn(left: f64) -> f64 {
    -left.to_radians()
}

/// The degrees to the left, in [-180, 180), of a classic turn.
pub fn left_turn(turn: f64) -> f64 {
    (180.0 - turn.to_degrees()).rem_euclid(360.0) - 180.0
}

#[cfg(test)]
mod tests {
    use std::f64::consts::{FRAC_PI_2, PI, TAU};

    use super::*;

    #[test]
    fn the_compass_points_keep_their_places() {
        let north_east_south_west = [0.0, FRAC_PI_2, PI, 3.0 * FRAC_PI_2, TAU];
        let expected = [90.0, 0.0, 270.0, 180.0, 90.0];
        assert_eq!(north_east_south_west.map(direction), expected);
    }

    #[test]
    fn a_direction_is_never_a_whole_lap() {
        assert!(direction(FRAC_PI_2.next_up()) < 360.0);
    }

    #[test]
    fn a_turn_to_the_left_raises_the_direction() {
        assert!((direction(classic_turn(30.0)) - 120.0).abs() < 1e-9);
    }

    #[test]
    fn a_turn_across_north_is_the_short_one() {
        let (west_of_north, east_of_north) = (355f64.to_radians(), 5f64.to_radians());
        assert!((left_turn(west_of_north - east_of_north) - 10.0).abs() < 1e-9);
        assert!((left_turn(east_of_north - west_of_north) + 10.0).abs() < 1e-9);
    }
}
