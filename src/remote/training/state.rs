//! The true state of a game, for a critic.

use jarena_rules::{BulletState, Game, Rules};

use super::features::{Features, TURN_UNIT};

/// More than one robot can have in flight on the standard field.
const BULLETS: usize = 8;

/// Adds `places` robots in entry order, each with its newest bullets.
pub fn write(game: &Game, rules: &Rules, places: usize, out: &mut Features) {
    out.begin(format_args!(""), true);
    out.add("turn", f64::from(game.turn()) / TURN_UNIT);
    for index in 0..places {
        let robot = game.robots().get(index).filter(|robot| robot.alive);
        out.begin(format_args!("robot_{index}."), robot.is_some());
        out.add_robot(robot.unwrap_or(&game.robots()[0]), rules);
        let mut bullets = (game.bullets().iter().rev())
            .filter(|bullet| bullet.owner == index && bullet.state == BulletState::Flying);
        for place in 0..BULLETS {
            let bullet = bullets.next();
            out.begin(
                format_args!("robot_{index}.bullet_{place}."),
                bullet.is_some(),
            );
            let position = bullet.map(|one| one.position).unwrap_or_default();
            out.add("power", bullet.map_or(0.0, |one| one.power));
            out.add_position(position.x, position.y, rules);
            out.add_angle("heading", bullet.map(|one| one.heading));
        }
    }
}
