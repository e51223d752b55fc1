//! A continuous action, as the calls of an `AdvancedRobot`.

use jarena_rules::{GUN_TURN_RATE, MAX_POWER, MAX_TURN_RATE, MAX_VELOCITY, RADAR_TURN_RATE};

use crate::battle::outside::CommandChanges;

/// An action's numbers. The last is left out if the radar is turned for the agent.
const NAMES: [&str; 5] = ["speed", "turn", "gun_turn", "fire", "radar_turn"];
/// Far enough that the robot never brakes for its goal.
const FAR: f64 = 1000.0;

pub fn names(auto_radar: bool) -> &'static [&'static str] {
    &NAMES[..NAMES.len() - usize::from(auto_radar)]
}

/// The calls of one turn. Each number is a share of the most that the game allows.
pub fn calls(action: &[f64]) -> Result<CommandChanges, String> {
    if let Some(place) = action.iter().position(|number| number.is_nan()) {
        return Err(format!("the action's {} is not a number", NAMES[place]));
    }
    let share = |place: usize| action.get(place).map_or(0.0, |one| one.clamp(-1.0, 1.0));
    let [speed, turn, gun_turn, fire, radar_turn] = std::array::from_fn(share);
    Ok(CommandChanges {
        distance: Some(FAR.copysign(speed)),
        max_velocity: Some(speed.abs() * MAX_VELOCITY),
        body_turn: Some(turn * MAX_TURN_RATE),
        gun_turn: Some(gun_turn * GUN_TURN_RATE),
        radar_turn: Some(radar_turn * RADAR_TURN_RATE),
        fire: (fire > 0.0).then_some(fire * MAX_POWER),
        adjust_gun_for_body: Some(true),
        adjust_radar_for_gun: Some(true),
        scan: true,
        ..CommandChanges::default()
    })
}
