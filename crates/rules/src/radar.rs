//! What a radar sweep sees.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::angle::{absolute, degrees, radians, relative};
use super::event::Event;
use super::game::Game;
use super::geometry::{HALF_ROBOT, Hitbox, Point};
use super::math::{atan2, hypot, sin_cos};
use super::ramming::direction;

const RANGE: f64 = 1200.0;
/// A little more than the distance from a box's centre to its corners.
const BOX_RADIUS: f64 = 26.0;

/// A rough sweep, which answers for boxes too far inside or outside it for precision to matter.
pub(super) struct Wedge {
    origin: Point,
    /// The directions of its edges, the second clockwise of the first.
    edges: [Point; 2],
}

/// The direction of a heading in [-π, 3π], to within 0.0001, without a branch.
fn rough_direction(heading: f64) -> Point {
    // The series are short for an eighth of the angle, which is then doubled three times.
    let angle = (heading - PI) / 8.0;
    let square = angle * angle;
    let mut sin =
        angle * (1.0 + square * (-1.0 / 6.0 + square * (1.0 / 120.0 - square * (1.0 / 5040.0))));
    let mut cos = 1.0 + square * (-0.5 + square * (1.0 / 24.0 - square * (1.0 / 720.0)));
    for _ in 0..3 {
        (sin, cos) = (2.0 * sin * cos, cos * cos - sin * sin);
    }
    Point { x: -sin, y: -cos }
}

impl Wedge {
    /// None for the odd sweep that a start heading beyond one lap gives.
    pub(super) fn new(origin: Point, from_heading: f64, sweep: f64) -> Option<Self> {
        let edges =
            [sweep.min(0.0), sweep.max(0.0)].map(|turned| rough_direction(from_heading + turned));
        ((0.0..=TAU).contains(&from_heading) && sweep.abs() < FRAC_PI_2)
            .then_some(Wedge { origin, edges })
    }

    pub(super) fn clear_case(&self, target: &Hitbox) -> Option<bool> {
        let offset = target.centre().minus(self.origin);
        let depth = offset.cross(self.edges[0]).min(self.edges[1].cross(offset));
        if depth < -BOX_RADIUS {
            return Some(false);
        }
        // A box whose centre is ahead and just outside still holds a point of the edge.
        let ahead = |edge: Point| edge.x * offset.x + edge.y * offset.y > BOX_RADIUS;
        let in_range = offset.x * offset.x + offset.y * offset.y < (RANGE - BOX_RADIUS).powi(2);
        (depth > 1.0 - HALF_ROBOT && in_range && self.edges.into_iter().all(ahead)).then_some(true)
    }
}

/// The slice of a circle that a radar swept, in the terms of Java's `Arc2D`: a square frame, and
/// angles in degrees that grow from east toward low y.
pub(super) struct Pie {
    frame: Hitbox,
    centre: Point,
    start: f64,
    extent: f64,
    rim: [Point; 2],
}

fn half_lap(angle: f64) -> f64 {
    match angle {
        _ if angle > 180.0 => angle - 360.0,
        _ if angle <= -180.0 => angle + 360.0,
        _ => angle,
    }
}

impl Pie {
    pub(super) fn new(origin: Point, from_heading: f64, sweep: f64) -> Self {
        let low = origin.minus(Point { x: RANGE, y: RANGE });
        let framed = |x: f64, y: f64| Point {
            x: low.x + x * (2.0 * RANGE),
            y: low.y + y * (2.0 * RANGE),
        };
        let start = 180.0 * absolute(from_heading - FRAC_PI_2) / PI;
        let extent = 180.0 * sweep / PI;
        let rim = [-start, -start - extent].map(|angle| {
            let (sin, cos) = sin_cos(radians(angle));
            framed(cos * 0.5 + 0.5, sin * 0.5 + 0.5)
        });
        Pie {
            frame: Hitbox {
                low,
                high: framed(1.0, 1.0),
            },
            centre: framed(0.5, 0.5),
            start,
            extent,
            rim,
        }
    }

    pub(super) fn touches(&self, target: &Hitbox) -> bool {
        target.meets(self.centre, self.rim[0])
            || (self.extent != 0.0
                && self.frame.overlaps(target)
                && (self.bulges_into(target)
                    || target.meets(self.centre, self.rim[1])
                    || target
                        .corners()
                        .into_iter()
                        .any(|corner| self.holds(corner))))
    }

    /// Whether the pie reaches the box along one of the four axes.
    fn bulges_into(&self, target: &Hitbox) -> bool {
        let Hitbox { low, high } = *target;
        let tips = [self.centre, self.rim[0], self.rim[1]];
        let reaches = |angle: f64, short_of: &dyn Fn(&Point) -> bool| {
            tips.iter().all(short_of) && self.spans(angle)
        };
        let level = (low.y..=high.y).contains(&self.centre.y);
        let plumb = (low.x..=high.x).contains(&self.centre.x);
        (level && (reaches(0.0, &|p| p.x < high.x) || reaches(180.0, &|p| p.x > low.x)))
            || (plumb && (reaches(90.0, &|p| p.y > low.y) || reaches(270.0, &|p| p.y < high.y)))
    }

    fn holds(&self, point: Point) -> bool {
        let offset = point.minus(self.frame.low);
        let [x, y] = [offset.x, offset.y].map(|along| along / (2.0 * RANGE) - 0.5);
        x * x + y * y < 0.25 && self.spans(-degrees(atan2(y, x)))
    }

    fn spans(&self, angle: f64) -> bool {
        let ahead = (half_lap(angle) - half_lap(self.start)) * self.extent.signum();
        (if ahead < 0.0 { ahead + 360.0 } else { ahead }) < self.extent.abs()
    }
}

impl Game {
    pub(super) fn scan(&mut self, scanner: usize) {
        let order = self.random.defer_shuffle(self.robots.len());
        let robot = &mut self.robots[scanner];
        robot.sweep = None;
        if !robot.alive {
            return;
        }
        let scanning = std::mem::take(&mut robot.scanning);
        let (gun_before, radar_before) = robot.aim_before;
        robot.radar_with_gun =
            scanning && gun_before == radar_before && robot.gun_heading == robot.radar_heading;
        if !scanning || robot.entrant.droid {
            return;
        }
        let sweep = match robot.radar_heading - radar_before {
            sweep if sweep < -PI => sweep + TAU,
            sweep if sweep > PI => sweep - TAU,
            sweep => sweep,
        };
        robot.sweep = Some((radar_before, sweep));
        let origin = robot.position;
        let wedge = Wedge::new(origin, radar_before, sweep);
        let found = self.search.run(order, self.robots.len(), |i| {
            let other = &self.robots[i];
            i != scanner && other.alive && {
                let exactly = || Pie::new(origin, radar_before, sweep).touches(&other.hitbox);
                wedge
                    .as_ref()
                    .and_then(|wedge| wedge.clear_case(&other.hitbox))
                    .unwrap_or_else(exactly)
            }
        });
        for place in 0..found.len() {
            self.report_scan(scanner, self.search.found[place]);
        }
    }

    fn report_scan(&mut self, scanner: usize, target: usize) {
        let (robot, other) = (&self.robots[scanner], &self.robots[target]);
        let offset = other.position.minus(robot.position);
        let event = Event::ScannedRobot {
            robot: self.seen_by(scanner, target),
            energy: other.energy,
            bearing: relative(direction(robot, other) - robot.heading),
            distance: hypot(offset.x, offset.y),
            heading: other.heading,
            velocity: other.velocity,
        };
        self.send_event(scanner, event);
    }
}
