//! A comparison's verdict and what it rests on, as text and as JSON.

use serde::Serialize;

use crate::authoring::comparison::{Comparison, Findings, Length, Means, Standard, Verdict};
use crate::cli::output::{counted, printable};
use crate::formats::Style;

#[derive(Serialize)]
pub struct Outcome {
    verdict: Verdict,
    old_id: String,
    new_id: String,
    style: Style,
    #[serde(flatten)]
    overall: Means,
    #[serde(flatten)]
    standard: Standard,
    seed: i64,
    rounds: u32,
    seasons: usize,
    pub battles: usize,
    repeatable: bool,
    identical: bool,
    new_crashes: bool,
    unseen_crash_rate: f64,
    chains: Option<usize>,
    /// What to do about "undecided".
    #[serde(skip)]
    advice: String,
}

/// The running estimate, once every lineup has been met.
pub fn so_far(findings: &Findings) -> Option<String> {
    let Means { difference, .. } = findings.overall;
    let interval = interval(findings.overall);
    (findings.seasons > 0).then(|| format!("difference {difference:+.2}, {interval}"))
}

pub fn interval(Means { interval, .. }: Means) -> String {
    format!("{:+.2} to {:+.2}", interval[0], interval[1])
}

impl Outcome {
    pub fn new(comparison: &Comparison, findings: &Findings, is_interrupted: bool) -> Self {
        Outcome {
            verdict: findings.verdict,
            old_id: comparison.old.id(),
            new_id: comparison.new.id(),
            style: comparison.bed.style,
            overall: findings.overall,
            standard: comparison.standard,
            seed: comparison.bed.seed,
            rounds: comparison.bed.rules.rounds,
            seasons: findings.seasons,
            battles: 2 * findings.pairs,
            repeatable: findings.repeatable,
            identical: findings.is_identical,
            new_crashes: findings.new_crashes(),
            unseen_crash_rate: findings.rarest_seen,
            chains: findings.chains,
            advice: advice(comparison.length, findings, is_interrupted),
        }
    }

    pub fn describe(&self) -> String {
        let Standard {
            margin,
            alpha,
            beta,
        } = self.standard;
        let mut lines = vec![match self.verdict {
            Verdict::Better => "The new version is better.".to_owned(),
            Verdict::Worse => "The new version is worse.".to_owned(),
            Verdict::NoDifferent if self.identical => {
                "The versions are no different: their compiled code and data are the same."
                    .to_owned()
            }
            Verdict::NoDifferent => {
                format!("The versions are no different, within a margin of {margin}.")
            }
            Verdict::Undecided => format!("Undecided: {}.", self.advice),
        }];
        let Some((old, new)) = self.overall.old.zip(self.overall.new) else {
            return lines.remove(0);
        };
        let (difference, interval) = (self.overall.difference, interval(self.overall));
        let confidence = (1e8 * (1.0 - alpha)).round() / 1e6;
        lines.extend([
            format!("  Old         {old:6.2}  {}", printable(&self.old_id)),
            format!("  New         {new:6.2}  {}", printable(&self.new_id)),
            format!("  Difference  {difference:+6.2}  {confidence}% interval {interval}"),
            format!(
                "Battles {}, seasons {}, rounds {}, seed {}, margin {margin}, alpha {alpha}, beta {beta}",
                self.battles, self.seasons, self.rounds, self.seed
            ),
        ]);
        if !self.identical {
            let percent = (1000.0 * self.unseen_crash_rate).ceil() / 10.0;
            lines.push(format!(
                "A crash in fewer than {percent}% of the battles could have gone unseen."
            ));
        }
        lines.extend(self.chains.map(|chains| {
            format!(
                "Robots kept their saved data, along {} for each lineup.",
                counted(chains, "chain")
            )
        }));
        lines.join("\n")
    }
}

fn advice(length: Length, findings: &Findings, is_interrupted: bool) -> String {
    let limit = match length {
        Length::AtMost(_) => "--max-battles",
        Length::Seasons(_) => "--seasons",
    };
    match findings.seasons_to_learn {
        _ if is_interrupted => "it was stopped early".to_owned(),
        _ if findings.new_crashes() => {
            "the new version crashed on seeds on which the old one did not".to_owned()
        }
        Some(seasons) => format!(
            "a robot that saves data needs {seasons} seasons to learn. Raise {limit}, or give --chains 1 or --fresh-data"
        ),
        None if findings.chains.is_some() => format!("raise {limit}, --margin or --chains"),
        None => format!("raise {limit} or --margin"),
    }
}
