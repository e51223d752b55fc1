//! `jarena challenge`.

mod report;
mod warnings;

use std::path::PathBuf;

use super::measuring::{self, BedFile, BedOptions, Measuring, Progress, failure, warn};
use super::status::Status;
use super::{output, workers};
use crate::authoring::challenge::Report;
use crate::authoring::results::{Player, ResultsFile, Series};

#[derive(clap::Args)]
pub struct Arguments {
    /// A RoboRunner challenge file, or a folder whose robots are each met in a duel
    #[arg(value_name = "FILE.rrc|DIR")]
    bed: PathBuf,
    /// A jar, a .java file, a class folder, or the name of a robot or team
    #[arg(value_name = "ROBOT")]
    challenger: String,
    /// How many battles each line gets, counting those of earlier runs; 0 only reports these
    #[arg(long, value_name = "N", default_value_t = 1,
        value_parser = clap::value_parser!(u32).range(..=100_000))]
    seasons: u32,
    /// Print the pooled scores as a row of a wiki table
    #[arg(long, conflicts_with = "json")]
    wiki: bool,
    #[command(flatten)]
    rules: BedOptions,
    #[command(flatten)]
    measuring: Measuring,
}

pub fn run(mut arguments: Arguments) -> anyhow::Result<Status> {
    let file = BedFile::read(&arguments.bed, &arguments.rules, &mut arguments.measuring)?;
    let (measuring, challenge) = (&arguments.measuring, &file.challenge);
    let copy = file.results(ResultsFile::Copy);
    let place = measuring
        .results()
        .or(copy.as_ref().map(|(path, _)| path.as_path()));
    let place = place.map(|path| format!(", and keeping them in {}", path.display()));
    let (pool, mut lineup, store) = measuring.open(copy)?;
    let challenger = measuring::contestant(&mut lineup, &arguments.challenger)?;
    let mut series = Series::all_of(
        &challenger,
        &file.look_up(&challenger, &mut lineup, measuring)?,
    );
    let is_begun = series.iter().any(|one| store.was_begun_without_data(one));
    if is_begun && series.iter().any(|one| one.chains.is_some()) {
        output::diagnose(
            "This challenge was begun without saved data, and goes on so. To let robots learn, \
             delete its results file.",
        );
        series.iter_mut().for_each(|one| one.chains = None);
    }

    let mut player = Player::new(store, &pool);
    let wanted: Vec<_> = series.iter().map(|one| (one, arguments.seasons)).collect();
    let all = series.len() * arguments.seasons as usize;
    let missing = all - player.count_kept(&wanted).map_err(failure)?;
    let _reporting = workers::report_before_stopping();
    if missing > 0 {
        let place = place.unwrap_or_default();
        output::diagnose(&format!("Playing {missing} of {all} battles{place}"));
    }
    let last = Some(arguments.seasons).filter(|&seasons| seasons > 0);
    let report_of = |player: &Player| {
        let last = last.unwrap_or(u32::MAX);
        Report::new(challenge, challenger.id(), &series, &player.store, last)
    };
    let mut progress = Progress::new(Some(missing));
    let on_battle = move |player: &Player| progress.count(|| report::so_far(&report_of(player)));
    player.play(&wanted, on_battle).map_err(failure)?;

    let report = report_of(&player);
    if report.seasons == 0 {
        warn(&format!(
            "no battle of this code under these rules is kept for {} of {} lines, which the totals leave out",
            report.lines().filter(|line| line.battles == 0).count(),
            series.len()
        ));
    }
    let command = |opponents: &[String], seed| {
        measuring.command(&arguments.challenger, opponents, &challenge.rules, seed)
    };
    let warnings = warnings::live_warnings(challenge, &report, command);
    (report::notes(&report).iter().chain(&warnings)).for_each(|note| warn(note));
    let text = match arguments.wiki {
        true => report::wiki_row(&report),
        false => report::describe(&report),
    };
    measuring.finish(&player, &report, text, Status::Success)
}
