//! The rules of a battle as people type them.

use crate::rules::{HitboxShape, Rules, RulesError, StartPosition};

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
        let rules = Rules {
            width,
            height,
            rounds: self.rounds.unwrap_or(base.rounds),
            gun_cooling_rate: self.gun_cooling_rate.unwrap_or(base.gun_cooling_rate),
            inactivity_time: self.inactivity_time.unwrap_or(base.inactivity_time),
            hide_enemy_names: self.hide_enemy_names || base.hide_enemy_names,
            sentry_border_size: (self.sentry_border_size).unwrap_or(base.sentry_border_size),
            start_positions: (self.start_positions).map_or(base.start_positions, |list| list.0),
            hitbox: self.hitbox.unwrap_or(base.hitbox),
        };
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

/// A list in the syntax of classic's `initialPositions`. Classic takes whatever it cannot read for
/// a `?`; here that is an error.
#[derive(Clone, Debug, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct StartPositions(pub Vec<StartPosition>);

impl std::str::FromStr for StartPositions {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut positions = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() {
            let (group, after) = (rest.strip_prefix('('))
                .and_then(|opened| opened.split_once(')'))
                .ok_or_else(|| format!("expected a start position like (50,50,90) at `{rest}`"))?;
            positions.push(parse_position(group)?);
            let after = after.trim_start();
            rest = after.strip_prefix(',').unwrap_or(after).trim_start();
        }
        Ok(StartPositions(positions))
    }
}

impl TryFrom<String> for StartPositions {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

fn parse_position(group: &str) -> Result<StartPosition, String> {
    let values: Vec<&str> = group.split(',').map(str::trim).collect();
    if values.len() > 3 {
        return Err(format!("({group}) has more than x, y and a heading"));
    }
    let value = |index: usize| match values.get(index).copied() {
        None | Some("" | "?") => Ok(None),
        Some(text) => (text.parse().map(Some))
            .map_err(|_| format!("`{text}` in ({group}) is neither a number nor ?")),
    };
    Ok(StartPosition {
        x: value(0)?,
        y: value(1)?,
        heading: value(2)?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn start_positions_leave_open_what_is_not_given() {
        let list: StartPositions = " (50, 60.5,90), (?,?,0) ,(70),()".parse().unwrap();
        let values: Vec<_> = list.0.iter().map(|p| (p.x, p.y, p.heading)).collect();
        let expected = [
            (Some(50.0), Some(60.5), Some(90.0)),
            (None, None, Some(0.0)),
            (Some(70.0), None, None),
            (None, None, None),
        ];
        assert_eq!(values, expected);
    }

    #[test]
    fn unreadable_start_positions_name_the_bad_part() {
        for (text, part) in [
            ("(1,2,3),4", "at `4`"),
            ("(1,2", "at `(1,2`"),
            ("(1,two,3)", "`two`"),
            ("(1,2,3,4)", "more than"),
        ] {
            let message = text.parse::<StartPositions>().unwrap_err();
            assert!(message.contains(part), "{text}: {message}");
        }
    }
}
