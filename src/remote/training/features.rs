//! Named numbers of about the size of 1, as a learner takes them.

use std::fmt;

use jarena_rules::{MAX_VELOCITY, Robot, Rules};

/// No feature is larger, or smaller than its negative.
pub const LIMIT: f32 = 10.0;
/// What counts as 1.
pub const ENERGY_UNIT: f64 = 100.0;
pub const DISTANCE_UNIT: f64 = 1000.0;
pub const TURN_UNIT: f64 = 1000.0;

#[derive(Default)]
pub struct Features {
    pub values: Vec<f32>,
    /// Only if they are wanted.
    names: Option<Vec<String>>,
    prefix: String,
    is_absent: bool,
}

impl Features {
    /// The names of the features that `write` adds.
    pub fn names(write: impl FnOnce(&mut Features)) -> Vec<String> {
        let mut features = Features {
            names: Some(Vec::new()),
            ..Features::default()
        };
        write(&mut features);
        features.names.unwrap_or_default()
    }

    /// Starts the features of one thing. They are all 0 if it is absent.
    pub fn begin(&mut self, prefix: fmt::Arguments, is_present: bool) {
        self.is_absent = !is_present;
        if self.names.is_some() {
            self.prefix = prefix.to_string();
        }
    }

    pub fn add(&mut self, name: impl fmt::Display, value: impl Into<f64>) {
        let value = (value.into() as f32).clamp(-LIMIT, LIMIT);
        self.values.push(if self.is_absent { 0.0 } else { value });
        if let Some(names) = &mut self.names {
            names.push(format!("{}{name}", self.prefix));
        }
    }

    /// Adds a sine and a cosine, which are both 0 without an angle.
    pub fn add_angle(&mut self, name: &str, radians: impl Into<Option<f64>>) {
        let (sine, cosine) = radians.into().map_or((0.0, 0.0), libm::sincos);
        self.add(format_args!("{name}_sin"), sine);
        self.add(format_args!("{name}_cos"), cosine);
    }

    /// Adds a point, from -1 to 1 between the walls.
    pub fn add_position(&mut self, x: f64, y: f64, rules: &Rules) {
        self.add("x", 2.0 * x / f64::from(rules.width) - 1.0);
        self.add("y", 2.0 * y / f64::from(rules.height) - 1.0);
    }

    /// Adds what a robot knows of itself.
    pub fn add_robot(&mut self, robot: &Robot, rules: &Rules) {
        self.add("alive", robot.alive);
        self.add_position(robot.position.x, robot.position.y, rules);
        self.add_angle("heading", robot.heading);
        self.add("velocity", robot.velocity / MAX_VELOCITY);
        self.add("energy", robot.energy / ENERGY_UNIT);
        self.add("gun_heat", robot.gun_heat);
        self.add_angle("gun_bearing", robot.gun_heading - robot.heading);
        self.add_angle("radar_bearing", robot.radar_heading - robot.heading);
    }
}
