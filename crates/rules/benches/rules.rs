//! The rules alone, with scripted robots that drive, sweep their radar and fire.

use std::time::Instant;

use jarena_rules::{Commands, Digest, Entrant, Game, Reply, Rules, Shot};

const REPEATS: usize = 7;

fn script(game: &Game, replies: &mut [Reply]) {
    for (index, (robot, reply)) in game.robots().iter().zip(replies).enumerate() {
        let phase = game.turn() as usize + 17 * index;
        let swing = if phase % 90 < 45 { 1.0 } else { -1.0 };
        reply.commands = robot.alive.then(|| Commands {
            distance: 100.0 * swing,
            body_turn: if phase % 40 < 20 { 0.1 } else { 0.0 },
            gun_turn: 0.2,
            radar_turn: 0.4,
            shot: (robot.gun_heat == 0.0).then_some(Shot {
                power: 1.5,
                id: 2,
                assist: None,
            }),
            ..Commands::default()
        });
    }
}

/// Returns the turns played and their hash.
fn battle(robots: usize, rules: &Rules) -> (u64, Digest) {
    let mut game = Game::new(
        rules.clone().try_into().unwrap(),
        &vec![Entrant::default(); robots],
        1,
    );
    let mut replies = vec![Reply::default(); robots];
    let mut digest = Digest::default();
    for round in 0..rules.rounds {
        game.start_round(round);
        while !game.round_is_over() {
            script(&game, &mut replies);
            game.apply(&replies);
            game.play_turn();
            digest.add_turn(&game);
        }
    }
    (game.total_turns(), digest)
}

fn main() {
    for (name, robots, side, rounds) in [("duel", 2, 800, 200), ("melee", 10, 1000, 30)] {
        let rules = Rules::default().with_field(side, side).with_rounds(rounds);
        let runs = (0..REPEATS).map(|_| {
            let start = Instant::now();
            let (turns, digest) = battle(robots, &rules);
            (start.elapsed().as_nanos() / u128::from(turns), digest.0)
        });
        if let Some((nanos, hash)) = runs.min() {
            println!("{name}: {nanos} ns a turn, best of {REPEATS} (hash {hash:016x})");
        }
    }
}
