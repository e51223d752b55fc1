//! Published rankings: LiteRumble's and a league's pages and JSON, and tables with a heading.

mod html;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use serde_json::Value;

use super::decode;

/// The headings of the column of names.
const NAMES: [&str; 4] = ["name", "competitor", "id", "robot"];
const NO_COLUMNS: &str = "it has no table with the columns `name` and `aps`";

#[derive(Clone, Debug, PartialEq)]
pub struct Ranked {
    /// A class and a version.
    pub id: String,
    pub aps: f64,
}

#[derive(Debug, PartialEq)]
pub struct Rankings {
    /// That of a page.
    pub title: String,
    /// Each with its division, if the table names that. There is at least one.
    pub rows: Vec<(Option<String>, Ranked)>,
}

type Rows = Vec<Vec<String>>;

impl Rankings {
    pub fn parse(bytes: &[u8]) -> Result<Rankings, String> {
        let text = decode(bytes);
        let (title, tables) = match text.trim_start().chars().next() {
            Some('<') => html::title_and_tables(&text),
            Some('[' | '{') => (String::new(), vec![json_table(&text)?]),
            _ => (
                String::new(),
                b"\t;,|".map(|sign| separated(&text, sign)).into(),
            ),
        };
        let mut tables = tables.iter().flat_map(|table| {
            let from = |first: usize| Some((Columns::of(&table[first])?, &table[first..]));
            (0..table.len()).find_map(from)
        });
        let (columns, table) = tables.next().ok_or(NO_COLUMNS)?;
        let (mut rows, mut seen) = (Vec::new(), HashSet::new());
        for (number, cells) in table.iter().enumerate().skip(1) {
            let row = columns.read(cells);
            let Some((division, row)) = row.map_err(|why| format!("row {number}: {why}"))? else {
                continue;
            };
            if !seen.insert((division.clone(), row.id.clone())) {
                return Err(format!("row {number}: {} is listed twice", row.id));
            }
            rows.push((division, row));
        }
        if let Some(all) = announced(&text).filter(|&all| all >= table.len()) {
            let shown = table.len() - 1;
            return Err(format!(
                "it shows only {shown} of {all} robots; ask for it without `limit`"
            ));
        }
        match rows.is_empty() {
            true => Err("it ranks no robot".to_owned()),
            false => Ok(Rankings { title, rows }),
        }
    }
}

/// The number of robots in the heading of LiteRumble's page.
fn announced(page: &str) -> Option<usize> {
    let (before, _) = page.split_once(" BOTS")?;
    before.rsplit_once(" WITH ")?.1.parse().ok()
}

struct Columns {
    name: usize,
    aps: usize,
    division: Option<usize>,
    pairings: Option<usize>,
    count: usize,
}

impl Columns {
    fn of(heading: &[String]) -> Option<Columns> {
        // LiteRumble puts a hyphen before the heading by which it has sorted.
        let is_named = |cell: &str, name| {
            tidy(cell)
                .trim_start_matches('-')
                .eq_ignore_ascii_case(name)
        };
        let find = |name| heading.iter().position(|cell| is_named(cell, name));
        Some(Columns {
            name: NAMES.into_iter().find_map(find)?,
            aps: find("aps")?,
            division: find("division"),
            pairings: find("pairings"),
            count: heading.len(),
        })
    }

    /// Nothing for a blank row, a rule, a comment, a repeated heading, and a robot that has not played.
    fn read(&self, cells: &[String]) -> Result<Option<(Option<String>, Ranked)>, String> {
        let cell = |place: usize| cells.get(place).map_or_else(String::new, |cell| tidy(cell));
        let is_blank = |cell: &String| !cell.contains(char::is_alphanumeric);
        let has_not_played = self.pairings.is_some_and(|place| cell(place) == "0");
        if cells.iter().all(is_blank)
            || cell(0).starts_with("# ")
            || has_not_played
            || Columns::of(cells).is_some()
        {
            return Ok(None);
        }
        // A decimal comma between commas would otherwise pass for a whole number.
        if !cells.iter().skip(self.count).all(is_blank) {
            return Err("it has more cells than the heading".to_owned());
        }
        let (id, figure) = (cell(self.name), cell(self.aps));
        if id.is_empty() {
            return Err("it has no name".to_owned());
        }
        let number = figure.split(['±', '%']).next().unwrap_or_default();
        let aps = number.trim().replace(',', ".").parse().ok();
        let aps = (aps.filter(|aps| (0.0..=100.0).contains(aps)))
            .ok_or_else(|| format!("{id} has the APS {figure:?}, not a number from 0 to 100"))?;
        Ok(Some((self.division.map(cell), Ranked { id, aps })))
    }
}

/// With single spaces, and without the byte-order mark that joined files have in the middle.
fn tidy(cell: &str) -> String {
    let cell = cell.replace('\u{feff}', "");
    Vec::from_iter(cell.split_whitespace()).join(" ")
}

fn separated(text: &str, sign: u8) -> Rows {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(sign).has_headers(false).flexible(true);
    let rows = reader.from_reader(text.as_bytes()).into_records().flatten();
    rows.map(|row| row.iter().map(str::to_owned).collect())
        .collect()
}

/// From a list of objects, or an object that has one as `rows` and names their `division`.
fn json_table(text: &str) -> Result<Rows, String> {
    // LiteRumble writes a figure that it lacks as Python does.
    let text = text
        .replace("\":None,", "\":null,")
        .replace("\":nan,", "\":null,");
    let json: Value =
        serde_json::from_str(&text).map_err(|error| format!("its JSON is damaged: {error}"))?;
    let rows = json
        .get("rows")
        .unwrap_or(&json)
        .as_array()
        .ok_or(NO_COLUMNS)?;
    let first = rows
        .first()
        .and_then(Value::as_object)
        .ok_or("it ranks no robot")?;
    let mut keys: Vec<_> = first.keys().cloned().collect();
    keys.extend(json.get("division").map(|_| "division".to_owned()));
    let cell = |row: &Value, key: &String| match row.get(key).or(json.get(key)) {
        Some(Value::String(text)) => text.clone(),
        Some(Value::Null) | None => String::new(),
        Some(other) => other.to_string(),
    };
    let cells = rows
        .iter()
        .map(|row| keys.iter().map(|key| cell(row, key)).collect());
    Ok([keys.clone()].into_iter().chain(cells).collect())
}
