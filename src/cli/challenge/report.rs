//! A challenge's scores, for people and for the wiki.

use crate::authoring::challenge::{LineReport, Report};
use crate::authoring::{Estimate, Score};
use crate::cli::measuring::NOT_REPEATABLE;
use crate::cli::output::{counted, printable, table_of_figures};
use crate::cli::statistics_table::{heaviest_turn, statistics_table};

/// The running estimate.
pub fn so_far(report: &Report) -> Option<String> {
    let overall = report.score.pooled?;
    let margin = overall.margin().map(|margin| format!(" ± {margin:.2}"));
    Some(figure(Some(overall)) + &margin.unwrap_or_default())
}

/// The settings, the statistics, and a table of opponents, groups and the overall score.
pub fn describe(report: &Report) -> String {
    // An amount is the same pooled or not.
    let headings: &[&str] = match report.style.is_share() {
        true => &["Opponent", "Battles", "Pooled", "±", "Mean of shares", "±"],
        false => &["Opponent", "Battles", "Score", "±"],
    };
    let mut rows = Vec::new();
    let mut add = |name: String, battles: usize, score: Score| {
        let cells = [score.pooled, score.mean].into_iter().flat_map(|estimate| {
            [
                figure(estimate),
                decimals(estimate.and_then(|one| one.margin())),
            ]
        });
        let row = [name, battles.to_string()].into_iter().chain(cells);
        rows.push(row.take(headings.len()).collect());
    };
    for group in &report.groups {
        let has_row = report.groups.len() > 1;
        if has_row {
            let name = if group.name.is_empty() {
                "Others"
            } else {
                &group.name
            };
            let battles = group.lines.iter().map(|line| line.battles).sum();
            add(name.to_owned(), battles, group.score);
        }
        let indent = if has_row { "  " } else { "" };
        for line in &group.lines {
            add(
                format!("{indent}{}", name_of(line)),
                line.battles,
                line.score,
            );
            if line.opponents.len() == 1 {
                continue;
            }
            for opponent in &line.opponents {
                add(
                    format!("{indent}  {}", opponent.id),
                    line.battles,
                    opponent.score,
                );
            }
        }
    }
    add("Overall".to_owned(), report.battles, report.score);
    let [width, height] = report.field;
    let settings = format!(
        "{}: {}, {} on {width}x{height}, {}",
        printable(&report.challenger),
        report.style.keyword(),
        counted(report.rounds as usize, "round"),
        counted(report.seasons, "season"),
    );
    let chains = report.lines().find_map(|line| line.chains);
    let data = chains.map(|chains| format!(", with saved data along {}", counted(chains, "chain")));
    let settings = settings + &data.unwrap_or_default();
    format!(
        "{}\n{settings}\n\n{}{}",
        printable(&report.title),
        statistics(report).unwrap_or_default(),
        table_of_figures(headings, rows.into_iter())
    )
}

fn name_of(line: &LineReport) -> String {
    match line.opponents.as_slice() {
        [only] => only.id.clone(),
        all => format!("Melee of {}", all.len() + 1),
    }
}

/// A paragraph on the challenger's statistics, if any battle has them.
fn statistics(report: &Report) -> Option<String> {
    let overall = report.statistics.as_ref()?;
    let lines = report.lines().filter_map(|line| {
        let ids: Vec<_> = line.opponents.iter().map(|one| one.id.as_str()).collect();
        Some((ids.join(", "), line.statistics.as_ref()?))
    });
    let mut text = statistics_table(lines.chain([("All battles".to_owned(), overall)]));
    if let Some(turn) = heaviest_turn(&overall.total) {
        let battle = &overall.work_max_battle;
        text += &format!(
            "\nThe most work was in {turn}, against {} with {}.",
            printable(&battle.opponents.join(", ")),
            start_of(battle.seed, battle.saved_data)
        );
    }
    if overall.battles < report.battles {
        let missing = counted(report.battles - overall.battles, "battle");
        text +=
            &format!("\nThis leaves out {missing} that an older jarena kept without statistics.");
    }
    Some(text + "\n\n")
}

/// What a repeat of a battle needs.
fn start_of(seed: i64, saved_data: bool) -> String {
    let data = if saved_data {
        " and the data saved in earlier seasons"
    } else {
        ""
    };
    format!("seed {seed}{data}")
}

/// The row of the wiki's result tables. Its author fills in the second and third cells.
pub fn wiki_row(report: &Report) -> String {
    let id = report.challenger.as_str();
    let (class, version) = id.split_at(id.find(' ').unwrap_or(id.len()));
    let name = class.rsplit('.').next().unwrap_or(class);
    let mut cells = vec![
        format!("[[{}]]{}", wiki_text(name), wiki_text(version)),
        "[[User:Author|Author]]".to_owned(),
        "Type".to_owned(),
    ];
    let bold = |score: Score| format!("'''{}'''", figure(score.pooled));
    for group in &report.groups {
        // A group's bold cell would only repeat its one line.
        if report.groups.len() == 1 || group.lines.len() > 1 {
            cells.extend(group.lines.iter().map(|line| figure(line.score.pooled)));
        }
        if report.groups.len() > 1 {
            cells.push(bold(group.score));
        }
    }
    cells.extend([bold(report.score), counted(report.seasons, "season")]);
    format!("| {}", cells.join(" || "))
}

/// What may have bent the scores, with the seed that shows it in `jarena battle`.
pub fn notes(report: &Report) -> Vec<String> {
    let of_line = |line: &LineReport| {
        let ids: Vec<_> = line.opponents.iter().map(|one| one.id.as_str()).collect();
        let notes = line.incidents.iter().map(|trouble| {
            printable(&format!(
                "against {}: {} {}, in {}, first with {}",
                ids.join(", "),
                trouble.robot,
                trouble.kind.in_words(),
                counted(trouble.battles, "battle"),
                start_of(trouble.seed, trouble.saved_data)
            ))
        });
        notes.collect::<Vec<_>>()
    };
    let mut notes: Vec<_> = report.lines().flat_map(of_line).collect();
    if !report.repeatable {
        notes.push(NOT_REPEATABLE.to_owned());
    }
    notes
}

fn wiki_text(text: &str) -> String {
    let spell = |c: char| match c.is_alphanumeric() || " ._-".contains(c) {
        true => c.to_string(),
        false => format!("&#{};", u32::from(c)),
    };
    text.chars().map(spell).collect()
}

fn figure(estimate: Option<Estimate>) -> String {
    decimals(estimate.map(|one| one.score))
}

fn decimals(number: Option<f64>) -> String {
    // Halves round up, as in RoboRunner, and nothing prints as -0.00.
    let rounded = number.map(|number| (number * 100.0).round() / 100.0 + 0.0);
    rounded.map_or_else(|| "-".to_owned(), |number| format!("{number:.2}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_cannot_become_wiki_markup() {
        assert_eq!(wiki_text(" 1.0||<b>"), " 1.0&#124;&#124;&#60;b&#62;");
    }
}
