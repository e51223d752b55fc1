//! What a worker tells its parent, and the frames in which both sides write: a length of four
//! bytes, and then a message in postcard's encoding.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};

use jarena_rules::{BattleResult, PackedReply};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::battle::outside::Hold;
use crate::battle::{Debugging, Eviction};
use crate::jvm::{DataChanges, DataFiles, Inspected};

/// A worker refuses a parent of another build. The hash is that of the sources that a worker runs.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("JARENA_BUILD_HASH"));
/// The longest frame that a parent accepts.
pub const MAX_REPORT_BYTES: u32 = 128 << 20;

pub type Files = BTreeMap<String, ByteBuf>;

#[derive(Serialize, Deserialize)]
pub enum Report {
    /// A part of the confinement that this system lacks, as a sentence.
    Unconfined(String),
    Turn(Turn),
    /// In a relayed battle, the parent answers whether it goes on.
    RoundsPlayed(u32),
    Finished(Box<BattleResult>, Vec<DataChanges>),
    /// The battle must be played again by another worker.
    Evict(Eviction),
    /// A robot was sent off, and the battle goes on.
    SentOff(Eviction),
    /// The battle that is about to be `Finished` is this worker's last.
    Retiring,
    /// The JVM is short of something, and no one robot holds it.
    Unexplained,
    Failed(String),
    /// The answer to a `Task::Rewrite`.
    Rewritten(Files),
    /// What the pool's `Inspection` found in the battle that is about to be `Finished`.
    Inspected(Inspected),
}

/// What the observer wants of one turn. It is not sent if that is nothing.
#[derive(Default, Serialize, Deserialize)]
pub struct Turn {
    /// Counts the battle's turns from 0, each round's start included.
    pub step: u64,
    pub console: Vec<(usize, String)>,
    pub debugging: Vec<(usize, Debugging)>,
    pub replies: Vec<PackedReply>,
    /// Whether the worker waits for an [`Answer`].
    pub waits: bool,
}

/// What the outside robots do on a turn of a relayed battle.
#[derive(Serialize, Deserialize)]
pub struct Answer {
    /// In entry order.
    pub replies: Vec<PackedReply>,
    pub hold: Option<Hold>,
}

pub fn pack(files: DataFiles) -> Files {
    let files = files.into_iter();
    files.map(|(name, bytes)| (name, bytes.into())).collect()
}

pub fn unpack(files: Files) -> DataFiles {
    let files = files.into_iter();
    files
        .map(|(name, bytes)| (name, bytes.into_vec()))
        .collect()
}

pub fn send(out: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    // A duel's turn fits, so that its frame is allocated only once.
    let mut frame = Vec::with_capacity(512);
    frame.extend([0; 4]);
    let mut frame = postcard::to_extend(message, frame).map_err(io::Error::other)?;
    let length = u32::try_from(frame.len() - 4).map_err(io::Error::other)?;
    frame[..4].copy_from_slice(&length.to_le_bytes());
    out.write_all(&frame)
}

/// A frame that is too long or malformed is `InvalidData`.
pub fn receive<T: DeserializeOwned>(input: &mut impl Read, limit: u32) -> io::Result<T> {
    let mut length = [0; 4];
    input.read_exact(&mut length)?;
    let length = u32::from_le_bytes(length);
    if length > limit {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut frame = vec![0; length as usize];
    input.read_exact(&mut frame)?;
    postcard::from_bytes(&frame).map_err(|_| io::ErrorKind::InvalidData.into())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn an_overlong_frame_is_refused_unread() {
        let refusal = receive::<Report>(&mut &[255; 4][..], MAX_REPORT_BYTES).err();
        assert_eq!(refusal.unwrap().kind(), io::ErrorKind::InvalidData);
    }

    proptest! {
        #[test]
        fn any_frame_is_a_report_or_invalid(kind in 0..11u8, rest: Vec<u8>) {
            let frame = [&(rest.len() as u32 + 1).to_le_bytes()[..], &[kind], &rest].concat();
            if let Err(error) = receive::<Report>(&mut &frame[..], MAX_REPORT_BYTES) {
                prop_assert_eq!(error.kind(), io::ErrorKind::InvalidData);
            }
        }
    }
}
