//! A robot's statistics over many battles, for people to read.

use jarena_rules::Statistics;

use super::output::table_of_figures;
use crate::authoring::Summary;

const HEADINGS: [&str; 10] = [
    "Per battle",
    "Shots",
    "Hits",
    "Hit rate",
    "Hits taken",
    "Damage taken",
    "Wall hits",
    "Rams",
    "Mean work",
    "Most work",
];

/// A row for each name. The figures of work are those of one turn.
pub fn statistics_table<'a, B: 'a>(rows: impl Iterator<Item = (String, &'a Summary<B>)>) -> String {
    let cells = |(name, summary): (String, &Summary<B>)| {
        let total = &summary.total;
        let mean = |sum: f64| format!("{:.1}", sum / summary.battles as f64);
        let hit_rate = match total.shots {
            0 => "-".to_owned(),
            shots => format!("{:.1}%", 100.0 * total.hits as f64 / shots as f64),
        };
        vec![
            name,
            mean(total.shots as f64),
            mean(total.hits as f64),
            hit_rate,
            mean(total.hits_taken as f64),
            mean(total.damage_taken),
            mean(total.wall_hits as f64),
            mean(total.rams as f64),
            total.work_mean.to_string(),
            total.work_max.to_string(),
        ]
    };
    table_of_figures(&HEADINGS, rows.map(cells))
}

/// When the most work was done, unless there was none.
pub fn heaviest_turn(total: &Statistics) -> Option<String> {
    let (round, turn) = (u64::from(total.work_max_round) + 1, total.work_max_turn);
    (total.work_max > 0).then(|| format!("round {round}, turn {turn}"))
}
