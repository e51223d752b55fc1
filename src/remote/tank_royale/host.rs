//! All the bots of a battle.

use std::time::Duration;

use futures_util::future::{join_all, try_join_all};
use jarena_rules::{Game, Reply};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::Barrier;

use super::bot::Bot;
use super::folder::{BotError, BotFolder};
use super::messages::Setup;
use crate::battle::{Battle, BattleError, Host, Note, Roster};
use crate::jar::Contestant;

/// Dropping it ends the bots' programs.
pub struct Bots {
    bots: Vec<Bot>,
    setup: Setup,
    /// It runs only while the bots are woken, so a bot that floods fills nothing but its socket.
    runtime: Runtime,
}

impl Bots {
    /// Starts a bot for each of the battle's outside robots, whose `folders` are in entry order.
    /// Those that say that they are droids become so in the battle.
    pub fn start(
        folders: &[BotFolder],
        battle: &mut Battle,
        turn_timeout: Duration,
    ) -> anyhow::Result<Self> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let roster = Roster::new(&battle.contestants);
        let robots = folders.iter().zip(roster.outside_robots());
        let all_bots = Barrier::new(folders.len());
        let starting = robots.map(async |(folder, index)| {
            let mut bot = Bot::start(folder, index).await?;
            bot.wait_for_others(&all_bots).await;
            Ok::<_, BotError>(bot)
        });
        let bots = runtime.block_on(try_join_all(starting))?;
        for bot in &bots {
            let place = roster.robots[bot.index].contestant;
            if let Contestant::Robot(robot) = &mut battle.contestants[place] {
                robot.kinds.droid = bot.is_droid;
            }
        }
        Ok(Bots {
            bots,
            setup: Setup::new(battle, &roster, turn_timeout),
            runtime,
        })
    }
}

impl Host for Bots {
    fn wake(
        &mut self,
        game: &Game,
        replies: &mut [Reply],
        notes: &mut Vec<Note>,
    ) -> Result<(), BattleError> {
        let all_bots = Barrier::new(self.bots.len());
        let stepping = self.bots.iter_mut().map(async |bot| {
            let step = bot.step(game, &self.setup).await;
            bot.wait_for_others(&all_bots).await;
            step
        });
        let steps = self.runtime.block_on(async {
            // Lets the runtime see what has reached the sockets since the last step.
            tokio::task::yield_now().await;
            join_all(stepping).await
        });
        for (bot, (reply, own_notes)) in self.bots.iter().zip(steps) {
            replies[bot.index] = reply;
            notes.extend(own_notes);
        }
        Ok(())
    }
}
