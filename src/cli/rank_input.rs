//! The lines that `jarena rank` reads.

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;

use super::input::json_lines;
use super::output;
use super::status::Status;
use crate::league::metrics::{BattleSize, Pairings, Points, Ranking, Tally};

/// Of each kind, so that the wrong file does not flood the terminal.
const MAX_REPORTS: usize = 10;
const EXPECTED: &str = "expected a line that `jarena batch` prints, with `rounds` and `results`";

#[derive(Deserialize)]
struct Keys {
    rounds: Option<u32>,
    results: Option<Vec<Score>>,
    error: Option<String>,
}

#[derive(Deserialize)]
struct Score {
    id: String,
    score: i64,
    firsts: u32,
}

/// Why a line is left out.
enum Omission {
    /// `batch` does print such lines, but they hold no pairing.
    Unranked(String),
    Malformed(String),
}

/// The lines of one kind that were left out.
struct Reports {
    level: &'static str,
    count: usize,
}

impl Reports {
    fn new(level: &'static str) -> Reports {
        Reports { level, count: 0 }
    }

    fn add(&mut self, line: usize, reason: &str) {
        self.count += 1;
        if self.count <= MAX_REPORTS {
            let (level, reason) = (self.level, output::printable(reason));
            output::diagnose(&format!("{level}: line {line} is left out: {reason}"));
        }
    }

    fn finish(&self) {
        let Reports { level, count } = self;
        if *count > MAX_REPORTS {
            output::diagnose(&format!("{level}: {count} such lines are left out in all"));
        }
    }
}

/// Reads a file, or standard input for `-`. A line that cannot be ranked is reported, and the rest
/// go on.
pub fn read(path: &Path) -> anyhow::Result<(Ranking, Status)> {
    let mut pairings = Pairings::default();
    let mut size = BattleSize {
        contestants: 2,
        rounds: u32::MAX,
    };
    let mut numbers = HashMap::new();
    let (mut unranked, mut malformed) = (Reports::new("warning"), Reports::new("error"));
    for line in json_lines(path)? {
        let (line, text) = line?;
        let text = text.map_err(|error| Omission::Malformed(error.to_string()));
        match text.and_then(|text| parse(&text)) {
            Ok((rounds, scores)) => {
                let number = |Score { id, score, firsts }| {
                    let entry = numbers.entry(id);
                    let robot = *entry.or_insert_with_key(|id: &String| pairings.enter(id.clone()));
                    Points {
                        robot,
                        score,
                        firsts,
                    }
                };
                let points: Vec<_> = scores.into_iter().map(number).collect();
                size.contestants = size.contestants.max(points.len());
                size.rounds = size.rounds.min(rounds);
                Tally::all_of(rounds, &points).for_each(|(pair, tally)| pairings.add(pair, tally));
            }
            Err(Omission::Unranked(reason)) => unranked.add(line, &reason),
            Err(Omission::Malformed(reason)) => malformed.add(line, &reason),
        }
    }
    unranked.finish();
    malformed.finish();
    let status = if malformed.count == 0 {
        Status::Success
    } else {
        Status::BadInput
    };
    Ok((Ranking::of(pairings, size), status))
}

/// A battle's rounds and scores.
fn parse(text: &str) -> Result<(u32, Vec<Score>), Omission> {
    let malformed = |reason: &str| Omission::Malformed(reason.to_owned());
    if !text.starts_with('{') {
        return Err(malformed(EXPECTED));
    }
    let keys: Keys = serde_json::from_str(text)
        .map_err(|error| malformed(&error.to_string().replace(" line 1 column ", " column ")))?;
    match (keys.rounds, keys.results, keys.error) {
        (Some(rounds), Some(scores), _) => check(rounds, &scores).map(|()| (rounds, scores)),
        (_, None, Some(error)) => Err(Omission::Unranked(format!("its battle failed ({error})"))),
        _ => Err(malformed(EXPECTED)),
    }
}

fn check(rounds: u32, scores: &[Score]) -> Result<(), Omission> {
    let fault = |Score { id, score, .. }: &Score| {
        if id.is_empty() {
            Some("an `id` is empty".to_owned())
        } else if rounds == 0 {
            Some("`rounds` is 0".to_owned())
        } else {
            (*score < 0).then(|| format!("{id} has a negative `score`, {score}"))
        }
    };
    if let Some(reason) = scores.iter().find_map(fault) {
        Err(Omission::Malformed(reason))
    } else if scores.iter().all(|row| row.id == scores[0].id) {
        Err(Omission::Unranked(
            "its battle does not have two different robots".to_owned(),
        ))
    } else {
        Ok(())
    }
}
