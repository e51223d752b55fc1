//! What a radar sweep sees.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::angle::{absolute, degrees, radians, relative};
use super::collision::direction;
use super::event::Event;
use super::game::Game;
use super::geometry::{Hitbox, Point};
use super::math::{atan2, hypot, sin_cos};

const RANGE: f64 = 1200.0;
/// A little more than the distance from a box's centre to its corners.
const BOX_RADIUS: f64 = 26.0;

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

    pub(super) fn sees(&self, target: &Hitbox) -> bool {
        self.clear_case(target)
            .unwrap_or_else(|| self.touches(target))
    }

    /// The answer for a box that is too far inside or outside for rounding to matter.
    pub(super) fn clear_case(&self, target: &Hitbox) -> Option<bool> {
        let offset = target.centre().minus(self.centre);
        let [first, last] = self.rim.map(|end| end.minus(self.centre).cross(offset));
        let depth = if self.extent > 0.0 {
            last.min(-first)
        } else {
            first.min(-last)
        };
        let in_range = offset.x * offset.x + offset.y * offset.y < (RANGE - BOX_RADIUS).powi(2);
        if depth < -BOX_RADIUS * RANGE {
            Some(false)
        } else {
            (depth > RANGE && in_range).then_some(true)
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
        let mut pie = None;
        let found = self.search.run(order, self.robots.len(), |i| {
            let other = &self.robots[i];
            i != scanner && other.alive && {
                let pie = pie.get_or_insert_with(|| Pie::new(origin, radar_before, sweep));
                pie.sees(&other.hitbox)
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
        self.tell(scanner, event);
    }
}
