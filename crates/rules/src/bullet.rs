//! Bullets, from the shot until they fade.

use std::f64::consts::PI;

use super::angle::relative;
use super::event::{BulletUpdate, Event, Seen, SeenBullet};
use super::game::Game;
use super::geometry::{HALF_ROBOT, Point, Segment};
use super::math::{max, min, sin_cos};
use super::random::Random;
use super::score::Weapon;
use super::settings::HitboxShape;

pub const MIN_POWER: f64 = 0.1;
pub const MAX_POWER: f64 = 3.0;
const RADIUS: f64 = 3.0;
/// Longer than any bullet's step.
const REACH: f64 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BulletState {
    Flying,
    HitRobot,
    HitBullet,
    HitWall,
    /// Not a bullet, but the blast of a dying robot.
    Explosion,
    Faded,
}

/// An item of classic's bullet list. Spent bullets and explosions stay in it for a while, and
/// count in every shuffle.
#[derive(Clone, Debug)]
pub struct Bullet {
    pub owner: usize,
    pub state: BulletState,
    pub position: Point,
    pub heading: f64,
    pub power: f64,

    pub victim: Option<usize>,
    /// The updates since it was fired or spent.
    pub frame: u32,
    pub id: i32,
    /// Its place among all shots of the round, from 1. A marker has 0.
    pub number: u32,
    /// As ARGB.
    pub color: u32,
    /// Where it struck, from the centre of its victim.
    pub(super) from_victim: Point,
    stride: Point,
    path: Segment,
    /// Its place in this turn's `Steps`.
    slot: usize,
    /// Whether its owner still waits to hear of its end.
    followed: bool,
}

/// The energy that a bullet of this power takes from its victim.
pub fn bullet_damage(power: f64) -> f64 {
    4.0 * power + 2.0 * max(power - 1.0, 0.0)
}

/// The energy that a bullet of this power gives its owner when it hits.
pub fn hit_bonus(power: f64) -> f64 {
    3.0 * power
}

impl Bullet {
    /// An item that only marks a place: a death, or a teammate's loss at its leader's death.
    pub(super) fn marker(
        owner: usize,
        color: u32,
        state: BulletState,
        victim: usize,
        at: Point,
    ) -> Self {
        Bullet {
            owner,
            state,
            position: at,
            heading: 0.0,
            power: if state == BulletState::Explosion {
                1.0
            } else {
                4.0
            },

            victim: Some(victim),
            frame: 0,
            id: 0,
            number: 0,
            color,
            from_victim: Point::default(),
            stride: Point::default(),
            path: Segment::default(),
            slot: 0,
            followed: false,
        }
    }

    pub fn is_flying(&self) -> bool {
        self.state == BulletState::Flying
    }

    /// Whether it only marks a place, and was never fired.
    pub fn is_marker(&self) -> bool {
        self.stride == Point::default()
    }

    /// The frame at which a spent item leaves the list.
    pub fn last_frame(&self) -> u32 {
        if self.state == BulletState::Explosion {
            71
        } else {
            17
        }
    }

    fn spend(&mut self, state: BulletState) {
        self.state = state;
        self.frame = 0;
    }
}

impl Game {
    pub(super) fn fire(&mut self, owner: usize) {
        let robot = &mut self.robots[owner];
        let ready = robot.gun_heat <= 0.0 && robot.energy != 0.0;
        let Some(shot) = robot.commands.shot.take_if(|_| ready) else {
            return;
        };
        let power = min(robot.energy, shot.power.clamp(MIN_POWER, MAX_POWER));
        robot.gun_heat += 1.0 + power / 5.0;
        robot.counter.count_shot();
        let assist = (shot.assist).filter(|angle| robot.radar_with_gun && angle.is_finite());
        let heading = assist.unwrap_or(robot.gun_heading);
        let speed = 20.0 - 3.0 * max(power, MIN_POWER);
        let (sin, cos) = sin_cos(heading);
        self.shots += 1;
        self.bullets.push(Bullet {
            owner,
            state: BulletState::Flying,
            position: robot.position,
            heading,
            power,

            victim: None,
            frame: 0,
            id: shot.id,
            number: self.shots,
            color: robot.commands.colors.bullet,
            from_victim: Point::default(),
            stride: Point {
                x: speed * sin,
                y: speed * cos,
            },
            path: Segment::default(),
            slot: 0,
            followed: true,
        });
        self.change_energy(owner, -power);
    }

