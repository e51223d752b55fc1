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

/// One item of the entry order.
enum OrderItem {
    Opponent(Contestant),
    Http(String),
}

/// A battle's settings, once they are checked.
pub struct BattleConfig {
    pub rules: Rules,
    pub timeout: Option<Duration>,
    pub silence: Duration,
    pub start_when: Option<usize>,
    seed: i64,
    order: Vec<OrderItem>,
    /// Whether only the HTTP robots that `order` names may enter.
    has_fixed_order: bool,
}

fn require(field: &str, value: u64, lowest: u64, highest: u64) -> Result<()> {
    match (lowest..=highest).contains(&value) {
        true => Ok(()),
        false => Err(Code::BadValue.because(format!(
            "`{field}` is {value}, but must be from {lowest} to {highest}"
        ))),
    }
}

/// Checks an HTTP robot's name. Spaces, brackets and `#` are reserved for versions,
/// numbered copies and hidden names.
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
    /// Checks the lengths of the lists. Call it before any work whose time grows with them.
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
        let length = self.order.as_ref().map_or(0, Vec::len);
        let most = self.opponents.len() + limits::HTTP_ROBOTS;
        at_most("the length of `order`", length, most)
    }

    fn rules(&self) -> Result<Rules> {
        let default = Rules::default();
        let position = |&Start { x, y, heading }: &Start| StartPosition { x, y, heading };
        let mut rules = Rules::default();
        rules.width = self.width.unwrap_or(default.width);
        rules.height = self.height.unwrap_or(default.height);
        rules.rounds = self.rounds.unwrap_or(default.rounds);
        rules.gun_cooling_rate = self.gun_cooling_rate.unwrap_or(default.gun_cooling_rate);
        rules.inactivity_time = self.inactivity_time.unwrap_or(default.inactivity_time);
        rules.hide_enemy_names = self.hide_enemy_names;
        rules.start_positions = self.start_positions.iter().map(position).collect();
        rules.hitbox = self.hitbox;
        require("rounds", rules.rounds.into(), 1, limits::ROUNDS.into())?;
        let (idle, most) = (rules.inactivity_time, limits::INACTIVITY_TIME);
        require("inactivity_time", idle.into(), 0, most.into())?;
        (rules.validate()).map_err(|error| Code::BadValue.because(error))?;
        Ok(rules)
    }

    /// The entry order. `found` has a contestant for each of `opponents`.
    fn order(&self, found: Vec<Contestant>) -> Result<Vec<OrderItem>> {
        let mut unplaced: Vec<_> = self.opponents.iter().zip(found).collect();
        let mut order = Vec::new();
        for name in self.order.as_ref().unwrap_or(&self.opponents) {
            if let Some(at) = unplaced.iter().position(|(own, _)| *own == name) {
                order.push(OrderItem::Opponent(unplaced.remove(at).1));
            } else if self.opponents.contains(name) || order.iter().any(|item| item.is_for(name)) {
                return Err(Code::BadValue.because(format!("`order` has {name:?} too often")));
            } else {
                check_name(name)?;
                order.push(OrderItem::Http(name.clone()));
            }
        }
        match unplaced.first() {
            Some((name, _)) => Err(Code::BadValue.because(format!("`order` lacks {name:?}"))),
            None => Ok(order),
        }
    }

    pub fn into_config(self, opponents: Vec<Contestant>) -> Result<BattleConfig> {
        let order = self.order(opponents)?;
        let http_robots = match self.order {
            Some(_) => order.len() - self.opponents.len(),
            None => limits::HTTP_ROBOTS,
        };
        if http_robots == 0 {
            return Err(Code::BadValue.because("`order` names no HTTP robot"));
        }
        let start_when = self.start_when.unwrap_or(1);
        require("start_when", start_when as u64, 1, http_robots as u64)?;
        let silence = self.silence_ms.unwrap_or(DEFAULT_SILENCE_MS);
        require(
            "silence_ms",
            silence,
            1,
            limits::MAX_SILENCE.as_millis() as u64,
        )?;
        require("timeout_ms", self.timeout_ms.unwrap_or(1), 1, silence)?;
        Ok(BattleConfig {
            rules: self.rules()?,
            timeout: self.timeout_ms.map(Duration::from_millis),
            silence: Duration::from_millis(silence),
            start_when: self.start_when,
            seed: self.seed.unwrap_or_else(random_seed),
            order,
            has_fixed_order: self.order.is_some(),
        })
    }
}

impl OrderItem {
    fn is_for(&self, name: &str) -> bool {
        matches!(self, OrderItem::Http(own) if own == name)
    }
}

impl BattleConfig {
    /// Checks that an HTTP robot may enter under this name.
    pub fn check_entry(&self, name: &str) -> Result<()> {
        check_name(name)?;
        if self.has_fixed_order && !self.order.iter().any(|item| item.is_for(name)) {
            let why = format!("the battle's `order` has no place for {name:?}");
            return Err(Code::BadValue.because(why));
        }
        Ok(())
    }

    /// The battle of the HTTP robots that have entered under these names.
    pub fn battle(&self, entered: &[&str]) -> Battle {
        let outside = |name: &str| Contestant::outside(name, None);
        let unplaced = entered.iter().filter(|_| !self.has_fixed_order);
        let placed = self.order.iter().filter_map(|item| match item {
            OrderItem::Opponent(contestant) => Some(contestant.clone()),
            OrderItem::Http(name) => entered.contains(&name.as_str()).then(|| outside(name)),
        });
        let contestants = unplaced.map(|name| outside(name)).chain(placed).collect();
        Battle::new(contestants, self.rules.clone(), self.seed)
    }
}
