//! How much one jar or class tree may hold. The largest known jars have 1.6 MB, 4.5 MB unpacked,
//! 1,468 entries and one level of nesting.

use std::io::Read;

use super::error::Fault;

pub const MAX_JAR_BYTES: u64 = 16 << 20;
pub(super) const MAX_UNPACKED_BYTES: u64 = 64 << 20;
pub(super) const MAX_ENTRIES: usize = 20_000;
pub(super) const MAX_NESTING: usize = 3;
pub(super) const MAX_DESCRIPTOR_BYTES: usize = 1 << 20;
pub(super) const MAX_MEMBERS: usize = 256;

/// What has been read so far. A jar shares one allowance with the jars nested in it.
#[derive(Default)]
pub(super) struct Allowance {
    bytes: u64,
    entries: usize,
}

impl Allowance {
    pub fn count(&mut self, entries: usize) -> Result<(), Fault> {
        self.entries += entries;
        if self.entries > MAX_ENTRIES {
            return Err(Fault::TooManyEntries(MAX_ENTRIES));
        }
        Ok(())
    }

    pub fn spend(&mut self, bytes: u64) -> Result<(), Fault> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_UNPACKED_BYTES {
            return Err(Fault::TooLargeUnpacked(MAX_UNPACKED_BYTES));
        }
        Ok(())
    }

    /// Reads a file of a declared size, and no further if the declaration is false.
    pub fn read(&mut self, reader: impl Read, size: u64) -> Result<Vec<u8>, Fault> {
        self.spend(size)?;
        let mut bytes = Vec::with_capacity(size as usize);
        reader.take(size + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 != size {
            return Err(Fault::Io("its size is not the one declared".to_owned()));
        }
        Ok(bytes)
    }
}
