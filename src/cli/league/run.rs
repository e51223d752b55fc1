//! `jarena league run`.

use std::mem;

use indicatif::ProgressBar;

use super::{WorkerOptions, Workers, add, report};
use crate::cli::output::{self, printable};
use crate::cli::status::Status;
use crate::league::entering::Admission;
use crate::league::planning::{BattleCount, Fixture};
use crate::league::running::{Event, Runner};
use crate::league::store::Store;
use crate::league::wait;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    workers: WorkerOptions,
}

#[derive(clap::Args)]
pub struct Target {
    /// How many battles each pairing should have, with those already played
    #[arg(long, value_name = "N", default_value_t = 1,
        value_parser = clap::value_parser!(u32).range(1..=10_000))]
    battles: u32,
}

pub fn run(store: &Store, arguments: Arguments) -> anyhow::Result<Status> {
    arguments.target.reach(store, &arguments.workers.start()?)
}

impl Target {
    /// A battle that cannot be played is tried once, and left for the next run.
    pub fn reach(&self, store: &Store, workers: &Workers) -> anyhow::Result<Status> {
        let runner = Runner {
            store,
            pool: &workers.pool,
            toolchain: &workers.toolchain,
            workers: workers.jobs,
            slow_after: workers.slow_after,
        };
        let mut progress = ProgressBar::hidden();
        let (mut is_first_plan, mut status) = (true, Status::Success);
        let summary = runner.run(self.battles, |event| {
            match event {
                Event::Planned(BattleCount { battles, is_exact })
                    if mem::take(&mut is_first_plan) || battles > 0 =>
                {
                    progress.finish_and_clear();
                    let about = if is_exact { "" } else { "about " };
                    output::diagnose(&format!("Battles to play: {about}{battles}."));
                    progress = output::progress_bar(Some(battles), "battles");
                }
                Event::Advanced(battles) => progress.inc(battles as u64),
                event => status = status.max(progress.suspend(|| print(event, &runner))?),
            }
            anyhow::Ok(())
        })?;
        drop(progress);
        let (played, total) = (summary.played, wait(store.battle_count())?);
        output::print(&format!(
            "Battles played: {played}. In the league: {total}."
        ))?;
        if !summary.left.is_empty() {
            let left = summary.left.len();
            output::diagnose(&format!("Battles left for the next run: {left}."));
            return Ok(Status::Fault);
        }
        Ok(status)
    }
}

fn print(event: Event, runner: &Runner) -> anyhow::Result<Status> {
    let warn = |text: String| output::diagnose(&printable(&format!("warning: {text}")));
    match event {
        Event::Slow(fixture) => warn(format!(
            "{} is slow: it is still playing after {} s",
            describe(fixture),
            runner.slow_after.as_secs()
        )),
        Event::EntryFailed(fixture, how) => warn(format!("in {}, {how}", describe(fixture))),
        // It sets the status only if it is still needed when the run ends.
        Event::Unplayed(fixture, error) => _ = report(&describe(fixture), error)?,
        Event::Deactivated(entry) => {
            let (entry, changed) = (entry.clone(), true);
            return add::print(&[Admission { entry, changed }]);
        }
        Event::Planned(_) | Event::Advanced(_) => {}
    }
    Ok(Status::Success)
}

fn describe(fixture: &Fixture) -> String {
    let ids: Vec<_> = fixture.entries.iter().map(|one| one.id.as_str()).collect();
    let (division, seed) = (fixture.division, fixture.seed);
    format!(
        "the {division} battle of {} with seed {seed}",
        ids.join(", ")
    )
}
