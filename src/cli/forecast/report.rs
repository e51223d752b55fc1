//! A forecast, as text and as JSON.

use serde::Serialize;

use super::opponents::Skipped;
use crate::authoring::forecast::Prediction;
use crate::cli::measuring::Incidents;
use crate::cli::output::{self, counted, printable};
use crate::jar::Division;

const MAX_MISSING_SHOWN: usize = 20;

#[derive(Serialize)]
pub struct Report {
    pub robot: String,
    pub division: Division,
    pub rounds: u32,
    pub seed: i64,
    /// Those in the table, without the robot's own versions.
    pub robots: usize,
    #[serde(flatten)]
    pub prediction: Prediction,
    /// The ids whose jars are nowhere.
    pub missing: Vec<String>,
    /// Those that were drawn, and could not be downloaded or read.
    pub skipped: Vec<Skipped>,
    pub incidents: Vec<Incidents>,
}

/// The running estimate.
pub fn so_far(prediction: &Prediction) -> Option<String> {
    let (aps, [low, high]) = (prediction.aps?, prediction.interval?);
    Some(format!("APS {aps:.2}, {low:.2} to {high:.2}"))
}

/// The warnings about the robots that cannot be met.
pub fn absences(missing: &[String], skipped: &[Skipped]) -> Vec<String> {
    let each = skipped.iter();
    let each = each.map(|Skipped { id, cause }| printable(&format!("{id} is skipped: {cause}")));
    let shown = &missing[..missing.len().min(MAX_MISSING_SHOWN)];
    let more = if shown.len() < missing.len() {
        ", and more that --json lists"
    } else {
        ""
    };
    let (count, names) = (
        counted(missing.len(), "ranked robot"),
        printable(&shown.join(", ")),
    );
    let all = (!missing.is_empty())
        .then(|| format!("skipping {count} with a missing jar: {names}{more}"));
    all.into_iter().chain(each).collect()
}

impl Report {
    pub fn describe(&self) -> String {
        let (prediction, robot) = (&self.prediction, printable(&self.robot));
        let mut lines = vec![format!(
            "{robot} in a {} table of {} others",
            self.division, self.robots
        )];
        if let (Some(aps), Some([low, high])) = (prediction.aps, prediction.interval)
            && let (Some(rank), Some([best, worst])) = (prediction.rank, prediction.rank_interval)
        {
            lines.push(format!(
                "  APS   {aps:6.2}  95% interval {low:.2} to {high:.2}"
            ));
            lines.push(format!("  Rank  {rank:6}  {best} to {worst}"));
        }
        lines.push(format!(
            "Battles {}, opponents {}, rounds {}, seed {}",
            prediction.battles, prediction.opponents, self.rounds, self.seed
        ));
        let rows = prediction.problems.iter().map(|one| {
            let figures = [one.aps, one.expected, one.score].map(|figure| format!("{figure:.2}"));
            [&[one.id.clone(), one.battles.to_string()][..], &figures].concat()
        });
        if !prediction.problems.is_empty() {
            let headings = [
                "Likely problem robots",
                "Battles",
                "Their APS",
                "Expected",
                "Scored",
            ];
            lines.push(format!("\n{}", output::table_of_figures(&headings, rows)));
        }
        lines.join("\n")
    }
}
