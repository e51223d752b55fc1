//! The findings of a comparison, as text and as JSON.

use serde::Serialize;

use crate::cli::output::{self, printable};
use crate::jar::Contestant;
use crate::league::challenge::Style;
use crate::league::comparison::{Comparison, Findings, Means, Standard, Verdict};

const MAX_LINEUPS_SHOWN: usize = 10;

#[derive(Serialize)]
pub struct Report {
    verdict: Verdict,
    old_id: String,
    new_id: String,
    style: Style,
    #[serde(flatten)]
    overall: Means,
    interval: [f64; 2],
    #[serde(flatten)]
    standard: Standard,
    seed: i64,
    rounds: u32,
    seasons: usize,
    battles: usize,
    repeatable: bool,
    lineups: Vec<Row>,
    worst: Worst,
}

#[derive(Serialize)]
struct Row {
    opponents: Vec<String>,
    #[serde(flatten)]
    means: Means,
}

#[derive(Serialize)]
struct Worst {
    opponents: Vec<String>,
    seed: i64,
    old: f64,
    new: f64,
    old_command: String,
    new_command: String,
}

impl Report {
    /// The commands replay the old and the new version's battle of the worst pair.
    pub fn new(comparison: &Comparison, findings: &Findings, commands: [String; 2]) -> Self {
        let ids = |lineup: usize| {
            comparison.lineups[lineup]
                .iter()
                .map(Contestant::id)
                .collect()
        };
        let row = |&(lineup, means): &(usize, Means)| Row {
            opponents: ids(lineup),
            means,
        };
        let [old_command, new_command] = commands;
        Report {
            verdict: findings.verdict,
            old_id: comparison.old.id(),
            new_id: comparison.new.id(),
            style: comparison.style,
            overall: findings.overall,
            interval: findings.interval,
            standard: comparison.standard,
            seed: comparison.seed,
            rounds: comparison.rules.rounds,
            seasons: findings.seasons,
            battles: findings.battles,
            repeatable: findings.repeatable,
            lineups: findings.lineups.iter().map(row).collect(),
            worst: Worst {
                opponents: ids(findings.worst.lineup),
                seed: findings.worst.seed,
                old: findings.worst.old,
                new: findings.worst.new,
                old_command,
                new_command,
            },
        }
    }

    pub fn describe(&self) -> String {
        let Standard {
            margin,
            alpha,
            beta,
        } = self.standard;
        let (
            Means {
                old,
                new,
                difference,
            },
            [low, high],
        ) = (self.overall, self.interval);
        let verdict = match self.verdict {
            Verdict::Better => "The new version is better.".to_owned(),
            Verdict::Worse => "The new version is worse.".to_owned(),
            Verdict::NoDifferent => {
                format!("The versions are no different, within a margin of {margin}.")
            }
            Verdict::Undecided => "Undecided: raise --max-battles or --margin.".to_owned(),
        };
        let confidence = (1e8 * (1.0 - alpha)).round() / 1e6;
        let mut lines = vec![
            verdict,
            format!("  Old         {old:6.2}  {}", printable(&self.old_id)),
            format!("  New         {new:6.2}  {}", printable(&self.new_id)),
            format!(
                "  Difference  {difference:+6.2}  {confidence}% interval {low:+.2} to {high:+.2}"
            ),
            format!(
                "Battles {}, seasons {}, rounds {}, seed {}, margin {margin}, alpha {alpha}, beta {beta}",
                self.battles, self.seasons, self.rounds, self.seed
            ),
        ];
        let worst = &self.worst;
        if self.lineups.iter().any(|row| row.means.difference != 0.0) {
            lines.push(format!("\n{}", self.largest_differences()));
        }
        lines.push(format!(
            "\nThe worst battle scored {:.2}, where the old version scored {:.2}. Add --watch to see it:\n  {}",
            worst.new, worst.old, worst.new_command
        ));
        lines.join("\n")
    }

    fn largest_differences(&self) -> String {
        let rows = self.lineups.iter().take(MAX_LINEUPS_SHOWN).map(|row| {
            vec![
                row.opponents.join(", "),
                format!("{:6.2}", row.means.old),
                format!("{:6.2}", row.means.new),
                format!("{:+10.2}", row.means.difference),
            ]
        });
        output::table(
            &["Largest differences", "   Old", "   New", "Difference"],
            rows,
        )
        .trim_fmt()
    }
}
