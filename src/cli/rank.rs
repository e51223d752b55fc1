//! `jarena rank`.

use std::path::PathBuf;

use comfy_table::CellAlignment;
use serde::{Serialize, Serializer};

use super::status::Status;
use super::{output, rank_input};
use crate::league::metrics::{Ranking, Row};

const HEADINGS: [&str; 12] = [
    "Rank", "Name", "APS", "±", "PWIN", "Survival", "ANPP", "Vote", "Glicko-2", "Dev.", "Pairings",
    "Battles",
];
const NAME_COLUMN: usize = 1;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file, or - for standard input, with the lines that `jarena batch` prints
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Print one JSON array, best first, with each robot's KNN-PBI by opponent
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct JsonRow<'a> {
    #[serde(flatten)]
    row: &'a Row,
    knn_pbi: KnnPbi<'a>,
}

/// Worked out as it is written, since a large table has over a million of them.
struct KnnPbi<'a>(&'a Ranking, &'a str);

impl Serialize for KnnPbi<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let KnnPbi(ranking, id) = self;
        let opponents = ranking.opponents(id).into_iter();
        serializer.collect_map(opponents.map(|opponent| (opponent.id, opponent.knn_pbi)))
    }
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let (ranking, status) = rank_input::read(&arguments.file)?;
    if ranking.rows().is_empty() {
        output::diagnose("warning: there is no battle between two different robots to rank");
    }
    if arguments.json {
        let rows = ranking.rows().iter().map(|row| JsonRow {
            row,
            knn_pbi: KnnPbi(&ranking, &row.id),
        });
        output::print_json(&rows.collect::<Vec<_>>())?;
    } else if !ranking.rows().is_empty() {
        output::print(&describe(ranking.rows()))?;
    }
    Ok(status)
}

pub(super) fn describe(rows: &[Row]) -> String {
    let mut table = output::table(&HEADINGS, rows.iter().map(cells));
    for column in table.column_iter_mut().filter(|c| c.index != NAME_COLUMN) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    let mut text = table.trim_fmt();
    if rows.iter().any(|row| !row.complete) {
        let others = rows.len() - 1;
        text += &format!("\n\n* Has not met all {others} others, so its figures may be biased.");
    }
    text
}

fn cells(row: &Row) -> Vec<String> {
    let percent = |figure: f64| format!("{figure:.2}");
    let mark = if row.complete { "" } else { "*" };
    vec![
        row.rank.to_string(),
        row.id.clone(),
        percent(row.aps),
        row.aps_error.map_or_else(|| "-".to_owned(), percent),
        percent(row.pwin),
        percent(row.survival),
        percent(row.anpp),
        percent(row.vote),
        format!("{:.0}", row.glicko2),
        format!("{:.0}", row.glicko2_deviation),
        format!("{mark}{}", row.pairings),
        row.battles.to_string(),
    ]
}
