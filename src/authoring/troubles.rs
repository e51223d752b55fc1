//! The incidents of many battles, which a score alone would hide.

use jarena_rules::IncidentKind;
use serde::Serialize;

use super::results::{Played, Series};

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Party {
    Old,
    New,
    Opponent,
}

/// One robot's incidents of one kind. The last five fields describe the first of them.
#[derive(Clone)]
pub struct Trouble {
    pub party: Party,
    pub robot: String,
    pub kind: IncidentKind,
    pub battles: usize,
    pub message: String,
    /// The version that played.
    pub version: Party,
    pub lineup: usize,
    pub seed: i64,
    /// Whether it started from saved data.
    pub saved_data: bool,
}

impl Trouble {
    /// Whether the robot's code failed, rather than only printed much or did not repeat.
    pub fn is_crash(&self) -> bool {
        use IncidentKind::{ConsoleFlood, NotRepeatable};
        !matches!(self.kind, ConsoleFlood | NotRepeatable)
    }
}

/// The incidents of a battle whose challenger was `version`, once for each robot and kind. An
/// opponent's count only if it sat out the battle, which then says little about the challenger.
pub fn in_battle(version: Party, lineup: usize, series: &Series, played: &Played) -> Vec<Trouble> {
    if played.incidents.is_empty() {
        return Vec::new();
    }
    let roster = series.roster();
    let troubles = (0..)
        .zip(&played.incidents)
        .filter_map(|(place, (name, kind))| {
            let member = roster.robots.iter().find(|one| one.name == *name)?;
            let details = played.details.get(place);
            let party = match member.contestant {
                0 => version,
                _ if details?.ends_battle => Party::Opponent,
                _ => return None,
            };
            let message = details.map_or("", |details| &details.message);
            // After an edit to comments, a kept stack trace would name the wrong lines.
            let message = match played.series == series.files_key() {
                true => message,
                false => message.lines().next().unwrap_or_default(),
            };
            Some(Trouble {
                party,
                robot: member.robot.id(),
                kind: *kind,
                battles: 1,
                message: message.to_owned(),
                version,
                lineup,
                seed: played.seed,
                saved_data: played.data_before.is_some(),
            })
        });
    let mut troubles = merged(troubles);
    troubles.iter_mut().for_each(|one| one.battles = 1);
    troubles
}

/// One for each robot and kind.
pub fn merged(troubles: impl IntoIterator<Item = Trouble>) -> Vec<Trouble> {
    let mut all: Vec<Trouble> = Vec::new();
    for new in troubles {
        let same = |one: &&mut Trouble| {
            (one.party, &one.robot, one.kind) == (new.party, &new.robot, new.kind)
        };
        match all.iter_mut().find(same) {
            Some(known) => known.battles += new.battles,
            None => all.push(new),
        }
    }
    all
}
