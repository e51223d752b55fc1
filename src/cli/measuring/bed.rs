//! The challenge file or the folder that gives a measurement its opponents.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::{Measuring, warn};
use crate::authoring::results::ResultsFile;
use crate::authoring::{TestBed, challenge_of_folder};
use crate::bad_input::BadInput;
use crate::battle::{Battle, Lineup};
use crate::cli::rule_options::parse_field;
use crate::formats::Challenge;
use crate::jar::Contestant;

/// What overrides a bed's own rules.
#[derive(clap::Args)]
pub struct BedOptions {
    /// The rounds of each battle [default: the challenge's, or 35]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// The size of the field [default: the challenge's, or 800x600]
    #[arg(long, value_name = "WxH", value_parser = parse_field)]
    field: Option<(u32, u32)>,
}

pub struct BedFile {
    path: PathBuf,
    pub challenge: Challenge,
}

impl BedFile {
    /// A folder becomes the first in which names are looked up.
    pub fn read(
        path: &Path,
        options: &BedOptions,
        measuring: &mut Measuring,
    ) -> anyhow::Result<Self> {
        let mut challenge = if path.is_dir() {
            measuring.folders.folders.insert(0, path.to_owned());
            challenge_of_folder(path, measuring.folders.paths.options())?
        } else {
            Challenge::read(path)?
        };
        for warning in &challenge.warnings {
            warn(&format!("{}: {warning}", path.display()));
        }
        if challenge.lines().next().is_none() {
            return Err(BadInput(format!("{} holds no jar and no robot", path.display())).into());
        }
        let rules = &mut challenge.rules;
        rules.rounds = options.rounds.unwrap_or(rules.rounds);
        (rules.width, rules.height) = options.field.unwrap_or((rules.width, rules.height));
        rules.validate()?;
        let path = path.to_owned();
        Ok(BedFile { path, challenge })
    }

    /// The results file beside it, in this role. A folder has none.
    pub fn results(&self, role: ResultsFile) -> Option<(PathBuf, ResultsFile)> {
        (!self.path.is_dir()).then(|| (self.path.with_extension("results.jsonl"), role))
    }

    /// The words that name the opponents of the lineup at this place.
    pub fn words(&self, lineup: usize) -> &[String] {
        self.challenge.lineups().nth(lineup).unwrap_or_default()
    }

    /// Finds every opponent before any battle is played.
    pub fn look_up(
        &self,
        challenger: &Contestant,
        lineup: &mut Lineup,
        measuring: &Measuring,
    ) -> anyhow::Result<TestBed> {
        let Challenge { rules, style, .. } = &self.challenge;
        let mut find = |words: &[String]| {
            let opponents = lineup.contestants(words)?;
            let contestants = [challenger].into_iter().chain(&opponents);
            Battle::new(contestants.cloned().collect(), rules.clone(), 0).validate()?;
            anyhow::Ok(opponents)
        };
        let lineups = self.challenge.lines().map(|line| {
            find(&line.opponents).with_context(|| match self.path.is_dir() {
                true => format!("an opponent in {}", self.path.display()),
                false => format!("{}: line {}", self.path.display(), line.number),
            })
        });
        let lineups = lineups.collect::<anyhow::Result<_>>()?;
        Ok(measuring.test_bed(lineups, rules.clone(), *style))
    }
}
