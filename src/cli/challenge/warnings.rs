//! What a challenge has shown that would harm the challenger in classic's live rumble.

use crate::authoring::challenge::Report;
use crate::cli::measuring::SAVED_DATA_DOUBT;
use crate::cli::output::printable;
use crate::cli::skip_warning::{skip_warning, to_see_it};
use crate::formats::Challenge;

/// `command` gives the command for the battle with a seed, against the opponents that a line names.
pub fn live_warnings(
    challenge: &Challenge,
    report: &Report,
    command: impl Fn(&[String], i64) -> String,
) -> Vec<String> {
    let name = printable(&report.challenger);
    let skips = || {
        let all = (report.statistics.as_ref()).filter(|all| all.total.may_skip_turns())?;
        let battle = &all.work_max_battle;
        let (words, _) = challenge
            .lineups()
            .zip(report.lines())
            .find(|(_, line)| (line.opponents.iter().map(|one| &one.id)).eq(&battle.opponents))?;
        let to_see_it = to_see_it(&all.total, &command(words, battle.seed));
        let doubt = if battle.saved_data {
            SAVED_DATA_DOUBT
        } else {
            ""
        };
        let warning = skip_warning(&all.total);
        Some(format!("{name} {warning}.\n{to_see_it}{doubt}"))
    };
    let growth = report.lines().find_map(|line| {
        let ids: Vec<_> = line.opponents.iter().map(|one| one.id.as_str()).collect();
        let (ids, growth) = (printable(&ids.join(", ")), line.data_growth?);
        Some(format!("against {ids}: {name}'s {growth}"))
    });
    skips().into_iter().chain(growth).collect()
}
