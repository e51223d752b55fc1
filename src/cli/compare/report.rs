//! The findings of a comparison, as text and as JSON.

use serde::Serialize;

use super::verdict::{Outcome, interval};
use crate::authoring::Summary;
use crate::authoring::comparison::{Comparison, Findings, LineupFindings, Means, Pair};
use crate::authoring::results::Player;
use crate::authoring::troubles::{Party, Trouble};
use crate::cli::measuring::{Incidents, SAVED_DATA_DOUBT};
use crate::cli::output;
use crate::cli::skip_warning::{skip_warning, to_see_it};
use crate::cli::statistics_table::{heaviest_turn, statistics_table};
use crate::jar::Contestant;

const MAX_LINEUPS_SHOWN: usize = 10;

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    outcome: Outcome,
    lineups: Vec<Row>,
    worst: Option<Worst>,
    incidents: Vec<Incidents>,
    statistics: BothStatistics,
}

#[derive(Serialize)]
struct BothStatistics {
    old: Option<Summary<HeaviestBattle>>,
    new: Option<Summary<HeaviestBattle>>,
}

#[derive(Serialize)]
struct HeaviestBattle {
    opponents: Vec<String>,
    seed: i64,
    saved_data: bool,
    command: String,
}

#[derive(Serialize)]
struct Row {
    opponents: Vec<String>,
    battles: usize,
    #[serde(flatten)]
    means: Means,
}

#[derive(Serialize)]
struct Worst {
    opponents: Vec<String>,
    seed: i64,
    saved_data: bool,
    old: f64,
    new: f64,
    old_command: String,
    new_command: String,
}

impl Report {
    /// `replay` gives the command for a version's battle against a lineup on a seed.
    pub fn new(
        comparison: &Comparison,
        findings: &Findings,
        player: &Player,
        replay: impl Fn(Party, usize, i64) -> String,
    ) -> Self {
        let ids = |lineup: usize| {
            Vec::from_iter(comparison.bed.lineups[lineup].iter().map(Contestant::id))
        };
        let row = |found: &LineupFindings| Row {
            opponents: ids(found.lineup),
            battles: 2 * found.pairs,
            means: found.means,
        };
        let incidents =
            |one: &Trouble| Incidents::new(one, Some(replay(one.version, one.lineup, one.seed)));
        let worst = |pair: Pair| Worst {
            opponents: ids(pair.lineup),
            seed: pair.seed,
            saved_data: pair.saved_data,
            old: pair.old,
            new: pair.new,
            old_command: replay(Party::Old, pair.lineup, pair.seed),
            new_command: replay(Party::New, pair.lineup, pair.seed),
        };
        let statistics = |place: usize, version: Party| {
            Some(
                findings.statistics[place]
                    .as_ref()?
                    .map_battle(|pair| HeaviestBattle {
                        opponents: ids(pair.lineup),
                        seed: pair.seed,
                        saved_data: pair.saved_data,
                        command: replay(version, pair.lineup, pair.seed),
                    }),
            )
        };
        Report {
            outcome: Outcome::new(comparison, findings, player.is_interrupted),
            lineups: findings.lineups.iter().map(row).collect(),
            worst: findings.worst.map(worst),
            incidents: findings.troubles.iter().map(incidents).collect(),
            statistics: BothStatistics {
                old: statistics(0, Party::Old),
                new: statistics(1, Party::New),
            },
        }
    }

    /// Of incidents, and of each version whose turns classic may skip.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let skips = (self
            .versions()
            .filter(|(_, own)| own.total.may_skip_turns()))
        .map(|(version, own)| {
            let to_see_it = to_see_it(&own.total, &own.work_max_battle.command);
            let (version, warning) = (version.to_lowercase(), skip_warning(&own.total));
            format!("the {version} version {warning}.\n{to_see_it}")
        });
        let incidents = self.incidents.iter();
        incidents
            .map(|one| one.warning("the new version"))
            .chain(skips)
    }

    pub fn describe(&self) -> String {
        let mut parts = vec![self.outcome.describe()];
        let Some(worst) = &self.worst else {
            return parts.remove(0);
        };
        parts.extend(self.versions().next().map(|_| self.statistics()));
        if self.lineups.iter().any(|row| row.means.difference != 0.0) {
            parts.push(self.largest_differences());
        }
        let doubt = if worst.saved_data {
            SAVED_DATA_DOUBT
        } else {
            ""
        };
        parts.push(format!(
            "The worst battle scored {:.2}, where the old version scored {:.2}. Add --watch to see it:\n  {}{doubt}",
            worst.new, worst.old, worst.new_command
        ));
        parts.join("\n\n")
    }

    /// Those that have statistics.
    fn versions(&self) -> impl Iterator<Item = (String, &Summary<HeaviestBattle>)> {
        let both = [("Old", &self.statistics.old), ("New", &self.statistics.new)].into_iter();
        both.filter_map(|(name, own)| Some((name.to_owned(), own.as_ref()?)))
    }

    fn statistics(&self) -> String {
        let mut text = statistics_table(self.versions());
        if let Some(new) = &self.statistics.new
            && let Some(turn) = heaviest_turn(&new.total)
        {
            let command = &new.work_max_battle.command;
            text += &format!("\nThe new version did its most work in {turn} of:\n  {command}");
        }
        text
    }

    fn largest_differences(&self) -> String {
        let rows = self.lineups.iter().take(MAX_LINEUPS_SHOWN).map(|row| {
            let [old, new] = [row.means.old, row.means.new].map(Option::unwrap_or_default);
            vec![
                row.opponents.join(", "),
                row.battles.to_string(),
                format!("{old:.2}"),
                format!("{new:.2}"),
                format!("{:+.2}", row.means.difference),
                interval(row.means),
            ]
        });
        let headings = [
            "Largest differences",
            "Battles",
            "Old",
            "New",
            "Difference",
            "Interval",
        ];
        output::table_of_figures(&headings, rows)
    }
}