    pub(super) fn update_bullets(&mut self) {
        let mut order = std::mem::take(&mut self.order);
        self.random.shuffle(self.bullets.len(), &mut order);
        self.steps.clear();
        for bullet in self.bullets.iter_mut().filter(|bullet| bullet.is_flying()) {
            bullet.slot = self.steps.push(bullet.path);
        }
        let mut faded = 0;
        for &index in &order {
            let robot_order = self.random.defer_shuffle(self.robots.len());
            let bullet_order = self.random.defer_shuffle(self.bullets.len() - faded);
            let bullet = &mut self.bullets[index];
            bullet.frame += 1;
            if bullet.is_flying() {
                self.fly(index, robot_order, bullet_order);
            } else if bullet.frame >= bullet.last_frame() {
                bullet.state = BulletState::Faded;
                faded += 1;
            }
            if self.bullets[index].followed {
                self.report_bullet(index);
            }
        }
        if faded > 0 {
            self.bullets
                .retain(|bullet| bullet.state != BulletState::Faded);
        }
        self.order = order;
    }

    fn fly(&mut self, index: usize, robot_order: Random, bullet_order: Random) {
        let field = self.rules.field();
        let bullet = &mut self.bullets[index];
        let from = bullet.position;
        let to = Point {
            x: from.x + bullet.stride.x,
            y: from.y + bullet.stride.y,
        };
        bullet.position = to;
        bullet.path = Segment { from, to };
        let may_cross = self.steps.replace(bullet.slot, bullet.path);
        let owner = bullet.owner;
        let at_wall = |at: f64, size: f64| at - RADIUS <= 0.0 || at + RADIUS >= size;
        if at_wall(to.x, field.x) || at_wall(to.y, field.y) {
            bullet.spend(BulletState::HitWall);
            let bullet = self.own_bullet(index);
            return self.send_event(owner, Event::BulletMissed { bullet });
        }
        let struck = self.search.run(robot_order, self.robots.len(), |i| {
            let robot = &self.robots[i];
            let touches = || match self.rules.hitbox {
                HitboxShape::Square => robot.hitbox.meets(from, to),
                HitboxShape::Circle => {
                    Segment { from, to }.comes_within(HALF_ROBOT, robot.position)
                }
            };
            robot.hitbox.is_near(to, REACH) && i != owner && robot.alive && touches()
        });
        if let Some(&victim) = struck.first() {
            self.hit_robot(index, victim);
        } else if may_cross && let Some(other) = self.crossed_bullet(index, bullet_order) {
            self.hit_bullet(index, other);
        }
    }

    fn crossed_bullet(&self, index: usize, mut order: Random) -> Option<usize> {
        let bullet = &self.bullets[index];
        let from_sentry = |bullet: &Bullet| self.robots[bullet.owner].entrant.sentry;
        let crosses = |&i: &usize| {
            let other = &self.bullets[i];
            other.is_flying()
                && other.owner != bullet.owner
                && bullet.path.crosses(&other.path)
                && !((from_sentry(bullet) || from_sentry(other))
                    && self.rules.in_safe_zone(bullet.position))
        };
        let all = 0..self.bullets.len();
        let mut crossed = all.clone().filter(crosses);
        let first = crossed.next()?;
        if crossed.next().is_none() {
            return Some(first);
        }
        // Three bullets at one spot are rare enough to allocate for.
        let listed: Vec<usize> = all
            .filter(|&i| self.bullets[i].state != BulletState::Faded)
            .collect();
        let mut places = Vec::new();
        order.shuffle(listed.len(), &mut places);
        places.into_iter().map(|place| listed[place]).find(crosses)
    }

