//! The text that classic writes for `-results`.

use jarena_rules::ResultRow;

const HEADINGS: &str = "Robot Name\t    Total Score    \tSurvival\tSurv Bonus\tBullet Dmg\t\
    Bullet Bonus\tRam Dmg * 2\tRam Bonus\t 1sts \t 2nds \t 3rds \t";

/// All lines, without an end to the last.
pub fn results_text(rounds: u32, rows: &[ResultRow]) -> String {
    let mut rows: Vec<_> = rows.iter().collect();
    rows.sort_by_key(|row| row.rank);
    let total: i64 = rows.iter().map(|row| row.score).sum();
    let plural = if rounds == 1 { "" } else { "s" };
    let mut text = format!("Results for {rounds} round{plural}\n{HEADINGS}");
    let mut place = 0;
    for tied in rows.chunk_by(|a, b| a.score == b.score) {
        // Equal scores share the worst of their places.
        place += tied.len();
        for row in tied {
            let (name, share) = (in_ascii(&row.name), share(row.score, total));
            text += &format!("\n{}: {name}\t{}{share}\t", ordinal(place), row.score);
            text.extend(row.figures().map(|figure| format!("{figure}\t")));
        }
    }
    text
}

/// Rounded as Java's percent format does it.
fn share(score: i64, total: i64) -> String {
    if total == 0 {
        return String::new();
    }
    let percent = (score as f64 / total as f64 * 100.0).round_ties_even();
    format!(" ({percent}%)")
}

/// Classic knows only the first teens, so 111 is "111st".
fn ordinal(place: usize) -> String {
    let ending = match (place / 10, place % 10) {
        (1, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
    };
    format!("{place}{ending}")
}

/// Control characters are spelled out too, or a jar's version could forge a row.
fn in_ascii(name: &str) -> String {
    let spell = |c: char| match c {
        ' '..='~' => c.to_string(),
        _ => format!("\\u{:04X}", u32::from(c)),
    };
    name.chars().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(name: &str, rank: usize, score: i64) -> ResultRow {
        let mut row = ResultRow::default();
        (row.name, row.rank, row.score) = (name.to_owned(), rank, score);
        row
    }

    #[test]
    fn ties_share_the_worse_place_and_halves_round_to_even() {
        let text = results_text(2, &[row("c\n", 3, 2), row("b", 2, 7), row("a", 1, 7)]);
        let starts = text.lines().skip(2).map(|l| l.split("\t0").next().unwrap());
        let expected = [
            "2nd: a\t7 (44%)",
            "2nd: b\t7 (44%)",
            "3rd: c\\u000A\t2 (12%)",
        ];
        assert_eq!(starts.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn places_end_as_in_classic() {
        let places = [1, 4, 11, 13, 20, 21, 22, 23, 111].map(ordinal).join(" ");
        assert_eq!(places, "1st 4th 11th 13th 20th 21st 22nd 23rd 111st");
    }
}
