//! Classic robots, run by the JVM.

use std::path::Path;

use super::engine::Supplies;
use super::error::BattleError;
use super::eviction::{Eviction, Offence};
use super::host::{Debugging, Host, Note};
use super::result::IncidentKind;
use super::roster::Roster;
use super::specification::Battle;
use crate::jvm::{Jvm, JvmError, Mail, Seat, Setup, StoredData, TurnBuffer, Wakening};
use crate::rules::{Game, Reply};

pub struct JvmHost<'a> {
    jvm: &'a mut Jvm,
    buffer: TurnBuffer,
    evictions: &'a [Eviction],
}

impl<'a> JvmHost<'a> {
    pub fn start(
        jvm: &'a mut Jvm,
        battle: &'a Battle,
        roster: &Roster,
        supplies: &Supplies,
        scratch: &Path,
        console: bool,
    ) -> Result<Self, BattleError> {
        let kotlin = supplies.kotlin.as_deref();
        let mut rewritten = supplies.rewritten.iter();
        let seats = roster.robots.iter().map(|member| Seat {
            robot: &member.robot,
            library: kotlin.filter(|_| member.robot.package.uses_kotlin()),
            rewritten: rewritten.next().and_then(Option::as_deref),
            name: &member.name,
            side_name: &roster.contestants[member.contestant].name,
            team: member.in_team.then_some(member.contestant),
        });
        jvm.start_battle(&Setup {
            rules: &battle.rules,
            seed: battle.seed,
            seats: seats.collect(),
            stored: &supplies.stored,
            scratch,
            console,
            paint: battle.paint,
            reuse_classes: battle.reuse_classes,
            work_limit: battle.work_limit,
            evictions: battle
                .evictions
                .iter()
                .map(|e| [e.robot as u32, e.round, e.turn])
                .collect(),
        })?;
        Ok(JvmHost {
            jvm,
            buffer: TurnBuffer::new(roster.robots.len()),
            evictions: &battle.evictions,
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
    if topic == "painting" {
        let debugging = Debugging::Painting(text);
        return Ok(Note::Debugging { robot, debugging });
    }
    if topic == "property" {
        let (key, value) = serde_json::from_str(&text).map_err(|_| JvmError::Garbled)?;
        let debugging = Debugging::Property(key, value);
        return Ok(Note::Debugging { robot, debugging });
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
        // The shim carries out evictions, so it must then hear of every turn.
        if self.evictions.is_empty() && !self.buffer.pass_dozers(game, replies) {
            return Ok(());
        }
        self.buffer.write(game);
        let (round, turn) = (game.round(), game.turn());
        match self.jvm.wake(&mut self.buffer)? {
            Wakening::Done => {}
            Wakening::Mail => {
                for mail in self.jvm.collect_mail()? {
                    notes.push(note(mail, replies.len())?);
                }
            }
            Wakening::HeapFull(robot) => {
                return Err(BattleError::Evict(Eviction {
                    robot,
                    round,
                    turn,
                    offence: Offence::FilledHeap,
                }));
            }
        }
        for eviction in self
            .evictions
            .iter()
            .filter(|e| (e.round, e.turn) == (round, turn))
        {
            notes.extend(eviction.notes());
        }
        self.buffer.read(replies);
        Ok(())
    }
}
