//! A turn as one bot sees it.

use jarena_rules::{Bullet, Event, Game, Robot, SeenBullet, bullet_damage};
use serde_json::{Value, json};

use super::angle::{direction, left_turn};
use super::messages::bot_id;

/// What a tick needs to know of the turn before.
#[derive(Default)]
pub struct TickBuilder {
    headings: [f64; 3],
    newest_bullet: i32,
}

impl TickBuilder {
    /// Notes what the next tick needs. It must be called after every step.
    pub fn remember(&mut self, game: &Game, index: usize) {
        self.headings = headings(&game.robots()[index]);
        let ids = own_bullets(game, index).map(|bullet| bullet.id);
        self.newest_bullet = ids.fold(self.newest_bullet, i32::max);
    }

    pub fn tick(&self, game: &Game, index: usize) -> Value {
        let fired = own_bullets(game, index).filter(|bullet| bullet.id > self.newest_bullet);
        let fired = fired.map(|new| json!({"type": "BulletFiredEvent", "bullet": own(new)}));
        let told = game.robots()[index].events.iter();
        let told = told.filter_map(|told| event(game, index, told));
        let mut events: Vec<_> = fired.chain(told).collect();
        for event in &mut events {
            event["turnNumber"] = game.turn().into();
        }
        let flying = own_bullets(game, index).filter(|bullet| bullet.is_flying());
        json!({
            "type": "TickEventForBot",
            "roundNumber": game.round() + 1,
            "turnNumber": game.turn(),
            "botState": self.state(game, index),
            "bulletStates": flying.map(own).collect::<Vec<_>>(),
            "events": events,
        })
    }

    fn state(&self, game: &Game, index: usize) -> Value {
        let robot = &game.robots()[index];
        let [body, gun, radar] = [0, 1, 2].map(|part| headings(robot)[part] - self.headings[part]);
        let colors = robot.commands.colors;
        let color = |argb: u32| format!("#{:08X}", argb.rotate_left(8));
        json!({
            "isDroid": robot.entrant.droid,
            "energy": robot.energy,
            "x": robot.position.x,
            "y": robot.position.y,
            "direction": direction(robot.heading),
            "gunDirection": direction(robot.gun_heading),
            "radarDirection": direction(robot.radar_heading),
            "radarSweep": left_turn(radar),
            "speed": robot.velocity,
            "turnRate": left_turn(body),
            "gunTurnRate": left_turn(gun - body),
            "radarTurnRate": left_turn(radar - gun),
            "gunHeat": robot.gun_heat,
            "enemyCount": game.others(index),
            "bodyColor": color(colors.body),
            "turretColor": color(colors.gun),
            "gunColor": color(colors.gun),
            "radarColor": color(colors.radar),
            "scanColor": color(colors.scan),
            "bulletColor": color(colors.bullet),
            "isDebuggingEnabled": false,
        })
    }
}

fn headings(robot: &Robot) -> [f64; 3] {
    [robot.heading, robot.gun_heading, robot.radar_heading]
}

fn own_bullets(game: &Game, index: usize) -> impl Iterator<Item = &Bullet> {
    (game.bullets().iter()).filter(move |bullet| bullet.owner == index && !bullet.is_marker())
}

fn own(bullet: &Bullet) -> Value {
    let at = [bullet.position.x, bullet.position.y];
    bullet_state(bullet.id, bullet.owner, bullet.power, at, bullet.heading)
}

fn spent(bullet: &SeenBullet) -> Value {
    let (owner, at) = (bullet.owner.robot, [bullet.x, bullet.y]);
    bullet_state(bullet.id, owner, bullet.power, at, bullet.heading)
}

fn bullet_state(id: i32, owner: usize, power: f64, [x, y]: [f64; 2], heading: f64) -> Value {
    json!({
        "bulletId": id,
        "ownerId": bot_id(owner),
        "power": power,
        "x": x,
        "y": y,
        "direction": direction(heading),
    })
}

fn bullet_hit(bullet: &SeenBullet, victim: usize, energy: f64) -> Value {
    json!({
        "type": "BulletHitBotEvent",
        "victimId": bot_id(victim),
        "bullet": spent(bullet),
        "damage": bullet_damage(bullet.power),
        "energy": energy,
    })
}

/// An event in the protocol's form. `None` for the ends of rounds and battles, which are messages
/// of their own.
fn event(game: &Game, index: usize, event: &Event) -> Option<Value> {
    let robots = game.robots();
    Some(match *event {
        Event::ScannedRobot {
            robot,
            energy,
            heading,
            velocity,
            ..
        } => json!({
            "type": "ScannedBotEvent",
            "scannedByBotId": bot_id(index),
            "scannedBotId": bot_id(robot.robot),
            "energy": energy,
            "x": robots[robot.robot].position.x,
            "y": robots[robot.robot].position.y,
            "direction": direction(heading),
            "speed": velocity,
        }),
        Event::HitRobot {
            robot,
            energy,
            at_fault,
            ..
        } => json!({
            "type": "BotHitBotEvent",
            "botId": bot_id(index),
            "victimId": bot_id(robot.robot),
            "energy": energy,
            "x": robots[robot.robot].position.x,
            "y": robots[robot.robot].position.y,
            "rammed": at_fault,
        }),
        Event::HitByBullet { bullet, .. } => bullet_hit(&bullet, index, robots[index].energy),
        Event::BulletHit {
            robot,
            energy,
            bullet,
        } => bullet_hit(&bullet, robot.robot, energy),
        Event::BulletMissed { bullet } => {
            json!({"type": "BulletHitWallEvent", "bullet": spent(&bullet)})
        }
        Event::BulletHitBullet { bullet, other } => json!({
            "type": "BulletHitBulletEvent",
            "bullet": spent(&bullet),
            "hitBullet": spent(&other),
        }),
        Event::HitWall { .. } => json!({"type": "BotHitWallEvent", "victimId": bot_id(index)}),
        Event::RobotDeath { robot } => {
            json!({"type": "BotDeathEvent", "victimId": bot_id(robot.robot)})
        }
        Event::Death => json!({"type": "BotDeathEvent", "victimId": bot_id(index)}),
        Event::Win => json!({"type": "WonRoundEvent"}),
        Event::RoundEnded { .. } | Event::BattleEnded { .. } => return None,
    })
}
