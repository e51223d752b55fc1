//! The memory through which a turn goes to Java and the robots' replies come back.
//!
//! It is an array of doubles, which `jarena.host.turn.TurnBuffer` reads with the same layout: a
//! header, a block for each robot, and then each robot's events and bullet updates.

use jarena_rules::{Colors, Commands, Event, Game, Reply, Seen, SeenBullet, Shot};

use super::sleeper::Sleeper;

const HEADER: usize = 4;
const STATUS: usize = 21;
const REPLY: usize = 15;
const BLOCK: usize = STATUS + REPLY;

// The bits of a reply's first number.
const SENT: u32 = 1;
const DRAINED: u32 = 1 << 1;
const PENALISED: u32 = 1 << 2;
const REFUSED: u32 = 1 << 3;
const GUN_FOR_BODY: u32 = 1 << 4;
const RADAR_FOR_GUN: u32 = 1 << 5;
const RADAR_FOR_BODY: u32 = 1 << 6;
const SCAN: u32 = 1 << 7;
const SHOT: u32 = 1 << 8;
const ASSISTED: u32 = 1 << 9;
const WAKE_CONDITION_SHIFT: u32 = 10;

pub struct TurnBuffer {
    numbers: Vec<f64>,
    sleepers: Vec<Sleeper>,
}

fn flag(value: bool) -> f64 {
    u8::from(value).into()
}

/// An index into a table of each robot's real and hidden name.
fn name(seen: Seen) -> f64 {
    (2 * seen.robot as i32 + i32::from(seen.hidden)).into()
}

fn name_if_any(seen: Option<Seen>) -> f64 {
    seen.map_or(-1.0, name)
}

impl TurnBuffer {
    pub fn new(robots: usize) -> Self {
        TurnBuffer {
            numbers: vec![0.0; HEADER + robots * BLOCK],
            sleepers: vec![Sleeper::default(); robots],
        }
    }

    pub(super) fn address(&mut self) -> usize {
        self.numbers.as_mut_ptr().expose_provenance()
    }

    /// Fills in the replies of the robots that need not be woken. Returns whether any other is left.
    pub fn answer_for_sleepers(&mut self, game: &Game, replies: &mut [Reply]) -> bool {
        let mut wakes_any = false;
        for (index, sleeper) in self.sleepers.iter_mut().enumerate() {
            let reply = sleeper.reply(game, index);
            sleeper.skip_wake = reply.is_some();
            match reply {
                Some(reply) => replies[index] = reply,
                None => wakes_any = true,
            }
        }
        wakes_any
    }

    /// Has every robot woken on the coming turn.
    pub fn wake_all(&mut self) {
        self.sleepers
            .iter_mut()
            .for_each(|sleeper| sleeper.skip_wake = false);
    }

    pub fn write(&mut self, game: &Game) {
        assert_eq!(game.robots().len(), self.sleepers.len());
        self.numbers.truncate(HEADER + self.sleepers.len() * BLOCK);
        self.numbers[..HEADER].copy_from_slice(&[
            game.round().into(),
            game.turn().into(),
            flag(game.is_halted()),
            game.living_sentries() as f64,
        ]);
        for (index, robot) in game.robots().iter().enumerate() {
            let commands = &robot.commands;
            let sleeper = &self.sleepers[index];
            let skip_wake = sleeper.skip_wake;
            let missed = if robot.alive { 0 } else { sleeper.missed.len() };
            let status: [f64; STATUS] = [
                game.wake_order()[index] as f64,
                game.scan_order()
                    .get(index)
                    .map_or(0.0, |&robot| robot as f64),
                flag(robot.alive),
                flag(robot.winner),
                game.others(index) as f64,
                robot.energy,
                robot.position.x,
                robot.position.y,
                robot.heading,
                robot.gun_heading,
                robot.radar_heading,
                robot.velocity,
                robot.gun_heat,
                commands.distance,
                commands.body_turn,
                commands.gun_turn,
                commands.radar_turn,
                self.numbers.len() as f64,
                robot.events.len() as f64,
                (missed + robot.bullet_updates.len()) as f64,
                flag(skip_wake),
            ];
            let block = &mut self.numbers[HEADER + index * BLOCK..][..BLOCK];
            block[..STATUS].copy_from_slice(&status);
            block[STATUS] = 0.0;
            if skip_wake {
                continue;
            }
            for event in &robot.events {
                self.push_event(event);
            }
            let missed = &self.sleepers[index].missed[..missed];
            for update in missed.iter().chain(&robot.bullet_updates) {
                let victim = name_if_any(update.victim);
                self.numbers.extend_from_slice(&[
                    update.id.into(),
                    update.x,
                    update.y,
                    victim,
                    flag(update.active),
                ]);
            }
        }
    }

