//! Points, segments and robots' boxes.

use serde::{Deserialize, Serialize};

pub const ROBOT_SIZE: f64 = 36.0;
pub const HALF_ROBOT: f64 = ROBOT_SIZE / 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn plus(self, other: Point) -> Point {
        Point {
            x: self.x + other.x,
            y: self.y + other.y,
        }
    }

    pub fn minus(self, other: Point) -> Point {
        Point {
            x: self.x - other.x,
            y: self.y - other.y,
        }
    }

    pub fn dot(self, other: Point) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Point) -> f64 {
        self.x * other.y - self.y * other.x
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Segment {
    pub from: Point,
    pub to: Point,
}

impl Segment {
    /// Whether two bullets' steps cross. Rounding lets distant steps on one line cross too, as
    /// in classic, so nothing may be ruled out by distance.
    pub fn crosses(&self, other: &Segment) -> bool {
        let theirs = other.to.minus(other.from);
        let ours = self.to.minus(self.from);
        let apart = other.from.minus(self.from);
        let scale = theirs.cross(ours);
        let within =
            |part: f64| part.abs() <= 2.0 * scale.abs() && (0.0..=1.0).contains(&(part / scale));
        within(ours.cross(apart)) && within(theirs.cross(apart))
    }

    pub fn comes_within(&self, radius: f64, centre: Point) -> bool {
        let (way, apart) = (self.to.minus(self.from), centre.minus(self.from));
        let along = apart.dot(way);
        let beyond = centre.minus(self.to);
        if along <= 0.0 {
            apart.dot(apart) <= radius * radius
        } else if along >= way.dot(way) {
            beyond.dot(beyond) <= radius * radius
        } else {
            way.cross(apart) * way.cross(apart) <= radius * radius * way.dot(way)
        }
    }
}

/// The last steps of the bullets in flight, packed so that one pass of vector instructions can
/// rule out a crossing.
#[derive(Clone, Debug, Default)]
pub struct Steps {
    x: Vec<f64>,
    y: Vec<f64>,
    dx: Vec<f64>,
    dy: Vec<f64>,
}

impl Steps {
    pub fn clear(&mut self) {
        for column in [&mut self.x, &mut self.y, &mut self.dx, &mut self.dy] {
            column.clear();
        }
    }

    /// Adds a step, and returns its slot.
    pub fn push(&mut self, step: Segment) -> usize {
        self.x.push(step.from.x);
        self.y.push(step.from.y);
        self.dx.push(step.to.x - step.from.x);
        self.dy.push(step.to.y - step.from.y);
        self.x.len() - 1
    }

    /// Replaces a step. Returns false only if it crosses none of the others.
    pub fn replace(&mut self, slot: usize, step: Segment) -> bool {
        let ours = step.to.minus(step.from);
        let starts = self.x.iter().zip(&self.y);
        let ways = self.dx.iter().zip(&self.dy);
        let mut near = 0u64;
        for ((&x, &y), (&dx, &dy)) in starts.zip(ways) {
            let (theirs, apart) = (Point { x: dx, y: dy }, Point { x, y }.minus(step.from));
            let bound = 1.01 * theirs.cross(ours).abs();
            near +=
                u64::from((ours.cross(apart).abs() < bound) & (theirs.cross(apart).abs() < bound));
        }
        (self.x[slot], self.y[slot]) = (step.from.x, step.from.y);
        (self.dx[slot], self.dy[slot]) = (ours.x, ours.y);
        near > 0
    }
}

/// A robot's square. It never rotates, and classic keeps its corner in 32-bit floats.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hitbox {
    pub low: Point,
    pub high: Point,
}

/// For each axis, whether a point is below (-1), within (0) or above (1) a box.
type Sides = (i8, i8);

impl Hitbox {
    /// The box of a robot that has never been placed.
    pub const NOWHERE: Hitbox = {
        let far = Point { x: -1e9, y: -1e9 };
        Hitbox {
            low: far,
            high: far,
        }
    };

    pub fn around(centre: Point) -> Self {
        let edge = |middle: f64| f64::from((middle - HALF_ROBOT) as f32);
        let (x, y) = (edge(centre.x), edge(centre.y));
        Hitbox {
            low: Point { x, y },
            high: Point {
                x: x + ROBOT_SIZE,
                y: y + ROBOT_SIZE,
            },
        }
    }

    pub fn centre(&self) -> Point {
        Point {
            x: self.low.x + HALF_ROBOT,
            y: self.low.y + HALF_ROBOT,
        }
    }

    pub fn corners(&self) -> [Point; 4] {
        let Hitbox { low, high } = *self;
        [
            low,
            Point { x: high.x, ..low },
            Point { x: low.x, ..high },
            high,
        ]
    }

    pub fn overlaps(&self, other: &Hitbox) -> bool {
        // One well-predicted branch is quicker than four that go either way.
        (other.high.x > self.low.x)
            & (other.high.y > self.low.y)
            & (other.low.x < self.high.x)
            & (other.low.y < self.high.y)
    }

    /// Whether a point is within `reach` of the box on both axes.
    pub fn is_near(&self, point: Point, reach: f64) -> bool {
        let offset = point.minus(self.centre());
        (offset.x.abs() < HALF_ROBOT + reach) & (offset.y.abs() < HALF_ROBOT + reach)
    }

    pub fn contains(&self, point: Point) -> bool {
        (self.low.x..self.high.x).contains(&point.x) && (self.low.y..self.high.y).contains(&point.y)
    }

    fn sides(&self, point: Point) -> Sides {
        let side = |at: f64, low: f64, high: f64| i8::from(at > high) - i8::from(at < low);
        (
            side(point.x, self.low.x, self.high.x),
            side(point.y, self.low.y, self.high.y),
        )
    }

    /// Whether a segment touches the box: its start slides from edge to edge toward its end.
    pub fn meets(&self, mut start: Point, end: Point) -> bool {
        let end_sides = self.sides(end);
        if end_sides == (0, 0) {
            return true;
        }
        // Two slides decide, unless rounding bounces the start around a corner that it grazes.
        for _ in 0..16 {
            let (across, up) = self.sides(start);
            if across * end_sides.0 > 0 || up * end_sides.1 > 0 {
                return false;
            }
            let way = end.minus(start);
            start = if across != 0 {
                let x = if across > 0 { self.high.x } else { self.low.x };
                let y = start.y + (x - start.x) * way.y / way.x;
                Point { x, y }
            } else if up != 0 {
                let y = if up > 0 { self.high.y } else { self.low.y };
                let x = start.x + (y - start.y) * way.x / way.y;
                Point { x, y }
            } else {
                break;
            };
        }
        true
    }
}
