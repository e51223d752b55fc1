//! Boxes, bullets' steps and radar sweeps.

use std::f64::consts::{FRAC_PI_2, TAU};

use proptest::prelude::*;

use super::seeded;
use crate::angle::radians;
use crate::geometry::{Hitbox, Point, Segment};
use crate::math::sin_cos;
use crate::radar::{Pie, Wedge};

/// Body, gun and radar all turning the same way at full rate.
const WIDEST_SWEEP: f64 = radians(75.0);

fn point(low: f64, high: f64) -> impl Strategy<Value = Point> {
    (low..high, low..high).prop_map(|(x, y)| Point { x, y })
}

fn away(from: Point, heading: f64, distance: f64) -> Point {
    let (sin, cos) = sin_cos(heading);
    Point {
        x: from.x + distance * sin,
        y: from.y + distance * cos,
    }
}

fn heading() -> impl Strategy<Value = f64> {
    prop_oneof![0.0..TAU, (0..=4).prop_map(|n| f64::from(n) * FRAC_PI_2)]
}

fn sweep() -> impl Strategy<Value = f64> {
    prop_oneof![
        4 => -WIDEST_SWEEP..WIDEST_SWEEP,
        1 => -1e-13..1e-13,
        1 => Just(0.0),
    ]
}

proptest! {
    #![proptest_config(seeded(30_000))]

    /// Most boxes are put where the shortcut is closest to being wrong: by an edge or the rim.
    #[test]
    fn the_radars_shortcut_never_disagrees_with_the_full_test(
        origin in point(18.0, 4982.0),
        from in heading(),
        sweep in sweep(),
        direction in prop_oneof![Just(0.0), Just(1.0), 0.0..1.0, -8.0..8.0],
        distance in prop_oneof![-60.0..60.0, -1300.0..1300.0, 1150.0..1250.0],
        nudge in point(-30.0, 30.0),
    ) {
        let pie = Pie::new(origin, from, sweep);
        let target = Hitbox::around(away(origin, from + direction * sweep, distance).minus(nudge));
        if let Some(seen) = Wedge::new(origin, from, sweep).and_then(|wedge| wedge.clear_case(&target)) {
            prop_assert_eq!(seen, pie.touches(&target));
        }
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn a_sweep_sees_what_it_crosses_within_range_only(
        origin in point(18.0, 4982.0),
        from in heading(),
        sweep in sweep(),
        direction in 0.0..=1.0,
        distance in 0.0..1217.0,
    ) {
        let pie = Pie::new(origin, from, sweep);
        let sees = |distance| pie.touches(&Hitbox::around(away(origin, from + direction * sweep, distance)));
        prop_assert!(sees(distance));
        prop_assert!(!sees(1226.0 + distance));
        prop_assert!(!sees(-50.0 - distance));
    }

    #[test]
    fn a_step_meets_a_box_unless_a_line_separates_them(
        from in point(60.0, 140.0),
        to in point(60.0, 140.0),
    ) {
        let target = Hitbox::around(Point { x: 100.0, y: 100.0 });
        let beside = |a: f64, b: f64| a.max(b) < 82.0 || a.min(b) > 118.0;
        let sides = target.corners().map(|corner| to.minus(from).cross(corner.minus(from)) > 0.0);
        let apart = beside(from.x, to.x) || beside(from.y, to.y) || sides == [sides[0]; 4];
        prop_assert_eq!(target.meets(from, to), !apart);
    }
}

#[test]
fn a_step_touches_the_circle_only_within_its_radius() {
    let centre = Point { x: 100.0, y: 100.0 };
    for ((x, y), (to_x, to_y), touches) in [
        // Past its side, with both ends outside.
        ((92.0, 118.0), (108.0, 118.0), true),
        ((92.0, 118.01), (108.0, 118.01), false),
        // Through a corner of the square.
        ((110.0, 122.0), (122.0, 110.0), false),
        // Head on, and away.
        ((65.0, 100.0), (81.99, 100.0), false),
        ((65.0, 100.0), (82.0, 100.0), true),
        ((117.0, 100.0), (130.0, 100.0), true),
        ((119.0, 100.0), (130.0, 100.0), false),
    ] {
        let (from, to) = (Point { x, y }, Point { x: to_x, y: to_y });
        let step = Segment { from, to };
        assert_eq!(step.comes_within(18.0, centre), touches, "{step:?}");
    }
}
