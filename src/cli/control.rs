//! `jarena control`, the hidden command that `robocode.control` starts for a Java program.

use std::io;
use std::num::NonZeroUsize;
use std::sync::Arc;

use super::classic::Home;
use super::input;
use super::status::Status;
use super::workers::{self, Limits};
use crate::bad_input::BadInput;
use crate::control::{self, Places, Reply, Request, Task};
use crate::jar::ROBOCODE_VERSION;
use crate::toolchain::Toolchain;
use crate::worker::Pool;

#[derive(clap::Args)]
pub struct Arguments {
    /// The version of the frames that the client writes
    protocol: u32,
    #[command(flatten)]
    limits: Limits,
}

struct Session {
    pool: Arc<Pool>,
    toolchain: Toolchain,
    work_limit: u64,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let session = match Session::start(&arguments) {
        Ok(session) => session,
        Err(error) => {
            Reply::Failed.say(&format!("{error:#}"))?;
            return Ok(Status::of(&error));
        }
    };
    input::end_with_input(Some(session.pool.clone()), Status::Success)?;
    let mut sent = Reply::Ready.say(ROBOCODE_VERSION);
    // A program that no longer reads has ended, which is no error.
    while sent.is_ok()
        && let Ok(frame) = control::read_frame(&mut io::stdin())
    {
        sent = match session.answer(&frame) {
            Ok(()) => Reply::Done.say(""),
            Err(error) => Reply::Failed.say(&format!("{error:#}")),
        };
    }
    session.pool.close();
    Ok(Status::Success)
}

impl Session {
    fn start(arguments: &Arguments) -> anyhow::Result<Session> {
        if arguments.protocol != control::VERSION {
            let advice =
                "the API's jar is from another jarena; write it again with `jarena api-jar`";
            return Err(BadInput(advice.to_owned()).into());
        }
        let limits = &arguments.limits;
        let (pool, toolchain) = workers::start_pool(Some(NonZeroUsize::MIN), &limits.machine)?;
        Ok(Session {
            pool,
            toolchain,
            work_limit: limits.work_limit,
        })
    }

    /// The folders are read anew each time, since programs compile robots between battles.
    fn answer(&self, frame: &[u8]) -> anyhow::Result<()> {
        let Request { places, task } = Request::parse(frame)?;
        let Places {
            home,
            robots,
            libraries,
        } = places;
        let home = Home {
            folder: home,
            robots: Some(robots),
            libraries: Some(libraries),
            ..Home::default()
        };
        let installation = home.open()?;
        for warning in &installation.warnings {
            Reply::Warning.say(warning)?;
        }
        let mut lineup = (installation.folders.lineup()?)
            .with_toolchain(self.toolchain.clone())
            .with_notify(notify);
        match task {
            Task::List => control::list(&mut lineup),
            Task::Find(names) => control::find(&mut lineup, &names),
            Task::Play(request) => control::play(&self.pool, &mut lineup, &request, |battle| {
                installation.apply_to(battle);
                battle.work_limit = self.work_limit;
            }),
        }
    }
}

fn notify(line: &str) {
    // If this fails, so does the reply that follows it.
    let _ = match line.strip_prefix("warning: ") {
        Some(warning) => Reply::Warning.say(warning),
        None => Reply::Message.say(line),
    };
}
