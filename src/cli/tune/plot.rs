//! The score against one field's values, as bars of text.

use serde::Serialize;

use crate::authoring::tuning::{Bin, Field};
use crate::cli::output;

/// The longest bar, in characters.
const WIDTH: f64 = 40.0;

/// The candidates whose value lay in one part of the range.
#[derive(Serialize)]
pub struct Dot {
    /// Their mean.
    value: f64,
    candidates: usize,
    score: f64,
}

impl Dot {
    pub fn of(field: &Field, bin: &Bin) -> Dot {
        Dot {
            value: field.value_at(bin.value),
            candidates: bin.trials,
            score: bin.score,
        }
    }
}

/// The rows that are nearest to the old and the new value are marked.
pub fn plot(field: &Field, dots: &[Dot], old: Option<f64>, new: f64) -> String {
    let scores = dots.iter().map(|dot| dot.score);
    let lowest = scores.clone().fold(f64::INFINITY, f64::min);
    let span = (scores.fold(lowest, f64::max) - lowest).max(1.0);
    let nearest = |value: f64| {
        let distance = |&place: &usize| (dots[place].value - value).abs();
        (0..dots.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    let marks = [(old.and_then(nearest), " old"), (nearest(new), " new")];
    let rows = dots.iter().enumerate().map(|(place, dot)| {
        let bar = "#".repeat(1 + ((WIDTH - 1.0) * (dot.score - lowest) / span).round() as usize);
        let marks = marks.iter().filter(|(row, _)| *row == Some(place));
        vec![
            format!("{:.*}", field.decimals(), dot.value),
            format!("{:5}", dot.candidates),
            format!("{:6.2}", dot.score),
            bar + &String::from_iter(marks.map(|(_, mark)| *mark)),
        ]
    });
    output::table(&[&field.setting.name, "Tried", " Score", ""], rows).trim_fmt()
}
