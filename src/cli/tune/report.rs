//! What tuning has found, as text and as JSON.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::plot::{Dot, plot};
use crate::authoring::comparison::{Findings, Verdict};
use crate::authoring::troubles::Trouble;
use crate::authoring::tuning::{Change, Field, Found, Tuning};
use crate::cli::compare::Outcome;
use crate::cli::measuring::Incidents;
use crate::cli::output::printable;

#[derive(Serialize)]
pub struct Report<'a> {
    values: BTreeMap<&'a str, Value>,
    original_values: BTreeMap<&'a str, Value>,
    changes: Vec<Change>,
    plots: BTreeMap<&'a str, Vec<Dot>>,
    search_battles: usize,
    search_incidents: Vec<Incidents>,
    /// That of the confirmation, but with the search's battles too.
    #[serde(flatten)]
    outcome: Outcome,
    incidents: Vec<Incidents>,
    #[serde(skip)]
    text: String,
}

/// As in `POWER=1.9 BINS=31`.
pub fn values(fields: &[Field], values: &[f64]) -> String {
    let each = fields.iter().zip(values);
    let each = each.map(|(field, value)| format!("{}={value}", field.setting.name));
    Vec::from_iter(each).join(" ")
}

impl<'a> Report<'a> {
    pub fn new(
        tuning: &'a Tuning,
        found: &Found,
        findings: &Findings,
        mut outcome: Outcome,
    ) -> Self {
        let (fields, originals) = (&tuning.fields, tuning.original_values());
        let names = || fields.iter().map(|field| field.setting.name.as_str());
        let dots = (fields.iter().zip(&found.profile.fields))
            .map(|(field, bins)| Vec::from_iter(bins.iter().map(|bin| Dot::of(field, bin))));
        let (dots, changes): (Vec<_>, _) = (dots.collect(), tuning.changes(&found.values));
        let plots = (0..fields.len()).filter(|&place| !dots[place].is_empty());
        let plots = plots.map(|place| {
            plot(
                &fields[place],
                &dots[place],
                originals[place],
                found.values[place],
            )
        });
        let mut parts: Vec<_> = plots.collect();
        let best = values(fields, &found.values);
        parts.push(format!(
            "The search found {best} in {} battles.",
            found.battles
        ));
        if !changes.is_empty() {
            parts.push(format!(
                "On seeds that it had not seen:\n{}",
                outcome.describe()
            ));
        }
        parts.push(advice(&changes, findings.verdict));
        outcome.battles += found.battles;
        let numbers = |values: Vec<Option<f64>>| {
            let numbers = fields
                .iter()
                .zip(values)
                .map(|(field, value)| match field.is_whole() {
                    true => json!(value.map(|value| value as i64)),
                    false => json!(value),
                });
            names().zip(numbers).collect()
        };
        let incidents = |troubles: &[Trouble]| {
            Vec::from_iter(troubles.iter().map(|one| Incidents::new(one, None)))
        };
        Report {
            values: numbers(found.values.iter().copied().map(Some).collect()),
            original_values: numbers(originals),
            changes,
            plots: names().zip(dots).collect(),
            search_battles: found.battles,
            search_incidents: incidents(&found.troubles),
            outcome,
            incidents: incidents(&findings.troubles),
            text: parts.join("\n\n"),
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let search = (self.search_incidents.iter()).map(|one| one.warning("a candidate of"));
        search.chain(
            self.incidents
                .iter()
                .map(|one| one.warning("the new version")),
        )
    }

    pub fn describe(&self) -> String {
        self.text.clone()
    }
}

fn advice(changes: &[Change], verdict: Verdict) -> String {
    let heading = match verdict {
        _ if changes.is_empty() => "That is what the source has already.",
        Verdict::Better => "Change these lines:",
        Verdict::Worse => "Keep the source as it is. These lines made it worse:",
        _ => "These lines were not shown to gain anything:",
    };
    let signed = |sign: char, text: &str| {
        let lines = text
            .lines()
            .map(|line| printable(&line.replace('\t', "    ")));
        String::from_iter(lines.map(|line| format!("\n{sign} {line}")))
    };
    let each = changes.iter().map(
        |Change {
             file,
             line,
             old,
             new,
         }| {
            format!(
                "\n{}:{line}{}{}",
                printable(file),
                signed('-', old),
                signed('+', new)
            )
        },
    );
    heading.to_owned() + &String::from_iter(each)
}
