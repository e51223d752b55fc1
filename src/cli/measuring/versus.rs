//! The options with which `compare` and `tune` set one version of a robot against another.

use std::path::PathBuf;

use super::{BedFile, BedOptions, Measuring, VerdictOptions};
use crate::authoring::comparison::Length;

#[derive(clap::Args)]
pub struct Versus {
    /// A RoboRunner challenge file, or a folder whose robots are each met in a duel
    #[arg(long, value_name = "FILE.rrc|DIR", display_order = 0)]
    against: PathBuf,
    #[command(flatten)]
    rules: BedOptions,
    #[command(flatten)]
    pub measuring: Measuring,
    #[command(flatten)]
    pub verdict: VerdictOptions,
}

impl Versus {
    /// The bed, and how long a comparison on it may go on.
    pub fn read_bed(&mut self) -> anyhow::Result<(BedFile, Length)> {
        let file = BedFile::read(&self.against, &self.rules, &mut self.measuring)?;
        let length = self.verdict.length(file.challenge.lines().count())?;
        Ok((file, length))
    }
}
