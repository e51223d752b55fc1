//! `jarena check`.

use std::path::PathBuf;

use super::output;
use super::status::Status;
use crate::jar::{self, Division, Report, WeightClass};
use crate::parallel;

#[derive(clap::Args)]
pub struct Arguments {
    /// The jars to check
    #[arg(required = true, value_name = "JAR")]
    jars: Vec<PathBuf>,
    /// Also apply a division's rules: 1v1, melee, team or twin; may be repeated
    #[arg(long = "division", value_name = "NAME", value_delimiter = ',')]
    divisions: Vec<Division>,
    /// Print one line of JSON for each jar
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let mut status = Status::Success;
    let check = |jar: &PathBuf| jar::check(jar, &arguments.divisions);
    parallel::in_order(
        parallel::cores(),
        &arguments.jars,
        check,
        |_, report| -> anyhow::Result<()> {
            status = status.max(status_of(&report));
            if arguments.json {
                output::print_json(&report)
            } else {
                output::print(&describe(&report))
            }
        },
    )?;
    Ok(status)
}

fn status_of(report: &Report) -> Status {
    if report.is_machine_fault() {
        Status::Fault
    } else if report.is_unreadable() {
        Status::BadInput
    } else if report.ok {
        Status::Success
    } else {
        Status::Negative
    }
}

/// The verdict and then each finding, safe for a terminal and with no line end after the last.
pub(super) fn describe(report: &Report) -> String {
    let verdict = match status_of(report) {
        Status::Success => "ok",
        Status::Fault => "not checked",
        _ => "refused",
    };
    let mut heading = format!("{}: {verdict}", report.file);
    if let Some(name) = &report.name {
        heading += &format!(", {name}");
    }
    if let Some(codesize) = report.codesize {
        heading += &format!(", codesize {codesize} ({})", WeightClass::of(codesize));
    }
    let mut lines = vec![heading];
    for finding in &report.findings {
        let (level, code, place) = (finding.level, &finding.code, &finding.place);
        lines.push(format!("  {level} [{code}] {place}"));
        lines.push(format!("    {}", finding.message));
    }
    let lines: Vec<_> = lines.iter().map(|line| output::printable(line)).collect();
    lines.join("\n")
}
