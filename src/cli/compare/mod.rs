//! `jarena compare`.

mod report;
mod verdict;

use report::Report;
pub use verdict::{Outcome, so_far};

use super::measuring::{self, NOT_REPEATABLE, Progress, Versus, failure, warn};
use super::status::Status;
use super::workers;
use crate::authoring::comparison::Comparison;
use crate::authoring::results::{Player, ResultsFile};
use crate::authoring::troubles::Party;

#[derive(clap::Args)]
#[command(after_help = "The exit status is 1 if NEW is worse, and 0 for the other verdicts.")]
pub struct Arguments {
    /// The version to beat: a jar, a .java file, a class folder, or the name of a robot or team
    old: String,
    /// The changed version, which may have the same name
    new: String,
    #[command(flatten)]
    versus: Versus,
}

pub fn run(mut arguments: Arguments) -> anyhow::Result<Status> {
    let (file, length) = arguments.versus.read_bed()?;
    let Versus {
        measuring, verdict, ..
    } = &arguments.versus;
    let (pool, mut lineup, store) = measuring.open(file.results(ResultsFile::Source))?;
    let old = measuring::contestant(&mut lineup, &arguments.old)?;
    let new = measuring::contestant(&mut lineup, &arguments.new)?;
    let comparison = Comparison {
        bed: &file.look_up(&new, &mut lineup, measuring)?,
        old,
        new,
        standard: verdict.standard(),
        length,
    };

    let (mut player, mut progress) = (Player::new(store, &pool), Progress::new(None));
    let _reporting = workers::report_before_stopping();
    let findings = comparison.run(&mut player, move |findings| {
        progress.count(|| so_far(findings))
    });
    let findings = findings.map_err(failure)?;
    let replay = |version: Party, lineup: usize, seed: i64| {
        let word = match version {
            Party::Old => &arguments.old,
            _ => &arguments.new,
        };
        measuring.command(word, file.words(lineup), &comparison.bed.rules, seed)
    };
    if !findings.repeatable {
        warn(NOT_REPEATABLE);
    }
    let report = Report::new(&comparison, &findings, &player, replay);
    report.warnings().for_each(|warning| warn(&warning));
    let status = verdict.status(findings.verdict);
    measuring.finish(&player, &report, report.describe(), status)
}
