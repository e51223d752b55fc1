//! The ways in which a challenge is scored.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Style {
    PercentScore,
    SurvivalFirsts,
    SurvivalScore,
    BulletDamage,
    MovementChallenge,
}

/// A style's own keyword comes before its alias.
const KEYWORDS: [(&str, Style); 6] = [
    ("PERCENT_SCORE", Style::PercentScore),
    ("SURVIVAL_FIRSTS", Style::SurvivalFirsts),
    ("SURVIVAL_SCORE", Style::SurvivalScore),
    ("BULLET_DAMAGE", Style::BulletDamage),
    ("MOVEMENT_CHALLENGE", Style::MovementChallenge),
    ("ENERGY_CONSERVED", Style::MovementChallenge),
];

impl Style {
    pub fn keyword(self) -> &'static str {
        let own = KEYWORDS.iter().find(|(_, style)| *style == self);
        own.expect("every style has a keyword").0
    }

    /// Whether the score is the challenger's share of something, rather than an amount.
    pub fn is_share(self) -> bool {
        !matches!(self, Style::BulletDamage | Style::MovementChallenge)
    }

    /// A keyword may be part of a longer word, as in RoboResearch's `AVERAGE_BULLET_DAMAGE`.
    pub(super) fn named_in(line: &str) -> Result<Style, String> {
        let words: Vec<_> = line.split_whitespace().collect();
        let text = words.join("_").to_ascii_uppercase();
        let mut named = KEYWORDS.iter().filter(|(word, _)| text.contains(word));
        let Some(&(_, style)) = named.next() else {
            let known = KEYWORDS.map(|(word, _)| word).join(", ");
            return Err(format!("{line:?} is no scoring style; use one of {known}"));
        };
        match named.all(|&(_, other)| other == style) {
            true => Ok(style),
            false => Err(format!("{line:?} names more than one scoring style")),
        }
    }
}
