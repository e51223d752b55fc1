//! `jarena league run`.

use super::{WorkerOptions, Workers, report};
use crate::cli::status::Status;
use crate::cli::{output, parallel};
use crate::league::fixtures::{Fixture, outstanding};
use crate::league::running::Runner;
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
        let fixtures = wait(outstanding(store, self.battles))?;
        output::diagnose(&format!("Battles to play: {}.", fixtures.len()));
        let progress = output::progress_bar(Some(fixtures.len() as u64), "battles");
        let runner = Runner::new(store, &workers.pool);
        let play = |fixture: &Fixture| {
            let outcome = runner.play(fixture);
            progress.inc(1);
            outcome
        };
        let mut failed = 0;
        parallel::in_order_on(workers.jobs, &fixtures, play, |fixture, outcome| {
            if let Err(error) = outcome {
                progress.suspend(|| report(&describe(fixture), error))?;
                failed += 1;
            }
            Ok(())
        })?;
        drop(progress);
        let (played, total) = (fixtures.len() - failed, wait(store.battle_count())?);
        output::print(&format!(
            "Battles played: {played}. In the league: {total}."
        ))?;
        if failed > 0 {
            output::diagnose(&format!("Battles left for the next run: {failed}."));
            return Ok(Status::Fault);
        }
        Ok(Status::Success)
    }
}

fn describe(fixture: &Fixture) -> String {
    let ids: Vec<_> = fixture.entries.iter().map(|one| one.id.as_str()).collect();
    let (division, seed) = (fixture.division, fixture.seed);
    format!(
        "the {division} battle of {} with seed {seed}",
        ids.join(", ")
    )
}
