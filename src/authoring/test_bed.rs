//! The opponents that a robot is measured against, and the terms of their battles.

use std::path::Path;

use jarena_rules::Rules;

use crate::battle::{Format, Lineup, LineupError};
use crate::formats::{Challenge, Style};
use crate::jar::{Contestant, Division, jars_in};
use crate::toolchain::ProjectOptions;

#[derive(Clone)]
pub struct TestBed {
    /// The opponents of each battle in a season.
    pub lineups: Vec<Vec<Contestant>>,
    pub rules: Rules,
    pub style: Style,
    pub work_limit: u64,
    /// The number that every battle's seed is derived from.
    pub seed: i64,
    /// The chains along which each lineup's saved data passes, unless it is dropped.
    pub chains: Option<u32>,
}

/// A rumble's duel against each jar in a folder and each other robot or team under it, in a fixed
/// order. Jars go by their paths, so that two of one name both play and a broken one is noticed.
pub fn challenge_of_folder(
    folder: &Path,
    options: ProjectOptions,
) -> Result<Challenge, LineupError> {
    let jars = jars_in(folder)?;
    let jars = jars.iter().map(|jar| jar.to_string_lossy().into_owned());
    let unpacked = Lineup::with_options(&[folder.to_owned()], options)?.unpacked_ids()?;
    let lineups = jars.chain(unpacked).map(|word| vec![word]);
    let (title, rules) = (folder.display(), Format::of(Division::Duel).rules);
    Ok(Challenge::new(title.to_string(), rules, lineups))
}
