//! A battle as the commands that its robots gave, from which the rules alone play it again.
//!
//! `docs/recordings.md` describes the format.

mod commands;
mod error;
mod excerpt;
mod file;
mod recorder;
mod remarks;
mod replay;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use error::RecordingError;
pub use recorder::Recorder;
pub use remarks::Remark;

use super::result::BattleResult;
use super::{Battle, Roster};
use crate::rules::{CarryOver, Entrant, Game, Rules};
use file::Packed;

/// A recorded battle, or one round of it.
#[derive(Clone, Debug)]
pub struct Recording {
    pub(crate) header: Header,
    pub(crate) rounds: Vec<Round>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    pub rules: Rules,
    /// Whether robots were asked to paint, which runs code that they would otherwise not run.
    pub painted: bool,
    pub robots: Vec<RecordedRobot>,
    pub result: BattleResult,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RecordedRobot {
    pub name: String,
    pub contestant: usize,
    /// The hash of the files in its jar.
    pub package: String,
    pub entrant: Entrant,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Round {
    pub number: u32,
    start: CarryOver,
    pub turns: u32,
    hash: u64,
    commands: [Packed; commands::STREAMS],
    remarks: Packed,
}

impl RecordedRobot {
    fn all_of(battle: &Battle) -> Vec<RecordedRobot> {
        let roster = Roster::new(&battle.contestants);
        let entrants = roster.entrants();
        let robots = roster.robots.into_iter().zip(entrants);
        let robots = robots.map(|(member, entrant)| RecordedRobot {
            name: member.name,
            contestant: member.contestant,
            package: hex::encode(member.robot.package.hash()),
            entrant,
        });
        robots.collect()
    }
}

impl Round {
    fn size(&self) -> usize {
        self.commands.iter().map(Packed::size).sum::<usize>() + self.remarks.size()
    }
}

impl Recording {
    /// The result of the whole battle, even if only one round of it is here.
    pub fn result(&self) -> &BattleResult {
        &self.header.result
    }

    /// The numbers of the rounds that it holds, counted from 0.
    pub fn round_numbers(&self) -> impl Iterator<Item = u32> {
        self.rounds.iter().map(|round| round.number)
    }

    /// One round, counted from 0, as a recording of its own. `None` if it is not here.
    pub fn only_round(&self, number: u32) -> Option<Recording> {
        let round = self.rounds.iter().find(|round| round.number == number)?;
        Some(Recording {
            header: self.header.clone(),
            rounds: vec![round.clone()],
        })
    }

    /// The bytes of memory that its rounds take.
    pub(crate) fn size(&self) -> usize {
        self.rounds.iter().map(Round::size).sum()
    }

    /// The game before the battle's first round.
    pub(crate) fn new_game(&self) -> Game {
        let header = &self.header;
        let entrants: Vec<_> = header.robots.iter().map(|robot| robot.entrant).collect();
        Game::new(header.rules.clone(), &entrants, header.result.seed)
    }
}
