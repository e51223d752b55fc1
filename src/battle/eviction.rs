//! Robots that can be stopped only by giving up on the JVM.
//!
//! The battle is then played again. It repeats itself up to the turn of the offence, on which the
//! robot is sent off instead of being woken, so that its opponents never suffer from it.

use serde::{Deserialize, Serialize};

use super::host::Note;
use super::result::IncidentKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Eviction {
    /// Its entry index.
    pub robot: usize,
    pub round: u32,
    pub turn: u32,
    pub offence: Offence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Offence {
    FilledHeap,
    /// It spent too long inside Java's own library, where work is not counted.
    Stalled,
}

impl Eviction {
    pub(super) fn notes(&self) -> [Note; 2] {
        let (kind, what, measure) = match self.offence {
            Offence::FilledHeap => (
                IncidentKind::OutOfMemory,
                "filled the heap",
                "the garbage collector",
            ),
            Offence::Stalled => (
                IncidentKind::Runaway,
                "did not come back from a call into Java's library",
                "the clock",
            ),
        };
        let incidents = [
            (
                kind,
                format!("It {what}, and sits out the rest of the battle."),
            ),
            (
                IncidentKind::NotRepeatable,
                format!("The turn on which it was stopped depends on {measure}."),
            ),
        ];
        incidents.map(|(kind, message)| Note::Incident {
            robot: self.robot,
            kind,
            message,
        })
    }
}
