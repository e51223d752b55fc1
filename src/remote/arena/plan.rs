//! What a battle's creator asks for, and the same once it is checked.

use std::time::Duration;

use jarena_rules::{HitboxShape, Rules, StartPosition};
use serde::Deserialize;
use utoipa::ToSchema;

use super::limits;
use super::problem::{Code, Result};
use crate::battle::{Battle, random_seed};
use crate::jar::Contestant;

const DEFAULT_SILENCE_MS: u64 = 60_000;

/// Every field may be left out.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewBattle {
    /// Classic robots or teams, by name.
    #[serde(default)]
    pub opponents: Vec<String>,
    /// The battle starts by itself once this many HTTP robots have entered.
    start_when: Option<usize>,
    /// The entry order: every opponent, and the only names under which HTTP robots may enter.
    /// Without it, HTTP robots come as they entered, and then the opponents.
    order: Option<Vec<String>>,
    /// The time for each turn's commands. Without it, no turn is skipped.
    timeout_ms: Option<u64>,
    /// A robot that sends no command for this long is dropped. The default is a minute.
    silence_ms: Option<u64>,
    /// Random by default. It tells where robots start, so only the result shows it.
    seed: Option<i64>,
    /// 10 by default.
    rounds: Option<u32>,
    /// 800 by default.
    width: Option<u32>,
    /// 600 by default.
    height: Option<u32>,
    /// What a bullet has to touch: `square`, the default, or `circle`.
    #[serde(default)]
    #[schema(value_type = String)]
    hitbox: HitboxShape,
    /// Where the first robots start each round, in entry order.
    #[serde(default)]
    start_positions: Vec<Start>,
    gun_cooling_rate: Option<f64>,
    inactivity_time: Option<u32>,
    #[serde(default)]
    hide_enemy_names: bool,
}

/// What is left out is drawn once for the battle.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Start {
    x: Option<f64>,
    y: Option<f64>,
    heading: Option<f64>,
}

/// A place in the entry order.
enum Place {
    Opponent(Contestant),
    Http(String),
}

pub struct Plan {
    pub rules: Rules,
    pub timeout: Option<Duration>,
    pub silence: Duration,
    pub start_when: Option<usize>,
    seed: i64,
    places: Vec<Place>,
    /// Whether only those with a place may enter.
    is_closed: bool,
}

fn require(field: &str, value: u64, lowest: u64, highest: u64) -> Result<()> {
    match (lowest..=highest).contains(&value) {
        true => Ok(()),
        false => Err(Code::BadValue.because(format!(
            "`{field}` is {value}, but must be from {lowest} to {highest}"
        ))),
    }
}

/// Spaces, brackets and `#` are left to versions, numbered copies and hidden names.
fn check_name(name: &str) -> Result<()> {
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '.' | '_' | '-');
    let fits = (1..=limits::NAME_LENGTH).contains(&name.chars().count());
    match fits && name.starts_with(char::is_alphanumeric) && name.chars().all(is_plain) {
        true => Ok(()),
        false => Err(Code::BadValue.because(format!(
            "{name:?} is no name for an HTTP robot: begin with a letter or a digit, and use at \
             most {} letters, digits, dots, hyphens and underscores",
            limits::NAME_LENGTH
        ))),
    }
}

impl NewBattle {
    /// Comes before any work whose time grows with these lists.
    pub fn check_sizes(&self) -> Result<()> {
        let at_most = |what: &str, size: usize, most: usize| match size <= most {
            true => Ok(()),
            false => {
                Err(Code::BadValue.because(format!("{what} is {size}, but may be at most {most}")))
            }
        };
        at_most(
            "the number of `opponents`",
            self.opponents.len(),
            limits::OPPONENTS,
        )?;
        for name in &self.opponents {
            let most = limits::OPPONENT_NAME_LENGTH;
            at_most(
                "the length of an opponent's name",
                name.chars().count(),
                most,
            )?;
        }
        let places = self.order.as_ref().map_or(0, Vec::len);
        let most = self.opponents.len() + limits::HTTP_ROBOTS;
        at_most("the length of `order`", places, most)
    }

