//! `jarena tune`.

mod plot;
mod report;

use std::path::PathBuf;

use report::Report;

use super::compare::{self, Outcome};
use super::measuring::{Progress, Versus, failure, warn};
use super::status::Status;
use super::{output, workers};
use crate::authoring::comparison::Comparison;
use crate::authoring::results::{Player, ResultsFile};
use crate::authoring::tuning::{STEP, Setting, Tuning};
use crate::bad_input::BadInput;
use crate::toolchain::has_extension;

#[derive(clap::Args)]
#[command(
    override_usage = "jarena tune <SOURCE> --against <FILE.rrc|DIR> --set <NAME=LOW..HIGH>... [OPTIONS]",
    after_help = "No file is changed. The exit status is 1 if the values that were found are worse."
)]
pub struct Arguments {
    /// The robot's .java file
    source: PathBuf,
    /// A static field that holds a number, in any of the robot's sources, and the range to search;
    /// may be repeated
    #[arg(long = "set", value_name = "NAME=LOW..HIGH", required = true, num_args = 1..)]
    settings: Vec<Setting>,
    /// The battles of the search, before its result is confirmed [default: 300, and 100 for each field]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(i64::from(STEP)..=1_000_000))]
    battles: Option<u32>,
    #[command(flatten)]
    versus: Versus,
}

pub fn run(mut arguments: Arguments) -> anyhow::Result<Status> {
    let source = &arguments.source;
    if !has_extension(source, "java") {
        let source = source.display();
        return Err(BadInput(format!(
            "{source} is no .java file, and tuning needs the robot's source"
        ))
        .into());
    }
    let (file, length) = arguments.versus.read_bed()?;
    let Versus {
        measuring, verdict, ..
    } = &arguments.versus;
    let (pool, mut lineup, store) = measuring.open(file.results(ResultsFile::Source))?;
    let tuning = Tuning::new(source, &arguments.settings, &mut lineup)?;
    let bed = &file.look_up(&tuning.original, &mut lineup, measuring)?;
    let battles = (arguments.battles).unwrap_or(300 + 100 * tuning.fields.len() as u32);

    let (mut player, mut progress) = (Player::new(store, &pool), Progress::new(None));
    let _reporting = workers::report_before_stopping();
    let fields = &tuning.fields;
    let found = tuning.search(bed, battles, &mut player, move |done, values| {
        let percent = 100 * done / battles as usize;
        progress.count(|| {
            Some(format!(
                "{percent}% searched, {}",
                report::values(fields, values)
            ))
        });
    });
    let found = found.map_err(failure)?;
    let comparison = Comparison {
        old: tuning.original.clone(),
        new: tuning.tuned(&found.values, &mut lineup)?,
        bed,
        standard: verdict.standard(),
        length,
    };
    if !player.is_interrupted {
        let values = report::values(fields, &found.values);
        output::diagnose(&format!("Confirming {values} on fresh seeds"));
    }
    let mut progress = Progress::new(None);
    let findings = comparison.run(&mut player, move |so_far| {
        progress.count(|| compare::so_far(so_far))
    });
    let findings = findings.map_err(failure)?;

    let outcome = Outcome::new(&comparison, &findings, player.is_interrupted);
    let report = Report::new(&tuning, &found, &findings, outcome);
    report.warnings().for_each(|warning| warn(&warning));
    let status = verdict.status(findings.verdict);
    measuring.finish(&player, &report, report.describe(), status)
}
