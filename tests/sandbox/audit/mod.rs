//! Every piece of JVM-wide state that the policy leaves within a robot's reach has been reviewed.

use std::process::Command;

use jarena::Toolchain;

use crate::support;

const AUDIT: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/tests/sandbox/audit/Audit.java"
);

/// The findings that the table covers, such as `native java/lang/String.intern` or `native sun/*`.
fn reviewed() -> Vec<String> {
    let lines = include_str!("reviewed.txt").lines();
    let mut reviewed = Vec::new();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.split(' ').collect::<Vec<_>>()[..] {
            [kind, class, ref members @ ..] if !members.is_empty() => {
                reviewed.extend(members.iter().map(|name| format!("{kind} {class}.{name}")));
            }
            _ => reviewed.push(line.to_owned()),
        }
    }
    reviewed
}

fn covers(entry: &str, finding: &str) -> bool {
    match entry.strip_suffix('*') {
        Some(prefix) => finding.starts_with(prefix),
        None => finding.split('\t').next() == Some(entry),
    }
}

#[test]
fn all_shared_state_within_reach_is_reviewed() {
    let toolchain = Toolchain::prepare().unwrap();
    let reviewed = reviewed();
    let mut audit = Command::new(toolchain.java_home().join("bin/java"));
    audit.arg("-cp").arg(toolchain.shim_jar());
    audit.arg(AUDIT).arg(toolchain.shim_jar());
    audit.args(reviewed.iter().filter_map(|one| one.strip_prefix("stop ")));
    let findings = support::output_of(&mut audit);

    let is_new = |finding: &&str| !reviewed.iter().any(|entry| covers(entry, finding));
    let new: Vec<_> = findings.lines().filter(is_new).collect();
    assert!(new.is_empty(), "not reviewed:\n{}", new.join("\n"));
    let is_stale = |entry: &&String| !findings.lines().any(|finding| covers(entry, finding));
    let stale: Vec<_> = reviewed.iter().filter(is_stale).collect();
    assert!(stale.is_empty(), "no longer found: {stale:#?}");
}
