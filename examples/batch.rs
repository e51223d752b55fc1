// Plays a pairing on three seeds: `cargo run --example batch -- target/debug/jarena`.

use std::error::Error;

use jarena::{Battle, BattleError, BattleResult, Lineup, Pool, PoolOptions, Rules};

pub fn play(program: &str) -> Result<Vec<BattleResult>, Box<dyn Error>> {
    let mut lineup = Lineup::new(&[])?;
    let pool = Pool::new(lineup.toolchain()?.clone(), PoolOptions::new(program));
    let robots = lineup.contestants(&["demo.Orbiter".into(), "demo.Rammer".into()])?;
    let battles = (1..=3).map(move |seed| Ok(Battle::new(robots.clone(), Rules::default(), seed)));
    let results: Result<_, BattleError> = pool.run_all(battles).collect();
    Ok(results?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let program = std::env::args().nth(1).ok_or("give the path of jarena")?;
    for battle in play(&program)? {
        let scores: Vec<_> = battle.results.iter().map(|row| row.score).collect();
        println!("seed {}: {scores:?}", battle.seed);
    }
    Ok(())
}
