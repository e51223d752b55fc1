//! The Tank Royale bots among the robots of `jarena battle`.

use std::path::Path;
use std::time::Duration;

use super::output::{self, printable};
use crate::battle::{Battle, Lineup};
use crate::jar::Contestant;
use crate::remote::tank_royale::{BotFolder, Bots};

#[derive(clap::Args)]
#[command(next_help_heading = "Tank Royale bots")]
pub struct BotOptions {
    /// How long a turn waits for a bot's intent
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 1000,
        value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    turn_timeout: u64,
}

/// The words that name a battle's robots, each with its bot's folder if it names one.
pub struct Entries<'a>(Vec<(&'a String, Option<BotFolder>)>);

impl<'a> Entries<'a> {
    pub fn read(words: &'a [String]) -> anyhow::Result<Self> {
        let entry = |word| Ok((word, BotFolder::open(Path::new(word))?));
        let entries: anyhow::Result<_> = words.iter().map(entry).collect();
        entries.map(Entries)
    }

    /// Whether there are bots and nothing else, so that the battle needs no Java.
    pub fn are_all_bots(&self) -> bool {
        !self.0.is_empty() && self.0.iter().all(|(_, bot)| bot.is_some())
    }

    pub fn contestants(&self, lineup: &mut Lineup) -> anyhow::Result<Vec<Contestant>> {
        let mut contestants = Vec::new();
        for (word, bot) in &self.0 {
            match bot {
                Some(bot) => contestants.push(bot.contestant()),
                None => contestants.extend(lineup.contestants(std::slice::from_ref(word))?),
            }
        }
        Ok(contestants)
    }

    /// Starts the bots' programs, if there are any.
    pub fn start(self, battle: &mut Battle, options: &BotOptions) -> anyhow::Result<Option<Bots>> {
        let bots = (self.0.into_iter()).filter_map(|(word, bot)| Some((printable(word), bot?)));
        let (mut words, folders): (Vec<_>, Vec<_>) = bots.unzip();
        if folders.is_empty() {
            return Ok(None);
        }
        words.dedup();
        output::diagnose(&format!(
            "warning: Tank Royale bots are not sandboxed, and can do all that you can. Starting {}",
            words.join(", ")
        ));
        let turn_timeout = Duration::from_millis(options.turn_timeout);
        Bots::start(&folders, battle, turn_timeout).map(Some)
    }
}
