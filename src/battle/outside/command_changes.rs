//! What an outside robot asks for in one turn.

use serde::{Deserialize, Serialize};

/// Each field stands for one of an `AdvancedRobot`'s `set...` calls, and `None` for not making it.
/// Angles are in radians, clockwise, and colours are ARGB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CommandChanges {
    pub distance: Option<f64>,
    pub body_turn: Option<f64>,
    pub gun_turn: Option<f64>,
    pub radar_turn: Option<f64>,
    pub max_velocity: Option<f64>,
    pub max_turn_rate: Option<f64>,
    pub adjust_gun_for_body: Option<bool>,
    /// Also sets `adjust_radar_for_body`, until that has been given in the round.
    pub adjust_radar_for_gun: Option<bool>,
    pub adjust_radar_for_body: Option<bool>,
    /// Scans on the next turn even if nothing moves.
    pub scan: bool,
    /// A bullet's power. It is dropped if the gun is hot.
    pub fire: Option<f64>,
    pub body_color: Option<u32>,
    pub gun_color: Option<u32>,
    pub radar_color: Option<u32>,
    pub scan_color: Option<u32>,
    pub bullet_color: Option<u32>,
}
