//! `jarena league verify`.

use super::{WorkerOptions, report};
use crate::battle::{derive_seed, random_seed};
use crate::cli::output::{self, printable};
use crate::cli::status::Status;
use crate::league::repeat::{Replayer, Verdict};
use crate::league::store::{BattleNumber, Store};
use crate::league::wait;
use crate::parallel;

#[derive(clap::Args)]
pub struct Arguments {
    /// The numbers of the battles [default: all of them]
    #[arg(value_name = "BATTLE", conflicts_with_all = ["sample", "all"])]
    battles: Vec<BattleNumber>,
    /// This many battles, drawn at random
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    sample: Option<u32>,
    /// Every battle
    #[arg(long, conflicts_with = "sample")]
    all: bool,
    #[command(flatten)]
    workers: WorkerOptions,
}

pub fn run(store: &Store, arguments: Arguments) -> anyhow::Result<Status> {
    let mut numbers = arguments.battles;
    if numbers.is_empty() {
        numbers = all_numbers(store)?;
    }
    if let Some(sample) = arguments.sample {
        let draw = random_seed();
        numbers.sort_by_cached_key(|&number| derive_seed(draw, [], number.0));
        numbers.truncate(sample as usize);
    }
    numbers.sort_unstable();
    numbers.dedup();

    let workers = arguments.workers.start()?;
    let replayer = Replayer::new(store.clone(), workers.pool);
    let progress = output::progress_bar(Some(numbers.len() as u64), "battles");
    let (mut same, mut different, mut unknown) = (0, 0, 0);
    let mut worst = Status::Success;
    let verify = |&number: &BattleNumber| replayer.verify(number);
    parallel::in_order(workers.jobs, &numbers, verify, |number, outcome| {
        progress.inc(1);
        match outcome {
            Ok(Verdict::Same) => same += 1,
            Ok(Verdict::Different(_)) => different += 1,
            _ => unknown += 1,
        }
        let subject = format!("battle {number}");
        progress.suspend(|| match outcome {
            Ok(Verdict::Same) => Ok(()),
            Ok(verdict) => output::print(&printable(&format!("{subject}: {verdict}"))),
            Err(error) => report(&subject, error).map(|status| worst = worst.max(status)),
        })
    })?;
    drop(progress);
    output::print(&format!(
        "{same} the same, {different} different, {unknown} not verifiable."
    ))?;
    Ok(match different {
        0 => worst,
        _ => worst.max(Status::Negative),
    })
}

/// The store does not promise numbers without gaps.
fn all_numbers(store: &Store) -> anyhow::Result<Vec<BattleNumber>> {
    let mut numbers = Vec::new();
    loop {
        let page = wait(store.battles_after(numbers.last().copied().unwrap_or_default(), 1024))?;
        if page.is_empty() {
            return Ok(numbers);
        }
        numbers.extend(page.iter().map(|battle| battle.number));
    }
}