    fn rules(&self) -> Result<Rules> {
        let usual = Rules::default();
        let position = |&Start { x, y, heading }: &Start| StartPosition { x, y, heading };
        let mut rules = Rules::default();
        rules.width = self.width.unwrap_or(usual.width);
        rules.height = self.height.unwrap_or(usual.height);
        rules.rounds = self.rounds.unwrap_or(usual.rounds);
        rules.gun_cooling_rate = self.gun_cooling_rate.unwrap_or(usual.gun_cooling_rate);
        rules.inactivity_time = self.inactivity_time.unwrap_or(usual.inactivity_time);
        rules.hide_enemy_names = self.hide_enemy_names;
        rules.start_positions = self.start_positions.iter().map(position).collect();
        rules.hitbox = self.hitbox;
        require("rounds", rules.rounds.into(), 1, limits::ROUNDS.into())?;
        let (idle, most) = (rules.inactivity_time, limits::INACTIVITY_TIME);
        require("inactivity_time", idle.into(), 0, most.into())?;
        (rules.validate()).map_err(|error| Code::BadValue.because(error))?;
        Ok(rules)
    }

    /// `found` has a contestant for each of `opponents`.
    fn places(&self, found: Vec<Contestant>) -> Result<Vec<Place>> {
        let mut unplaced: Vec<_> = self.opponents.iter().zip(found).collect();
        let mut places = Vec::new();
        for name in self.order.as_ref().unwrap_or(&self.opponents) {
            if let Some(at) = unplaced.iter().position(|(own, _)| *own == name) {
                places.push(Place::Opponent(unplaced.remove(at).1));
            } else if self.opponents.contains(name) || places.iter().any(|p| p.is_for(name)) {
                return Err(Code::BadValue.because(format!("`order` has {name:?} too often")));
            } else {
                check_name(name)?;
                places.push(Place::Http(name.clone()));
            }
        }
        match unplaced.first() {
            Some((name, _)) => Err(Code::BadValue.because(format!("`order` lacks {name:?}"))),
            None => Ok(places),
        }
    }

    pub fn into_plan(self, opponents: Vec<Contestant>) -> Result<Plan> {
        let places = self.places(opponents)?;
        let seats = match self.order {
            Some(_) => places.len() - self.opponents.len(),
            None => limits::HTTP_ROBOTS,
        };
        if seats == 0 {
            return Err(Code::BadValue.because("`order` names no HTTP robot"));
        }
        let start_when = self.start_when.unwrap_or(1);
        require("start_when", start_when as u64, 1, seats as u64)?;
        let silence = self.silence_ms.unwrap_or(DEFAULT_SILENCE_MS);
        require("silence_ms", silence, 1, limits::SILENCE.as_millis() as u64)?;
        require("timeout_ms", self.timeout_ms.unwrap_or(1), 1, silence)?;
        Ok(Plan {
            rules: self.rules()?,
            timeout: self.timeout_ms.map(Duration::from_millis),
            silence: Duration::from_millis(silence),
            start_when: self.start_when,
            seed: self.seed.unwrap_or_else(random_seed),
            places,
            is_closed: self.order.is_some(),
        })
    }
}

impl Place {
    fn is_for(&self, name: &str) -> bool {
        matches!(self, Place::Http(own) if own == name)
    }
}

impl Plan {
    pub fn admit(&self, name: &str) -> Result<()> {
        check_name(name)?;
        if self.is_closed && !self.places.iter().any(|place| place.is_for(name)) {
            let why = format!("the battle's `order` has no place for {name:?}");
            return Err(Code::BadValue.because(why));
        }
        Ok(())
    }

    /// The battle of the HTTP robots that have entered under these names.
    pub fn battle(&self, entered: &[&str]) -> Battle {
        let outside = |name: &str| Contestant::outside(name, None);
        let unplaced = entered.iter().filter(|_| !self.is_closed);
        let placed = self.places.iter().filter_map(|place| match place {
            Place::Opponent(contestant) => Some(contestant.clone()),
            Place::Http(name) => entered.contains(&name.as_str()).then(|| outside(name)),
        });
        let contestants = unplaced.map(|name| outside(name)).chain(placed).collect();
        Battle::new(contestants, self.rules.clone(), self.seed)
    }
}
