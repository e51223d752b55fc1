//! What a robot sends for a turn.

use jarena_rules::radians;
use serde::Deserialize;
use utoipa::ToSchema;

use super::view::TurnId;
use crate::battle::outside::CommandChanges;

/// Each field is a call of an `AdvancedRobot`. Whatever is left out stays as it is.
/// Angles are in degrees, clockwise.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Commands {
    /// As in the robot's last answer.
    round: u32,
    /// As in the robot's last answer.
    turn: u32,
    /// `setAhead`
    ahead: Option<f64>,
    /// `setTurnRight`
    turn_right: Option<f64>,
    /// `setTurnGunRight`
    turn_gun_right: Option<f64>,
    /// `setTurnRadarRight`
    turn_radar_right: Option<f64>,
    /// `setFire`, with the power kept from 0.1 to 3, so 0 fires too. A hot gun ignores it.
    fire: Option<f64>,
    /// Scans even if nothing moves.
    #[serde(default)]
    scan: bool,
    /// `setMaxVelocity`
    max_velocity: Option<f64>,
    /// `setMaxTurnRate`
    max_turn_rate: Option<f64>,
    /// `setAdjustGunForRobotTurn`
    adjust_gun_for_robot_turn: Option<bool>,
    /// `setAdjustRadarForGunTurn`
    adjust_radar_for_gun_turn: Option<bool>,
    /// `setAdjustRadarForRobotTurn`
    adjust_radar_for_robot_turn: Option<bool>,
    body_color: Option<Color>,
    gun_color: Option<Color>,
    radar_color: Option<Color>,
    scan_color: Option<Color>,
    bullet_color: Option<Color>,
}

/// As `#rrggbb`.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(try_from = "String")]
#[schema(value_type = String)]
struct Color(u32);

impl TryFrom<String> for Color {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Color, Self::Error> {
        let mut argb = [0xFF; 4];
        (text.strip_prefix('#'))
            .and_then(|digits| hex::decode_to_slice(digits, &mut argb[1..]).ok())
            .ok_or("write a colour as #rrggbb")?;
        Ok(Color(u32::from_be_bytes(argb)))
    }
}

impl Commands {
    pub fn turn_id(&self) -> TurnId {
        TurnId {
            round: self.round,
            turn: self.turn,
        }
    }

    pub fn changes(&self) -> CommandChanges {
        let argb = |color: Option<Color>| color.map(|color| color.0);
        CommandChanges {
            distance: self.ahead,
            body_turn: self.turn_right.map(radians),
            gun_turn: self.turn_gun_right.map(radians),
            radar_turn: self.turn_radar_right.map(radians),
            max_velocity: self.max_velocity,
            max_turn_rate: self.max_turn_rate.map(radians),
            adjust_gun_for_body: self.adjust_gun_for_robot_turn,
            adjust_radar_for_gun: self.adjust_radar_for_gun_turn,
            adjust_radar_for_body: self.adjust_radar_for_robot_turn,
            scan: self.scan,
            fire: self.fire,
            body_color: argb(self.body_color),
            gun_color: argb(self.gun_color),
            radar_color: argb(self.radar_color),
            scan_color: argb(self.scan_color),
            bullet_color: argb(self.bullet_color),
        }
    }
}
