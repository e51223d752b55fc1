//! One round in the form that the viewer draws, as `docs/contributors/formats.md` has it.

use std::collections::HashMap;
use std::io::{self, Write};
use std::mem;

use jarena_rules::{
    Bullet, BulletState, Colors, Game, Recording, RecordingError, Remark, Robot, Round,
};
use serde::Serialize;
use serde_json::{Value, json};

/// The most that a round's robots times its turns may come to.
const MAX_ROBOT_TURNS: usize = 4_000_000;
/// For a round's remarks as JSON. Ordinary ones that fill a recording fit, but escapes can make
/// text six times as long.
const MAX_TEXT_MIB: usize = 160;

pub struct RoundView {
    /// Its item in the header's list of rounds.
    pub summary: Value,
    pub json: String,
}

/// Scaled values, each as its difference from the one before.
#[derive(Clone, Default, Serialize)]
#[serde(transparent)]
struct Column {
    steps: Vec<i32>,
    #[serde(skip)]
    last: i32,
}

#[derive(Clone, Default, Serialize)]
struct Columns {
    x: Column,
    y: Column,
    energy: Column,
    heading: Column,
    gun: Column,
    radar: Column,
    sweep: Column,
}

/// The first turn, the number of turns, the owner, x, y, the heading, the power and the colour.
type Flight = (u32, u32, usize, f64, f64, f64, f64, u32);
/// The turn, the kind, x, y, the power, the owner and the victim.
type Impact = (u32, &'static str, f64, f64, f64, usize, Option<usize>);

#[derive(Default)]
struct Action {
    robots: Vec<Columns>,
    bullets: Vec<Flight>,
    impacts: Vec<Impact>,
    colors: Vec<(u32, usize, u32, u32, u32, u32)>,
    /// Each robot's colours before this turn.
    last_colors: Vec<Colors>,
    /// Places in `bullets`, by owner and first turn.
    flights: HashMap<(usize, u32), usize>,
    /// The owners and places of the bullets that were newly spent on the last turn.
    last_spent: Vec<(usize, f64, f64)>,
}

fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    (value * scale).round() / scale
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}

impl Column {
    fn push(&mut self, value: f64, scale: f64) {
        let value = (value * scale).round() as i32;
        let last = mem::replace(&mut self.last, value);
        self.steps.push(value.wrapping_sub(last));
    }
}

impl Columns {
    fn push(&mut self, robot: &Robot) {
        self.x.push(robot.position.x, 10.0);
        self.y.push(robot.position.y, 10.0);
        self.energy.push(robot.energy, 100.0);
        self.heading.push(robot.heading, 1000.0);
        self.gun.push(robot.gun_heading, 1000.0);
        self.radar.push(robot.radar_heading, 1000.0);
        let sweep = robot.sweep.map_or(0.0, |(_, sweep)| sweep);
        self.sweep.push(sweep, 1000.0);
    }
}

impl Action {
    fn watch(&mut self, game: &Game) {
        let (turn, robots) = (game.turn(), game.robots());
        if turn == 0 {
            self.robots = vec![Columns::default(); robots.len()];
            self.last_colors = robots.iter().map(|robot| robot.commands.colors).collect();
            return;
        }
        let spent_before = mem::take(&mut self.last_spent);
        for bullet in game.bullets() {
            let spot = (bullet.owner, bullet.position.x, bullet.position.y);
            if bullet.is_flying() {
                self.follow(turn, bullet);
            } else if bullet.frame <= 1 && !spent_before.contains(&spot) {
                // A bullet that another one struck may already have aged by a frame.
                self.last_spent.push(spot);
                self.impacts.extend(impact(turn, bullet));
            }
        }
        for (index, robot) in robots.iter().enumerate() {
            if robot.alive {
                self.robots[index].push(robot);
            }
            let now = robot.commands.colors;
            if mem::replace(&mut self.last_colors[index], now) != now || turn == 1 {
                (self.colors).push((turn, index, now.body, now.gun, now.radar, now.scan));
            }
        }
    }