    fn push<const N: usize>(&mut self, numbers: [f64; N]) -> &mut Self {
        self.numbers.extend_from_slice(&numbers);
        self
    }

    fn push_bullet(&mut self, bullet: SeenBullet) -> &mut Self {
        let SeenBullet {
            id,
            heading,
            x,
            y,
            power,
            owner,
            victim,
        } = bullet;
        self.push([
            heading,
            x,
            y,
            power,
            name(owner),
            name_if_any(victim),
            id.into(),
        ])
    }

    /// An event starts with its kind, as `jarena.host.turn.EventKind` numbers them.
    fn push_event(&mut self, event: &Event) -> &mut Self {
        match *event {
            Event::ScannedRobot {
                robot,
                energy,
                bearing,
                distance,
                heading,
                velocity,
            } => self.push([
                0.0,
                name(robot),
                energy,
                bearing,
                distance,
                heading,
                velocity,
            ]),
            Event::HitByBullet { bearing, bullet } => self.push([1.0, bearing]).push_bullet(bullet),
            Event::BulletHit {
                robot,
                energy,
                bullet,
            } => self.push([2.0, name(robot), energy]).push_bullet(bullet),
            Event::BulletMissed { bullet } => self.push([3.0]).push_bullet(bullet),
            Event::BulletHitBullet { bullet, other } => {
                self.push([4.0]).push_bullet(bullet).push_bullet(other)
            }
            Event::HitWall { bearing } => self.push([5.0, bearing]),
            Event::HitRobot {
                robot,
                bearing,
                energy,
                at_fault,
            } => self.push([6.0, name(robot), bearing, energy, flag(at_fault)]),
            Event::RobotDeath { robot } => self.push([7.0, name(robot)]),
            Event::Death => self.push([8.0]),
            Event::Win => self.push([9.0]),
            Event::RoundEnded { total_turns } => self.push([10.0, total_turns as f64]),
            Event::BattleEnded { rank, score } => self
                .push([
                    11.0,
                    rank as f64,
                    score.total,
                    score.survival,
                    score.survival_bonus,
                ])
                .push([
                    score.bullet_damage,
                    score.bullet_bonus,
                    score.ram_damage,
                    score.ram_bonus,
                ])
                .push([score.firsts, score.seconds, score.thirds].map(f64::from)),
        }
    }

    pub fn read(&mut self, replies: &mut [Reply]) {
        let blocks = self.numbers[HEADER..].chunks_exact(BLOCK);
        for ((reply, block), sleeper) in replies.iter_mut().zip(blocks).zip(&mut self.sleepers) {
            if sleeper.skip_wake {
                continue;
            }
            let numbers = &block[STATUS..];
            let flags = numbers[0] as u32;
            let has = |bit: u32| flags & bit != 0;
            let color = |at: usize| numbers[at] as i32 as u32;
            *reply = Reply {
                drained: has(DRAINED),
                penalised: has(PENALISED),
                refused: has(REFUSED),
                commands: has(SENT).then(|| Commands {
                    distance: numbers[1],
                    body_turn: numbers[2],
                    gun_turn: numbers[3],
                    radar_turn: numbers[4],
                    max_velocity: numbers[5],
                    max_turn_rate: numbers[6],
                    adjust_gun_for_body: has(GUN_FOR_BODY),
                    adjust_radar_for_gun: has(RADAR_FOR_GUN),
                    adjust_radar_for_body: has(RADAR_FOR_BODY),
                    scan: has(SCAN),
                    shot: has(SHOT).then(|| Shot {
                        power: numbers[7],
                        id: numbers[8] as i32,
                        assist: has(ASSISTED).then_some(numbers[9]),
                    }),
                    colors: Colors {
                        body: color(10),
                        gun: color(11),
                        radar: color(12),
                        scan: color(13),
                        bullet: color(14),
                    },
                }),
            };
            sleeper.begin(flags >> WAKE_CONDITION_SHIFT, reply);
        }
    }
}
