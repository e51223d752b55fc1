//! The command line: arguments and printing, with one file for each command.

mod api_jar;
mod arena;
mod audience;
mod batch;
mod batch_files;
mod batch_input;
mod battle;
mod battle_command;
mod bots;
mod challenge;
mod check;
mod claim;
mod classic;
mod codesize;
mod compare;
mod console;
mod control;
mod debug_command;
mod destination;
mod dev;
mod doctor;
mod drafting;
mod forecast;
mod input;
mod inspecting;
mod league;
mod listening;
mod login;
mod manual;
mod measuring;
mod operator;
mod output;
mod package;
mod printed;
mod probation;
mod profile;
mod rank;
mod rank_input;
mod replay;
mod report;
mod robot_folders;
mod robots;
mod rule_options;
mod serve;
mod shard;
mod shell;
mod skip_warning;
mod statistics_table;
mod status;
mod submit;
mod train;
mod tune;
mod viewing;
mod volunteer;
mod withdraw;
mod workers;

use std::ffi::OsString;
use std::process::ExitCode;
use std::{env, panic};

use clap::{CommandFactory, Parser};
use robot_folders::RobotFolders;
use status::Status;

use crate::os;

#[derive(Parser)]
#[command(
    version,
    about,
    after_help = "Try: jarena battle demo.Orbiter demo.Weaver\n\n\
        Classic Robocode's command line works too: see jarena -help"
)]
enum Command {
    /// Play one battle and print its results
    Battle(battle::Arguments),
    /// Show a robot's battle, and play it again whenever its source is saved
    Dev(dev::Arguments),
    /// Host battles for robots in any language, which play over HTTP
    Arena(arena::Arguments),
    /// Watch, check or cut a recording
    Replay(replay::Arguments),
    /// Play one battle for each line of JSON, and print one line for each
    Batch(batch::Arguments),
    /// Score a robot against a RoboRunner challenge file, or a folder of opponents
    Challenge(challenge::Arguments),
    /// Say whether a new version of a robot is better than the old one
    Compare(compare::Arguments),
    /// Search for the best values of a robot's static fields
    Tune(tune::Arguments),
    /// Predict a robot's APS and rank in the rumble or a league
    Forecast(forecast::Arguments),
    /// Rank robots by the results that `batch` printed
    Rank(rank::Arguments),
    /// Make a rumble jar from a source, a team file or classes, and check it
    Package(package::Arguments),
    /// Write Robocode's API as a jar, for IDEs, unit tests and programs that run battles
    ApiJar(api_jar::Arguments),
    /// Measure the codesize and weight class of jars, sources, class files or folders
    Codesize(codesize::Arguments),
    /// Say whether jars would be accepted, without running them
    Check(check::Arguments),
    /// Check a jar, and try it in a few battles against the demo robots
    Probation(probation::Arguments),
    /// Keep a league of robots, with rankings and a website
    League(league::Arguments),
    /// Serve a league as a public rumble, whose battles volunteers play
    Serve(serve::Arguments),
    /// Run a rumble: tokens, trust, alerts, claims and takedowns
    Operator(operator::Arguments),
    /// Sign in to a rumble, and save the token for other commands
    Login(login::Arguments),
    /// Revoke the token that is saved for a rumble
    Logout(login::LogoutArguments),
    /// Enter a robot or a team in a rumble
    Submit(submit::Arguments),
    /// Take a robot of yours out of a rumble
    Withdraw(withdraw::Arguments),
    /// Ask to own a robot that a rumble has imported
    Claim(claim::Arguments),
    /// Play a public rumble's battles on this machine
    Volunteer(volunteer::Arguments),
    /// List the robots and teams that can be entered by name
    Robots(robots::Arguments),
    /// Say which Java, cache and confinement this machine has, and try a battle
    Doctor,
    /// Print a script with which a shell completes jarena's commands
    Completions(manual::CompletionArguments),
    /// Print the manual page, or write one for each command
    Man(manual::PageArguments),
    #[command(hide = true)]
    Control(control::Arguments),
    #[command(hide = true)]
    Train(train::Arguments),
    #[command(hide = true)]
    Worker(workers::Arguments),
}

fn run(words: &[OsString]) -> anyhow::Result<Status> {
    // A worker's parent reports how it ended.
    if words.get(1).is_none_or(|first| first != "worker") {
        os::turn_signals_into_faults(Status::Fault as i32)?;
    }
    // The Python package holds the input open for as long as it waits for the command.
    if env::var_os("JARENA_ENDS_WITH_INPUT").is_some() {
        input::end_with_input(None, Status::Fault)?;
    }
    if words.get(1).is_some_and(|first| classic::is_classic(first)) {
        return classic::translate(&words[1..])?.map_or(Ok(Status::Success), battle::run_script);
    }
    match Command::parse_from(words) {
        Command::Battle(arguments) => battle::run(arguments),
        Command::Dev(arguments) => dev::run(arguments),
        Command::Arena(arguments) => arena::run(arguments),
        Command::Replay(arguments) => replay::run(arguments),
        Command::Batch(arguments) => batch::run(arguments),
        Command::Challenge(arguments) => challenge::run(arguments),
        Command::Compare(arguments) => compare::run(arguments),
        Command::Tune(arguments) => tune::run(arguments),
        Command::Forecast(arguments) => forecast::run(arguments),
        Command::Rank(arguments) => rank::run(arguments),
        Command::Package(arguments) => package::run(arguments),
        Command::ApiJar(arguments) => api_jar::run(arguments),
        Command::Codesize(arguments) => codesize::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Probation(arguments) => probation::run(arguments),
        Command::League(arguments) => league::run(arguments),
        Command::Login(arguments) => login::login(arguments),
        Command::Logout(arguments) => login::logout(arguments),
        Command::Serve(arguments) => serve::run(arguments),
        Command::Operator(arguments) => operator::run(arguments),
        Command::Submit(arguments) => submit::run(arguments),
        Command::Withdraw(arguments) => withdraw::run(arguments),
        Command::Claim(arguments) => claim::run(arguments),
        Command::Volunteer(arguments) => volunteer::run(arguments),
        Command::Robots(arguments) => robots::run(arguments),
        Command::Doctor => doctor::run(),
        Command::Completions(arguments) => manual::completions(arguments, &Command::command()),
        Command::Man(arguments) => manual::pages(arguments, Command::command()),
        Command::Control(arguments) => control::run(arguments),
        Command::Train(arguments) => train::run(arguments),
        Command::Worker(arguments) => workers::run(arguments),
    }
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    // On Windows, this expands `*.jar` as other systems' shells do.
    let outcome = panic::catch_unwind(|| run(&wild::args_os().collect::<Vec<_>>()));
    let status = match outcome {
        Ok(Ok(status)) => status,
        Ok(Err(error)) => {
            workers::wait_if_interrupted(&error);
            output::diagnose(&format!("error: {error:#}"));
            Status::of(&error)
        }
        // A panic has printed its own message.
        Err(_) => Status::Fault,
    };
    ExitCode::from(status as u8)
}
