//! `jarena completions` and `jarena man`.

use std::fs;
use std::path::PathBuf;

use clap_complete::Shell;

use super::output;
use super::status::Status;
use crate::bad_input::BadInput;

#[derive(clap::Args)]
pub struct CompletionArguments {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

#[derive(clap::Args)]
pub struct PageArguments {
    /// Write a page for each command into this folder, instead of printing the main one
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn completions(
    arguments: CompletionArguments,
    program: &clap::Command,
) -> anyhow::Result<Status> {
    // The generators would offer hidden commands too.
    let commands = program.get_subcommands().filter(|one| !one.is_hide_set());
    let name = env!("CARGO_PKG_NAME");
    let mut offered = clap::Command::new(name)
        .version(env!("CARGO_PKG_VERSION"))
        .subcommands(commands.cloned());
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut offered, name, &mut script);
    print(&script)
}

pub fn pages(arguments: PageArguments, program: clap::Command) -> anyhow::Result<Status> {
    let Some(folder) = arguments.out else {
        let mut page = Vec::new();
        clap_mangen::Man::new(program.disable_help_subcommand(true)).render(&mut page)?;
        return print(&page);
    };
    fs::create_dir_all(&folder)
        .and_then(|()| clap_mangen::generate_to(program, &folder))
        .map_err(BadInput::cannot("write", &folder))?;
    Ok(Status::Success)
}

fn print(text: &[u8]) -> anyhow::Result<Status> {
    output::print(String::from_utf8_lossy(text).trim_end())?;
    Ok(Status::Success)
}
