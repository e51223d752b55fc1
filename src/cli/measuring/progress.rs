//! The count of battles and the running estimate, on standard error.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use crate::cli::output;

/// How often the estimate is renewed in a terminal, and how often a log gets a line.
const REDRAW: Duration = Duration::from_millis(500);
const LOG: Duration = Duration::from_secs(10);

pub struct Progress {
    bar: ProgressBar,
    shown: Instant,
}

impl Progress {
    /// For so many battles, if that is known.
    pub fn new(battles: Option<usize>) -> Self {
        Progress {
            bar: output::progress_bar(battles.map(|battles| battles as u64), "battles"),
            shown: Instant::now(),
        }
    }

    /// Counts a battle. The estimate is asked for only when it is due, and may not exist yet.
    pub fn count(&mut self, estimate: impl FnOnce() -> Option<String>) {
        self.bar.inc(1);
        let is_log = self.bar.is_hidden();
        if self.shown.elapsed() < if is_log { LOG } else { REDRAW } {
            return;
        }
        let Some(estimate) = estimate() else { return };
        match is_log {
            true => output::diagnose(&format!(
                "{} battles played: {estimate}",
                self.bar.position()
            )),
            false => self.bar.set_message(format!("battles ({estimate})")),
        }
        self.shown = Instant::now();
    }
}
