//! Classic robots, run by the JVM.

use std::path::Path;

use super::error::BattleError;
use super::host::{Host, Note};
use super::result::IncidentKind;
use super::roster::Roster;
use super::specification::Battle;
use crate::jvm::{Jvm, JvmError, Mail, Seat, Setup, StoredData, TurnBuffer};
use crate::rules::{Game, Reply};

pub struct JvmHost<'a> {
    jvm: &'a mut Jvm,
    buffer: TurnBuffer,
}

impl<'a> JvmHost<'a> {
    pub fn start(
        jvm: &'a mut Jvm,
        battle: &Battle,
        roster: &Roster,
        stored: &StoredData,
        scratch: &Path,
        console: bool,
    ) -> Result<Self, BattleError> {
        let seats = roster.robots.iter().map(|member| Seat {
            robot: &member.robot,
            name: &member.name,
            side_name: &roster.contestants[member.contestant].name,
            team: member.in_team.then_some(member.contestant),
        });
        jvm.start_battle(&Setup {
            rules: &battle.rules,
            seed: battle.seed,
            seats: seats.collect(),
            stored,
            scratch,
            console,
        })?;
        Ok(JvmHost {
            jvm,
            buffer: TurnBuffer::new(roster.robots.len()),
        })
    }

    /// Ends the battle. Returns the files of those robots in `stored` that used their folder.
    pub fn finish(self) -> Result<StoredData, BattleError> {
        Ok(self.jvm.end_battle()?)
    }
}

fn note(mail: Mail, robots: usize) -> Result<Note, JvmError> {
    let Mail { robot, topic, text } = mail;
    if robot >= robots {
        return Err(JvmError::Garbled);
    }
    if topic == "console" {
        return Ok(Note::Console { robot, text });
    }
    let kind: IncidentKind = serde_json::from_value(topic.into()).map_err(|_| JvmError::Garbled)?;
    Ok(Note::Incident {
        robot,
        kind,
        message: text,
    })
}

impl Host for JvmHost<'_> {
    fn wake(
        &mut self,
        game: &Game,
        replies: &mut [Reply],
        notes: &mut Vec<Note>,
    ) -> Result<(), BattleError> {
        self.buffer.write(game);
        if self.jvm.wake(&mut self.buffer)? {
            for mail in self.jvm.collect_mail()? {
                notes.push(note(mail, replies.len())?);
            }
        }
        self.buffer.read(replies);
        Ok(())
    }
}