    fn follow(&mut self, turn: u32, bullet: &Bullet) {
        let (owner, first) = (bullet.owner, turn + 1 - bullet.frame);
        let place = *self.flights.entry((owner, first)).or_insert_with(|| {
            let [x, y] = [bullet.position.x, bullet.position.y].map(|at| rounded(at, 2));
            let (heading, power) = (rounded(bullet.heading, 5), rounded(bullet.power, 4));
            let color = self.last_colors[owner].bullet;
            (self.bullets).push((first, 0, owner, x, y, heading, power, color));
            self.bullets.len() - 1
        });
        self.bullets[place].1 = bullet.frame;
    }
}

fn impact(turn: u32, bullet: &Bullet) -> Option<Impact> {
    let kind = match bullet.state {
        _ if bullet.is_marker() => return None,
        BulletState::HitRobot => "robot",
        BulletState::HitBullet => "bullet",
        _ => "wall",
    };
    let [x, y] = [bullet.position.x, bullet.position.y].map(|at| rounded(at, 2));
    let power = rounded(bullet.power, 4);
    Some((turn, kind, x, y, power, bullet.owner, bullet.victim))
}

/// The items of three JSON arrays. Painting is JSON already, and too long to parse for nothing.
#[derive(Default)]
struct Remarks {
    console: Vec<u8>,
    properties: Vec<u8>,
    paint: Vec<u8>,
}

/// Adds to a list, and fails rather than add more than `room` bytes.
struct Bounded<'a> {
    list: &'a mut Vec<u8>,
    room: usize,
}

impl Write for Bounded<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.room = (self.room.checked_sub(bytes.len())).ok_or(io::ErrorKind::OutOfMemory)?;
        self.list.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Remarks {
    fn add(&mut self, turn: u32, robot: usize, remark: Remark) -> io::Result<()> {
        let used = self.console.len() + self.properties.len() + self.paint.len();
        let list = match remark {
            Remark::Console(_) => &mut self.console,
            Remark::Property(..) => &mut self.properties,
            Remark::Painting(_) => &mut self.paint,
        };
        let room = (MAX_TEXT_MIB << 20) - used;
        let mut out = Bounded { list, room };
        if !out.list.is_empty() {
            out.write_all(b",")?;
        }
        match remark {
            Remark::Console(text) => serde_json::to_writer(out, &(turn, robot, text))?,
            Remark::Property(key, to) => serde_json::to_writer(out, &(turn, robot, key, to))?,
            Remark::Painting(json) => write!(out, "[{turn},{robot},{json}]")?,
        }
        Ok(())
    }
}

impl RoundView {
    pub fn new(recording: &Recording, round: &Round) -> Result<Self, RecordingError> {
        let too_large = |limit, unit| RecordingError::RoundTooLargeToView {
            round: round.number,
            limit,
            unit,
        };
        // A replay never goes past the turns that its round claims.
        if recording
            .header
            .robots
            .len()
            .saturating_mul(round.turns as usize)
            > MAX_ROBOT_TURNS
        {
            return Err(too_large(MAX_ROBOT_TURNS, "turns, counted for each robot"));
        }
        let (mut action, mut remarks) = (Action::default(), Remarks::default());
        let game = recording.replay(round, |game| action.watch(game))?;
        let mut fits = true;
        recording.read_remarks(round, |turn, robot, remark| {
            fits = fits && remarks.add(turn, robot, remark).is_ok();
        })?;
        if !fits {
            return Err(too_large(MAX_TEXT_MIB, "MiB of text and painting"));
        }
        let winner = game.robots().iter().position(|robot| robot.winner);
        let scores = game.standings().into_iter();
        let scores = scores.map(|standing| (standing.score.total + 0.5) as i64);
        let summary = json!({
            "number": round.number,
            "turns": game.turn(),
            "winner": winner.map(|robot| recording.header.robots[robot].contestant),
            "scores": scores.collect::<Vec<_>>(),
        });
        let json = format!(
            r#"{{"robots":{},"bullets":{},"impacts":{},"colors":{},"console":[{}],"properties":[{}],"paint":[{}]}}"#,
            to_json(&action.robots),
            to_json(&action.bullets),
            to_json(&action.impacts),
            to_json(&action.colors),
            String::from_utf8_lossy(&remarks.console),
            String::from_utf8_lossy(&remarks.properties),
            String::from_utf8_lossy(&remarks.paint),
        );
        Ok(RoundView { summary, json })
    }
}
