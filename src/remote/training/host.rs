//! The agents of one battle. Their client is asked for actions, and between rounds for a reset.

use std::{io, mem};

use jarena_rules::{BattleResult, Game, Reply, Rules};

use super::client::{Client, Request, Reset};
use super::features::Features;
use super::observation::Memory;
use super::setup::Setup;
use super::step::{AgentDetails, BattleDetails, Details, Scores, Stage, Step};
use super::{action, state};
use crate::battle::outside::{CommandChanges, HeldRobot, Hold};
use crate::battle::{Battle, BattleError, Host, Note, Roster};
use crate::remote::commands::Commands;
use crate::remote::view::{Event, RobotState};

pub struct Agents<'a> {
    client: &'a Client,
    setup: &'a Setup,
    rules: &'a Rules,
    /// The most robots that a battle of this environment can have.
    places: usize,
    roster: Roster,
    details: BattleDetails,
    hold: Hold,
    memories: Vec<Memory>,
    /// Each agent's since the last step, if they are wanted.
    events: Vec<Vec<Event>>,
    /// The last one that was made.
    step: Step,
    phase: Phase,
}

enum Phase {
    Acting,
    /// The episode's last step is made, and is sent when its round has ended.
    Over,
    /// The client waits for the next episode.
    Resetting(Reset),
}

/// What a client can ask for in an episode.
enum Choice {
    Act {
        /// For each agent.
        calls: Vec<CommandChanges>,
        /// Whether they are made on each turn of the step.
        repeats: bool,
    },
    Reset(Reset),
}

impl<'a> Agents<'a> {
    pub fn new(client: &'a Client, setup: &'a Setup, battle: &'a Battle, places: usize) -> Self {
        let roster = Roster::new(&battle.contestants);
        let opponents = &roster.contestants[setup.teams.len()..];
        Agents {
            client,
            setup,
            rules: &battle.rules,
            places,
            details: BattleDetails {
                seed: battle.seed,
                opponents: opponents.iter().map(|one| one.id.clone()).collect(),
            },
            roster,
            hold: Hold {
                robots: (0..setup.agents()).map(HeldRobot::new).collect(),
                turns_left: 0,
                play_to_end: setup.play_to_end,
                auto_radar: setup.auto_radar,
            },
            memories: Vec::new(),
            events: Vec::new(),
            step: Step::default(),
            phase: Phase::Acting,
        }
    }

    /// Ends the episode, unless the client has done so, and gives its request for the next one.
    pub fn end_episode(&mut self, result: Option<BattleResult>) -> io::Result<Reset> {
        self.step.stage = match self.phase {
            Phase::Resetting(reset) => return Ok(reset),
            Phase::Over => Stage::Terminated,
            Phase::Acting => Stage::Truncated,
        };
        self.step.details.result = result;
        self.client.answer(&self.step.encode())?;
        let reset = self.client.ask_for_reset()?;
        self.phase = Phase::Resetting(reset);
        Ok(reset)
    }

    fn start_episode(&mut self, game: &Game) {
        let agents = 0..self.hold.robots.len();
        self.memories = agents
            .clone()
            .map(|index| Memory::new(game, index))
            .collect();
        self.events = agents
            .filter(|_| self.setup.events)
            .map(|_| Vec::new())
            .collect();
        self.phase = Phase::Acting;
    }

    fn take_in_events(&mut self, game: &Game) {
        for memory in &mut self.memories {
            memory.update(game);
        }
        for (index, events) in self.events.iter_mut().enumerate() {
            events.extend(Event::all_of(game, index, &self.roster));
        }
    }

    fn make_step(&mut self, game: &Game) {
        let mut features = Features::default();
        for memory in &mut self.memories {
            memory.observe(game, self.rules, self.places - 1, &mut features);
        }
        if self.setup.state {
            state::write(game, self.rules, self.places, &mut features);
        }
        let agents = self.events.iter_mut().enumerate();
        let agents = agents.map(|(index, events)| AgentDetails {
            status: RobotState::of(game, index),
            events: mem::take(events),
        });
        self.step = Step {
            stage: Stage::Playing,
            round: game.round(),
            turn: game.turn(),
            scores: (0..self.memories.len())
                .map(|index| Scores::of(game, index))
                .collect(),
            features,
            details: Details {
                battle: (game.turn() == 0).then(|| self.details.clone()),
                agents: agents.collect(),
                result: None,
            },
        };
    }

    fn ask_for_choice(&self) -> io::Result<Choice> {
        let size = action::names(self.setup.auto_radar).len();
        let agents = self.hold.robots.len();
        self.client.ask(|request| match request {
            Request::Reset(reset) => Ok(Choice::Reset(reset)),
            Request::Numbers(numbers) if numbers.len() == agents * size => {
                let calls = numbers.chunks(size).map(action::calls);
                Ok(Choice::Act {
                    calls: calls.collect::<Result<_, _>>()?,
                    repeats: true,
                })
            }
            Request::Commands(all) if all.len() == agents => Ok(Choice::Act {
                calls: all.iter().map(Commands::changes).collect(),
                repeats: false,
            }),
            _ => Err(format!("an action has {size} numbers")),
        })
    }

    fn follow(&mut self, choice: Choice) {
        match choice {
            Choice::Act { calls, repeats } => {
                for (robot, calls) in self.hold.robots.iter_mut().zip(calls) {
                    (robot.calls, robot.repeats) = (calls, repeats);
                }
                self.hold.turns_left = self.setup.hold.get();
            }
            Choice::Reset(reset) => self.phase = Phase::Resetting(reset),
        }
    }
}

impl Host for Agents<'_> {
    fn wake(
        &mut self,
        game: &Game,
        replies: &mut [Reply],
        _notes: &mut Vec<Note>,
    ) -> Result<(), BattleError> {
        if game.turn() == 0 {
            self.start_episode(game);
        }
        if matches!(self.phase, Phase::Acting) {
            self.take_in_events(game);
            if self.hold.is_over(game) {
                self.make_step(game);
                self.client.answer(&self.step.encode())?;
                self.follow(self.ask_for_choice()?);
            } else if game.is_decided() && !self.hold.can_act(game) {
                self.make_step(game);
                self.phase = Phase::Over;
            }
        }
        self.hold.reply(game, replies);
        if matches!(self.phase, Phase::Resetting(_)) {
            // They give up, which ends the round soon and leaves the opponents little to learn.
            for robot in &self.hold.robots {
                replies[robot.index].penalised = game.robots()[robot.index].alive;
            }
        }
        Ok(())
    }

    fn hold(&self) -> Option<&Hold> {
        Some(&self.hold)
    }

    fn goes_on(&mut self, game: &Game) -> Result<bool, BattleError> {
        // The last episode ends with the battle's result.
        let is_last = game.round() + 1 == self.rules.rounds;
        Ok(!is_last && !self.end_episode(None)?.starts_battle)
    }
}
