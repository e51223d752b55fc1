// Plays one battle: `cargo run --example battle -- target/debug/jarena`.

use std::error::Error;

use jarena::{Battle, BattleResult, Lineup, Pool, PoolOptions, Rules};

pub fn play(program: &str) -> Result<BattleResult, Box<dyn Error>> {
    let mut lineup = Lineup::new(&[])?;
    let pool = Pool::new(lineup.toolchain()?.clone(), PoolOptions::new(program));
    let robots = lineup.contestants(&["demo.Orbiter".into(), "demo.Rammer".into()])?;
    let mut rules = Rules::default();
    rules.rounds = 3;
    let seed = 1;
    Ok(pool.run(&Battle::new(robots, rules, seed), &mut ())?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let program = std::env::args().nth(1).ok_or("give the path of jarena")?;
    for row in play(&program)?.results {
        println!("{} scored {}", row.name, row.score);
    }
    Ok(())
}
