//! An endless series of battles between agents and the opponents that are drawn for them.

use std::cmp::Reverse;
use std::convert::Infallible;
use std::slice;

use jarena_rules::{Game, Random, Rules};
use serde_json::json;

use super::client::{Client, Reset};
use super::features::{self, Features};
use super::host::Agents;
use super::observation::Memory;
use super::round_log::RoundLog;
use super::setup::Setup;
use super::warnings::{FailureWatch, Warnings};
use super::{action, state};
use crate::bad_input::BadInput;
use crate::battle::{Battle, BattleError, Lineup, Roster, derive_seed, play_outside};
use crate::jar::{Contestant, Team};
use crate::worker::Pool;

pub struct Environment {
    setup: Setup,
    /// The agents' sides and the rules, with no opponent yet.
    base: Battle,
    opponents: Vec<Contestant>,
}

impl Environment {
    /// Reads every opponent, so that a bad one is found before the training starts.
    pub fn new(
        setup: Setup,
        lineup: &mut Lineup,
        rules: Rules,
        work_limit: u64,
    ) -> anyhow::Result<Self> {
        let sides = setup.teams.iter().map(|size| side_of(size.get().into()));
        let mut base = Battle::new(sides.collect(), rules, 0);
        base.work_limit = work_limit;
        Ok(Environment {
            opponents: read_opponents(lineup, &setup.opponents)?,
            setup,
            base,
        })
    }

    /// Answers requests until the input ends, which is an error too. Opponents need a pool.
    pub fn serve(&self, pool: Option<&Pool>, warn: fn(&str)) -> Result<Infallible, BattleError> {
        let client = Client::new(&self.setup);
        let largest = self.largest_battle();
        let places = largest.robots().count();
        client.answer(self.describe(&largest)?.as_bytes())?;
        let mut reset = client.ask_for_reset()?;
        let mut warnings = Warnings::new(warn);
        loop {
            let battle = self.draw_battle(reset);
            let mut agents = Agents::new(&client, &self.setup, &battle, places);
            let observer = &mut FailureWatch {
                warnings: &mut warnings,
                roster: &Roster::new(&battle.contestants),
                next: &mut RoundLog::new(&battle, &client.last_round),
            };
            let outcome = match pool {
                Some(pool) => pool.run_relayed(&battle, &mut agents, observer),
                None => play_outside(&battle, &mut agents, observer),
            };
            let result = match outcome {
                Ok(result) => {
                    warnings.of_incidents(&result);
                    Some(result)
                }
                // An opponent can bring these about, which must not end a long training.
                Err(error @ (BattleError::Diverged | BattleError::WorkerDied(_))) => {
                    warnings.of_failure(&battle, &error);
                    // It would be taken for the episode that is cut short.
                    client.last_round.take();
                    None
                }
                Err(error) => return Err(error),
            };
            reset = agents.end_episode(result)?;
        }
    }

    /// Takes opponents in this order, and starts over if there are too few.
    fn battle_against(&self, order: &[usize]) -> Battle {
        let chosen = order.iter().cycle().take(self.setup.opponent_count.into());
        let mut battle = self.base.clone();
        (battle.contestants).extend(chosen.map(|&place| self.opponents[place].clone()));
        battle
    }

    fn largest_battle(&self) -> Battle {
        let mut order = Vec::from_iter(0..self.opponents.len());
        order.sort_by_key(|&place| Reverse(self.opponents[place].robots().len()));
        self.battle_against(&order)
    }

    fn draw_battle(&self, reset: Reset) -> Battle {
        // Java's generator starts alike from seeds that are near each other.
        let mut random = Random::new(derive_seed(reset.seed, ["opponents"], 0));
        let mut order = Vec::new();
        random.shuffle(self.opponents.len(), &mut order);
        let mut battle = self.battle_against(&order);
        battle.seed = reset.seed;
        battle
    }

    /// The names of the numbers in an action, an observation and the true state, as JSON.
    fn describe(&self, largest: &Battle) -> Result<String, BattleError> {
        let entrants = Roster::new(&largest.contestants).entrants();
        let game = Game::new(largest.valid_rules()?, &entrants, 0);
        let (rules, places) = (&largest.rules, entrants.len());
        let observe =
            |out: &mut Features| Memory::new(&game, 0).observe(&game, rules, places - 1, out);
        let description = json!({
            "action": action::names(self.setup.auto_radar),
            "observation": Features::names(observe),
            "state": Features::names(|out| state::write(&game, rules, places, out)),
            "limit": features::LIMIT,
        });
        Ok(description.to_string())
    }
}

/// Names every bad one, so that a long list can be mended in one go.
fn read_opponents(lineup: &mut Lineup, words: &[String]) -> anyhow::Result<Vec<Contestant>> {
    let (mut opponents, mut refusals) = (Vec::new(), Vec::new());
    for word in words {
        match lineup.contestants(slice::from_ref(word)) {
            Ok(found) => opponents.extend(found),
            Err(error) if error.is_bad_input() => refusals.push(format!("\n{word}: {error}")),
            Err(error) => return Err(error.into()),
        }
    }
    if !refusals.is_empty() {
        let refusals = refusals.concat();
        return Err(BadInput(format!("these opponents cannot be used:{refusals}")).into());
    }
    Ok(opponents)
}

/// An agent, or a team of them. It has a version, as robots expect of a name in a rumble.
fn side_of(size: usize) -> Contestant {
    let version = Some("1.0".to_owned());
    let agent = Contestant::outside("jarena.Agent", version.clone());
    if size == 1 {
        return agent;
    }
    Contestant::Team(Team {
        name: "jarena.Team".to_owned(),
        version,
        members: vec![agent.robots()[0].clone(); size],
    })
}
