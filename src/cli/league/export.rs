//! `jarena league export`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::show::Choice;
use crate::bad_input::BadInput;
use crate::cli::destination::Destination;
use crate::cli::output::{self, printable};
use crate::cli::status::Status;
use crate::league::standings::{Standings, Table};
use crate::league::store::Store;
use crate::league::wait;

const RANKING_COLUMNS: &str = "division class rank id author codesize aps aps_error pwin survival \
    anpp vote glicko2 glicko2_deviation pairings battles complete";
const PAIRING_COLUMNS: &str = "division class id opponent battles score error survival npp knn_pbi";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    choice: Choice,
    /// [default: json for an output file named so, else csv]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// One row for each robot and opponent, instead of each robot
    #[arg(long)]
    pairings: bool,
    /// Write to this file, instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Csv,
    Json,
}

pub fn run(store: &Store, place: &str, arguments: Arguments) -> anyhow::Result<Status> {
    let file = arguments.output.as_deref();
    let destination = file.map(Destination::new).transpose()?;
    if (destination.as_ref()).is_some_and(|file| file.is(place.as_ref())) {
        return Err(BadInput(format!("{place} is the league itself; choose another file")).into());
    }
    let standings = wait(Standings::load(store))?;
    let tables = arguments.choice.tables(&standings)?.into_iter();
    let (columns, rows): (_, Box<dyn Iterator<Item = Value>>) = match arguments.pairings {
        true => (PAIRING_COLUMNS, Box::new(tables.flat_map(pairings))),
        false => {
            let rows = tables.flat_map(|table| rankings(table, &standings));
            (RANKING_COLUMNS, Box::new(rows))
        }
    };
    let ending = file.and_then(|file| file.extension());
    let text = match (arguments.format, ending) {
        (Some(Format::Json), _) => to_json(rows)?,
        (None, Some(ending)) if ending.eq_ignore_ascii_case("json") => to_json(rows)?,
        _ => to_csv(columns, rows)?,
    };
    match destination {
        Some(destination) => destination.write(text.as_bytes())?,
        None => output::print(text.trim_end_matches('\n'))?,
    }
    Ok(Status::Success)
}

fn rankings<'a>(table: &'a Table, standings: &'a Standings) -> impl Iterator<Item = Value> {
    table.ranking.rows().iter().map(|row| {
        let entry = standings.entry(table.division, &row.id);
        let mut row = placed(json!(row), table);
        row["author"] = json!(entry.map(|entry| &entry.author));
        row["codesize"] = json!(entry.map(|entry| entry.codesize));
        row
    })
}

fn pairings(table: &Table) -> impl Iterator<Item = Value> {
    table.ranking.rows().iter().flat_map(move |robot| {
        let opponents = table.ranking.opponents(&robot.id).into_iter();
        opponents.map(move |opponent| {
            let mut row = placed(json!(opponent), table);
            row["opponent"] = row["id"].take();
            row["id"] = json!(robot.id);
            if let Some(fields) = row.as_object_mut() {
                fields.retain(|key, _| PAIRING_COLUMNS.split(' ').any(|column| column == key));
            }
            row
        })
    })
}

fn placed(mut row: Value, table: &Table) -> Value {
    row["division"] = json!(table.division);
    row["class"] = json!(table.class);
    row
}

fn to_json(rows: impl Iterator<Item = Value>) -> anyhow::Result<String> {
    let rows = rows.map(|row| output::json_line(&row));
    let rows = rows.collect::<Result<Vec<_>, _>>()?;
    Ok(format!("[{}]\n", rows.join(",\n")))
}

fn to_csv(columns: &str, rows: impl Iterator<Item = Value>) -> anyhow::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(columns.split(' '))?;
    for row in rows {
        writer.write_record(columns.split(' ').map(|column| cell(&row[column])))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// A spreadsheet runs text that starts like a formula, unless an apostrophe comes first. Some
/// start a new cell at a semicolon.
fn cell(value: &Value) -> String {
    let defuse = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    match value {
        Value::Null => String::new(),
        Value::String(text) => {
            let parts: Vec<_> = printable(text).split(';').map(defuse).collect();
            parts.join(";")
        }
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        let row = json!({"a": "=1+1", "b": " @x;-y", "c": "p,\"q\"\n", "d": -1.5});
        assert_eq!(
            to_csv("a b c d e", [row].into_iter()).unwrap(),
            "a,b,c,d,e\n'=1+1,' @x;'-y,\"p,\"\"q\"\"\\n\",-1.5,\n"
        );
    }
}
