//! What the client is told after a reset or an action.

use jarena_rules::{BattleResult, Game};
use serde::Serialize;

use super::features::Features;
use crate::remote::view::{Event, RobotState};

/// On the wire, its fields come in this order, with little-endian numbers and the details as JSON.
#[derive(Default)]
pub struct Step {
    pub stage: Stage,
    pub round: u32,
    pub turn: u32,
    /// For each agent.
    pub scores: Vec<Scores>,
    /// Each agent's observation, and then the true state if that is wanted.
    pub features: Features,
    pub details: Details,
}

/// How far the episode is.
#[derive(Clone, Copy, Default)]
pub enum Stage {
    #[default]
    Playing,
    Terminated,
    /// Its battle has failed.
    Truncated,
}

/// The round's points so far.
pub struct Scores {
    /// Those of the agent's side.
    own: f64,
    /// The mean of the other sides that can score.
    opponents: f64,
    has_won: bool,
}

/// What only some steps have.
#[derive(Default, Serialize)]
pub struct Details {
    /// At an episode's start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub battle: Option<BattleDetails>,
    /// For each agent, if they are wanted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub agents: Vec<AgentDetails>,
    /// At the end of a battle's last episode.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<BattleResult>,
}

#[derive(Clone, Serialize)]
pub struct BattleDetails {
    pub seed: i64,
    /// Their ids.
    pub opponents: Vec<String>,
}

#[derive(Serialize)]
pub struct AgentDetails {
    pub status: RobotState,
    pub events: Vec<Event>,
}

impl Scores {
    pub fn of(game: &Game, agent: usize) -> Self {
        let robots = game.robots();
        let is_opponent = |&first: &usize| {
            !robots[first].entrant.sentry && game.side_of(agent).all(|mate| mate != first)
        };
        let opponents = || game.contestants().filter(is_opponent);
        let points = opponents().fold(0.0, |sum, first| sum + game.round_points(first));
        Scores {
            own: game.round_points(agent),
            opponents: points / opponents().count().max(1) as f64,
            has_won: game.side_of(agent).any(|mate| robots[mate].winner),
        }
    }
}

impl Step {
    /// Gives up its details, which are told only once.
    pub fn encode(&mut self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(1024);
        bytes.push(self.stage as u8);
        bytes.extend(self.round.to_le_bytes());
        bytes.extend(self.turn.to_le_bytes());
        for scores in &self.scores {
            bytes.extend(scores.own.to_le_bytes());
            bytes.extend(scores.opponents.to_le_bytes());
            bytes.push(scores.has_won.into());
        }
        bytes.extend(
            self.features
                .values
                .iter()
                .flat_map(|one| one.to_le_bytes()),
        );
        let details = std::mem::take(&mut self.details);
        serde_json::to_writer(&mut bytes, &details).expect("every key is text");
        bytes
    }
}