    fn hit_robot(&mut self, index: usize, victim: usize) {
        let bullet = &mut self.bullets[index];
        bullet.spend(BulletState::HitRobot);
        bullet.victim = Some(victim);
        let (owner, power, heading, path) =
            (bullet.owner, bullet.power, bullet.heading, bullet.path);
        let hit_sentry = self.robots[victim].entrant.sentry;
        let harmless =
            self.robots[owner].entrant.sentry && (hit_sentry || self.rules.in_safe_zone(path.to));
        let damage = if harmless { 0.0 } else { bullet_damage(power) };
        self.score_damage(
            owner,
            victim,
            Weapon::Bullet,
            min(damage, self.robots[victim].energy),
        );
        self.change_energy(victim, -damage);
        if self.robots[victim].energy == 0.0 {
            self.kill(victim);
            self.score_kill(owner, victim, Weapon::Bullet);
        }
        if !hit_sentry {
            self.change_energy(owner, hit_bonus(power));
        }
        let hit_by = Event::HitByBullet {
            bearing: relative(heading + PI - self.robots[victim].heading),
            bullet: self.enemy_bullet(index),
        };
        self.send_event(victim, hit_by);
        let hit = Event::BulletHit {
            robot: self.seen_by(owner, victim),
            energy: self.robots[victim].energy,
            bullet: self.own_bullet(index),
        };
        self.send_event(owner, hit);
        let (bullet, victim) = (&mut self.bullets[index], &self.robots[victim]);
        if victim.hitbox.contains(path.from) {
            bullet.position = path.from;
        }
        bullet.from_victim = bullet.position.minus(victim.position);
    }

    fn hit_bullet(&mut self, index: usize, other: usize) {
        for i in [index, other] {
            let bullet = &mut self.bullets[i];
            bullet.spend(BulletState::HitBullet);
            bullet.position = bullet.path.from;
        }
        for (own, enemy) in [(index, other), (other, index)] {
            let event = Event::BulletHitBullet {
                bullet: self.own_bullet(own),
                other: self.enemy_bullet(enemy),
            };
            self.send_event(self.bullets[own].owner, event);
        }
    }

    fn report_bullet(&mut self, index: usize) {
        let SeenBullet {
            id,
            x,
            y,
            victim,
            owner,
            ..
        } = self.own_bullet(index);
        let active = self.bullets[index].is_flying();
        self.bullets[index].followed = active;
        let owner = &mut self.robots[owner.robot];
        if owner.alive {
            owner.bullet_updates.push(BulletUpdate {
                id,
                x,
                y,
                victim,
                active,
            });
        }
    }

    /// A bullet as its owner sees it.
    fn own_bullet(&self, index: usize) -> SeenBullet {
        let bullet = &self.bullets[index];
        SeenBullet {
            id: bullet.id,
            number: bullet.number,
            heading: bullet.heading,
            x: bullet.position.x,
            y: bullet.position.y,
            power: bullet.power,
            owner: Seen {
                robot: bullet.owner,
                hidden: false,
            },
            victim: bullet
                .victim
                .map(|victim| self.seen_by(bullet.owner, victim)),
        }
    }

    /// A bullet as others see it. Classic names the owner from the owner's own point of view,
    /// which gives a team member's name away.
    fn enemy_bullet(&self, index: usize) -> SeenBullet {
        let Bullet { owner, victim, .. } = self.bullets[index];
        SeenBullet {
            owner: self.seen_by(owner, owner),
            victim: victim.map(|robot| Seen {
                robot,
                hidden: false,
            }),
            ..self.own_bullet(index)
        }
    }
}
