//! The options that say what a comparison's verdict must live up to.

use crate::authoring::comparison::{Length, MAX_DIFFERENCE, Standard, Verdict};
use crate::bad_input::BadInput;
use crate::cli::status::Status;

#[derive(clap::Args)]
#[command(next_help_heading = "Verdict")]
pub struct VerdictOptions {
    /// The difference below which the versions count as no different
    #[arg(long, value_name = "POINTS", default_value_t = 1.0,
        value_parser = |text: &str| parse_below(text, MAX_DIFFERENCE))]
    margin: f64,
    /// The highest chance of calling equal versions better or worse
    #[arg(long, value_name = "RATE", default_value_t = 0.05,
        value_parser = |text: &str| parse_below(text, 0.5))]
    alpha: f64,
    /// The highest chance of calling versions no different when they differ by the margin or more
    #[arg(long, value_name = "RATE", default_value_t = 0.05,
        value_parser = |text: &str| parse_below(text, 0.5))]
    beta: f64,
    /// The most battles, of both versions together, before the verdict is "undecided"
    #[arg(long, value_name = "N", default_value_t = 4000)]
    max_battles: u32,
    /// Compare over exactly so many battles of each version against each lineup
    #[arg(long, value_name = "N", conflicts_with = "max_battles",
        value_parser = clap::value_parser!(u32).range(1..=100_000))]
    seasons: Option<u32>,
    /// Exit with status 1 if the verdict is "undecided", too
    #[arg(long)]
    fail_undecided: bool,
}

fn parse_below(text: &str, limit: f64) -> Result<f64, String> {
    let number = text.trim().parse().ok();
    (number.filter(|number| 0.0 < *number && *number < limit))
        .ok_or_else(|| format!("give a number above 0 and below {limit}"))
}

impl VerdictOptions {
    pub fn standard(&self) -> Standard {
        Standard {
            margin: self.margin,
            alpha: self.alpha,
            beta: self.beta,
        }
    }

    /// For a bed of so many lineups.
    pub fn length(&self, lineups: usize) -> Result<Length, BadInput> {
        let season = 2 * lineups as u32;
        match (self.seasons, self.max_battles / season) {
            (Some(seasons), _) => Ok(Length::Seasons(seasons)),
            (None, 0) => Err(BadInput(format!(
                "--max-battles must be at least {season}, the battles of one season"
            ))),
            (None, seasons) => Ok(Length::AtMost(seasons)),
        }
    }

    pub fn status(&self, verdict: Verdict) -> Status {
        match verdict {
            Verdict::Worse => Status::Negative,
            Verdict::Undecided if self.fail_undecided => Status::Negative,
            _ => Status::Success,
        }
    }
}
