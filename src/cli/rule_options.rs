//! The rules of a battle as people type them.

use jarena_rules::{HitboxShape, Rules, RulesError};

use crate::formats::StartPositions;

/// Changes to classic's default rules.
#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleOptions {
    /// How many rounds to play [default: 10]
    #[arg(long, value_name = "N")]
    pub rounds: Option<u32>,
    /// The size of the field, each side from 400 to 5000 [default: 800x600]
    #[arg(long, value_name = "WxH", value_parser = parse_field)]
    pub field: Option<(u32, u32)>,
    /// The heat that a gun loses each turn [default: 0.1]
    #[arg(long, value_name = "RATE")]
    pub gun_cooling_rate: Option<f64>,
    /// Turns without damage before every robot starts to lose energy [default: 450]
    #[arg(long, value_name = "TURNS")]
    pub inactivity_time: Option<u32>,
    /// Show robots their enemies as #0, #1 and so on
    #[arg(long)]
    pub hide_enemy_names: bool,
    /// The width of the strip along the walls in which sentries do harm [default: 100]
    #[arg(long, value_name = "SIZE")]
    pub sentry_border_size: Option<u32>,
    /// Where the first robots start, such as "(50,50,90),(?,?,0)": x, y and heading in degrees,
    /// with ? for a value left to chance
    #[arg(long, value_name = "LIST")]
    pub start_positions: Option<StartPositions>,
    /// What a bullet has to touch: classic's square, or Tank Royale's circle [default: square]
    #[arg(long, value_name = "SHAPE", value_parser = parse_hitbox)]
    pub hitbox: Option<HitboxShape>,
}

impl RuleOptions {
    pub fn into_rules(self) -> Result<Rules, RulesError> {
        self.over(Rules::default())
    }

    /// Takes from `base` whatever was not given.
    pub fn over(self, base: Rules) -> Result<Rules, RulesError> {
        let (width, height) = self.field.unwrap_or((base.width, base.height));
        let mut rules = Rules::default();
        rules.width = width;
        rules.height = height;
        rules.rounds = self.rounds.unwrap_or(base.rounds);
        rules.gun_cooling_rate = self.gun_cooling_rate.unwrap_or(base.gun_cooling_rate);
        rules.inactivity_time = self.inactivity_time.unwrap_or(base.inactivity_time);
        rules.hide_enemy_names = self.hide_enemy_names || base.hide_enemy_names;
        rules.sentry_border_size = (self.sentry_border_size).unwrap_or(base.sentry_border_size);
        rules.start_positions = (self.start_positions).map_or(base.start_positions, |list| list.0);
        rules.hitbox = self.hitbox.unwrap_or(base.hitbox);
        rules.validate()?;
        Ok(rules)
    }
}

fn parse_hitbox(text: &str) -> Result<HitboxShape, &'static str> {
    serde_json::from_value(text.into()).map_err(|_| "write square or circle")
}

pub fn parse_field(text: &str) -> Result<(u32, u32), &'static str> {
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some((width.trim().parse().ok()?, height.trim().parse().ok()?)))
        .ok_or("write the width and the height as in 800x600")
}
