//! Robots' start positions, as classic writes them.

use jarena_rules::StartPosition;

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
