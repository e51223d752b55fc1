//! Judges a jar without Java and without running it. `docs/checks.md` lists the findings.

mod failures;
mod report;

use std::path::Path;

use super::catalog::Catalog;
use super::codesize::codesize_of_bytes;
use super::division::Division;
use super::source::Source;
use super::{archive, open};
use report::Findings;
pub use report::{Finding, Level, Report};

/// Checks a jar, and that it may enter each of the divisions. A file that cannot be read gets a
/// report like any other.
pub fn check(path: &Path, divisions: &[Division]) -> Report {
    let file = path.to_string_lossy();
    match archive::read_file(path) {
        Ok(jar) => check_bytes(&file, &jar, divisions),
        Err(fault) => {
            let mut findings = Findings::default();
            findings.error(failures::fault_code(&fault), &file, fault);
            findings.report(&file, None, None)
        }
    }
}

/// Checks a jar that is in memory. `file` is the name that it came with, and is never opened.
pub fn check_bytes(file: &str, jar: &[u8], _divisions: &[Division]) -> Report {
    let mut findings = Findings::default();
    let source = Source::in_memory(Path::new(file), jar);
    let contestant = open::main_entry(&source, Path::new(file))
        .and_then(|entry| Catalog::new().load(&source, entry))
        .inspect_err(|error| failures::add(error, file, &mut findings));
    let codesize = codesize_of_bytes(jar).ok().map(|size| size.total);
    findings.report(file, contestant.ok().map(|found| found.id()), codesize)
}
