//! The server's messages about the game and its rounds.

use std::time::Duration;

use jarena_rules::Game;
use serde_json::{Value, json};

use super::angle::direction;
use crate::battle::{Battle, Roster};

/// The release of Tank Royale whose protocol this is. Bots insist on their own major version.
const PROTOCOL_VERSION: &str = "1.4.0";
const GAME_TYPE: &str = "custom";
pub const READY_TIMEOUT: Duration = Duration::from_secs(10);

/// A robot's id in the protocol, which counts from 1.
pub fn bot_id(index: usize) -> usize {
    index + 1
}

pub fn server_handshake(session: &str) -> Value {
    json!({
        "type": "ServerHandshake",
        "sessionId": session,
        "name": "jarena",
        "variant": "Tank Royale",
        "version": PROTOCOL_VERSION,
        "gameTypes": [GAME_TYPE],
    })
}

/// What all bots are told about a battle.
pub struct Setup {
    pub turn_timeout: Duration,
    pub rounds: u32,
    settings: Value,
    names: Vec<Value>,
}

impl Setup {
    pub fn new(battle: &Battle, roster: &Roster, turn_timeout: Duration) -> Self {
        let rules = &battle.rules;
        let settings = json!({
            "gameType": GAME_TYPE,
            "arenaWidth": rules.width,
            "arenaHeight": rules.height,
            "minNumberOfParticipants": roster.robots.len(),
            "maxNumberOfParticipants": roster.robots.len(),
            "numberOfRounds": rules.rounds,
            "gunCoolingRate": rules.gun_cooling_rate,
            "maxInactivityTurns": rules.inactivity_time,
            "turnTimeout": turn_timeout.as_micros(),
            "readyTimeout": READY_TIMEOUT.as_micros(),
            "defaultTurnsPerSecond": -1,
            "isArenaWidthLocked": true,
            "isArenaHeightLocked": true,
            "isMinNumberOfParticipantsLocked": true,
            "isMaxNumberOfParticipantsLocked": true,
            "isNumberOfRoundsLocked": true,
            "isGunCoolingRateLocked": true,
            "isMaxInactivityTurnsLocked": true,
            "isTurnTimeoutLocked": true,
            "isReadyTimeoutLocked": true,
        });
        let names = roster.robots.iter().enumerate().map(|(index, member)| {
            let name = match rules.hide_enemy_names {
                true => format!("#{index}"),
                false => member.name.clone(),
            };
            json!({"botId": bot_id(index), "name": name})
        });
        Setup {
            turn_timeout,
            rounds: rules.rounds,
            settings,
            names: names.collect(),
        }
    }

    pub fn game_started(&self, game: &Game, index: usize) -> Value {
        let robot = &game.robots()[index];
        json!({
            "type": "GameStartedEventForBot",
            "myId": bot_id(index),
            "teammateIds": [],
            "botNames": self.names,
            "startX": robot.position.x,
            "startY": robot.position.y,
            "startDirection": direction(robot.heading),
            "gameSetup": self.settings,
        })
    }
}

pub fn round_started(game: &Game) -> Value {
    json!({"type": "RoundStartedEvent", "roundNumber": game.round() + 1})
}

pub fn skipped_turn(game: &Game) -> Value {
    json!({"type": "SkippedTurnEvent", "turnNumber": game.turn()})
}

pub fn round_ended(game: &Game, index: usize) -> Value {
    json!({
        "type": "RoundEndedEventForBot",
        "roundNumber": game.round() + 1,
        "turnNumber": game.turn(),
        "results": results(game, index),
    })
}

pub fn game_ended(game: &Game, index: usize) -> Value {
    json!({
        "type": "GameEndedEventForBot",
        "numberOfRounds": game.round() + 1,
        "results": results(game, index),
    })
}

fn results(game: &Game, index: usize) -> Value {
    let place = game
        .contestants()
        .take_while(|&first| first < index)
        .count();
    let standing = game.standings()[place];
    let (score, whole) = (standing.score, |points: f64| points.round() as i64);
    json!({
        "rank": standing.rank,
        "survival": whole(score.survival),
        "lastSurvivorBonus": whole(score.survival_bonus),
        "bulletDamage": whole(score.bullet_damage),
        "bulletKillBonus": whole(score.bullet_bonus),
        "ramDamage": whole(score.ram_damage),
        "ramKillBonus": whole(score.ram_bonus),
        "totalScore": whole(score.total),
        "firstPlaces": score.firsts,
        "secondPlaces": score.seconds,
        "thirdPlaces": score.thirds,
    })
}
