//! `jarena forecast`.

mod opponents;
mod rankings;
mod report;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use opponents::{Downloads, Opponents, Skipped};
use rankings::Published;
use report::Report;

use super::destination::Destination;
use super::measuring::{self, Incidents, Measuring, NOT_REPEATABLE, Progress, failure, warn};
use super::status::Status;
use super::workers;
use crate::authoring::TestBed;
use crate::authoring::forecast::{Forecast, Table};
use crate::authoring::results::Player;
use crate::authoring::troubles::Trouble;
use crate::bad_input::BadInput;
use crate::battle::Format;
use crate::formats::{Challenge, Style};
use crate::jar::{Contestant, Division};
use crate::league::wait;

#[derive(clap::Args)]
pub struct Arguments {
    /// A jar, a .java file, a class folder, or the name of a robot or team
    robot: String,
    /// LiteRumble's page or JSON, a table with the columns name and aps, or a league or its site
    #[arg(long, value_name = "FILE|URL")]
    rankings: String,
    /// What the rankings are of: 1v1, melee, team or twin [default: what they or their name say, or 1v1]
    #[arg(long, value_name = "NAME")]
    division: Option<Division>,
    /// The battles to play, counting those of earlier runs [default: 200, or 50 melees]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=100_000))]
    battles: Option<u32>,
    /// The rounds of each battle [default: the league's, or the rumble's]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// A participants list, by which the jars that are needed are downloaded into the first --robots folder
    #[arg(long, value_name = "FILE|URL", requires = "folders")]
    participants: Option<String>,
    /// Write the opponents that are met as a challenge file
    #[arg(long, value_name = "FILE.rrc")]
    bed: Option<PathBuf>,
    #[command(flatten)]
    measuring: Measuring,
}

/// The opponents that were drawn from a table, and those that could not be.
#[derive(Default)]
struct Draw {
    /// The rows of each battle.
    sample: Vec<Vec<usize>>,
    found: HashMap<usize, Contestant>,
    missing: Vec<String>,
    skipped: Vec<Skipped>,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let measuring = &arguments.measuring;
    let destination = arguments.bed.as_deref().map(bed_destination).transpose()?;
    let Published {
        division,
        rows,
        league,
    } = Published::open(&arguments.rankings, arguments.division)?;
    let Format { contestants, rules } = Format::of(division);
    let mut rules = (league.as_ref()).map_or(rules, |(store, _)| store.settings().rules(division));
    rules.rounds = arguments.rounds.unwrap_or(rules.rounds);
    rules.validate()?;
    let downloads = (arguments.participants.as_ref())
        .map(|list| Downloads::new(list, &measuring.folders.folders[0]))
        .transpose()?;
    let (pool, mut lineup, store) = measuring.open(None)?;
    let robot = measuring::contestant(&mut lineup, &arguments.robot)?;
    let table = Table::without(&robot, rows, league.is_none());
    if table.rows().is_empty() {
        return Err(BadInput(format!("the rankings have no other robot in {division}")).into());
    }
    let opponents = Opponents {
        lineup: &mut lineup,
        league: league.as_ref(),
        downloads,
    };
    let battles = arguments
        .battles
        .unwrap_or(if contestants > 2 { 50 } else { 200 }) as usize;
    let draw = Draw::new(
        &table,
        (battles, contestants - 1),
        measuring.seed,
        opponents,
    )?;
    league.inspect(|(store, _)| wait(store.close()));
    let bed = measuring.test_bed(Vec::new(), rules, Style::PercentScore);
    let forecast = Forecast::new(&robot, &table, draw.sample, bed, |row| {
        draw.found[&row].clone()
    });
    if let Some(destination) = destination {
        destination.write(challenge_file(&forecast.bed, division)?.as_bytes())?;
    }

    let (mut player, wanted) = (Player::new(store, &pool), forecast.wanted());
    let mut progress = Progress::new(Some(battles - player.count_kept(&wanted).map_err(failure)?));
    let _reporting = workers::report_before_stopping();
    let so_far = |player: &Player| report::so_far(&forecast.predict(&player.store));
    let on_battle = move |player: &Player| progress.count(|| so_far(player));
    player.play(&wanted, on_battle).map_err(failure)?;

    let (prediction, bed) = (forecast.predict(&player.store), &forecast.bed);
    let incidents = |one: &Trouble| {
        let command = measuring.command(
            &arguments.robot,
            &ids(&bed.lineups[one.lineup]),
            &bed.rules,
            one.seed,
        );
        Incidents::new(one, Some(command))
    };
    let report = Report {
        robot: robot.id(),
        division,
        rounds: bed.rules.rounds,
        seed: bed.seed,
        robots: table.rows().len(),
        incidents: prediction.troubles.iter().map(incidents).collect(),
        prediction,
        missing: draw.missing,
        skipped: draw.skipped,
    };
    (report.incidents.iter()).for_each(|one| warn(&one.warning("the robot")));
    if !report.prediction.repeatable {
        warn(NOT_REPEATABLE);
    }
    measuring.finish(&player, &report, report.describe(), Status::Success)
}

impl Draw {
    fn new(
        table: &Table,
        battles_and_opponents: (usize, usize),
        seed: i64,
        mut opponents: Opponents,
    ) -> anyhow::Result<Draw> {
        let mut draw = Draw::default();
        for row in table.rows() {
            if !opponents.may_have(&row.id)? {
                draw.missing.push(row.id.clone());
            }
        }
        draw.sample = table.sample(battles_and_opponents, seed, |row| {
            let id = table.rows()[row].id.clone();
            if !draw.missing.contains(&id) {
                match opponents.find(&id)? {
                    Ok(opponent) => drop(draw.found.insert(row, opponent)),
                    Err(cause) => draw.skipped.push(Skipped { id, cause }),
                }
            }
            anyhow::Ok(draw.found.contains_key(&row))
        })?;
        (report::absences(&draw.missing, &draw.skipped).iter()).for_each(|one| warn(one));
        match draw.sample.is_empty() {
            true => Err(BadInput(
                "none of the ranked robots is at hand; give their folder with --robots, and \
                 download them with --participants"
                    .to_owned(),
            )
            .into()),
            false => Ok(draw),
        }
    }
}

fn ids(lineup: &[Contestant]) -> Vec<String> {
    lineup.iter().map(Contestant::id).collect()
}

/// It replaces no file but a challenge.
fn bed_destination(path: &Path) -> anyhow::Result<Destination> {
    let has_content = path
        .metadata()
        .is_ok_and(|file| file.is_file() && file.len() > 0);
    if has_content && Challenge::read(path).is_err() {
        let path = path.display();
        return Err(BadInput(format!(
            "--bed would replace {path}, which is no challenge file"
        ))
        .into());
    }
    Destination::new(path)
}

fn challenge_file(bed: &TestBed, division: Division) -> Result<String, BadInput> {
    let lineups = bed.lineups.iter().map(|lineup| ids(lineup));
    let title = format!("A sample of the {division} table");
    let text = Challenge::new(title, bed.rules.clone(), lineups).text();
    let why = "--bed cannot be written: a challenge file takes no name without a package, or with any of # , { }";
    text.ok_or_else(|| BadInput(why.to_owned()))
}
