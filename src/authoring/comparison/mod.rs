//! Whether a new version of a robot is better than the old one. Both versions play each lineup of
//! opponents on the same seeds.

mod findings;
mod sequential;
#[cfg(test)]
mod simulation;

pub use findings::{Findings, LineupFindings, Means, Pair};
pub use sequential::{MAX_DIFFERENCE, Standard, Verdict};

use super::TestBed;
use super::results::{PlayError, Player, Series, Wanted};
use crate::jar::{Contestant, Robot};
use sequential::Test;

/// Everything that decides how a comparison goes.
pub struct Comparison<'a> {
    pub old: Contestant,
    pub new: Contestant,
    /// It has at least one lineup.
    pub bed: &'a TestBed,
    pub standard: Standard,
    pub length: Length,
}

/// Each is at least 1.
#[derive(Clone, Copy)]
pub enum Length {
    /// Until there is a verdict, with at most the battles of so many seasons.
    AtMost(u32),
    Seasons(u32),
}

impl Comparison<'_> {
    /// Plays step by step. Each step follows from the results of those before, so the number of
    /// jobs changes nothing. After each new battle, `on_battle` gets the findings of the last step.
    pub fn run(
        &self,
        player: &mut Player,
        mut on_battle: impl FnMut(&Findings),
    ) -> Result<Findings, PlayError> {
        let (Length::AtMost(seasons) | Length::Seasons(seasons)) = self.length;
        let test = Test {
            standard: self.standard,
            rounds: self.bed.rules.rounds,
            is_fixed: matches!(self.length, Length::Seasons(_)),
        };
        let series = [&self.old, &self.new].map(|version| Series::all_of(version, self.bed));
        let lineups = self.bed.lineups.len();
        let mut findings = Findings::of_nothing(lineups);
        let (is_identical, most) = (self.is_identical(), lineups * seasons as usize);
        while (test.is_fixed || !is_identical) && findings.pairs < most && !findings.is_settled {
            let counts = match test.is_fixed {
                true => vec![fixed_step(findings.seasons, seasons as usize, lineups); lineups],
                false => test.next_step(&findings.differences, most),
            };
            let of_lineup = |place: usize| {
                series
                    .each_ref()
                    .map(|of| (&of[place], counts[place] as u32))
            };
            let wanted: Vec<[Wanted; 2]> = (0..lineups).map(of_lineup).collect();
            player.play(wanted.as_flattened(), |_| on_battle(&findings))?;
            findings = Findings::new(&test, self.bed, &wanted, &player.store);
            findings.is_settled &= !test.is_fixed;
            if player.is_interrupted {
                findings.verdict = Verdict::Undecided;
                return Ok(findings);
            }
        }
        // Opponents that know a robot by its name may yet have treated the two differently.
        if is_identical && findings.overall.difference == 0.0 {
            findings.declare_identical();
        }
        Ok(findings)
    }

    /// Whether they differ in nothing but comments and versions.
    fn is_identical(&self) -> bool {
        let code = |robot: &Robot| {
            // The release that packaged a robot decides only how its data files are made.
            let release = (robot.robocode_version.clone()).filter(|_| robot.package.may_use_data());
            (robot.class_name.clone(), robot.package.code_hash(), release)
        };
        let [old, new] = [&self.old, &self.new].map(|one| one.robots().iter().map(code));
        old.eq(new)
    }
}

/// The seasons to have next. A fixed length is played in steps too, for a running estimate.
fn fixed_step(seasons: usize, wanted: usize, lineups: usize) -> usize {
    wanted.min(seasons + (seasons / 4).max(16usize.div_ceil(lineups)))
}
