//! The cost of a turn in which two robots do nothing: the rules, one JNI call and two hand-overs.

use std::time::Instant;

use jarena::{Battle, Lineup, Pool, PoolOptions, Rules};

const IDLER: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/benches/robots/bench/Idler.java"
);
const REPEATS: i64 = 7;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut lineup = Lineup::new(&[])?;
    let options = PoolOptions::new(env!("CARGO_BIN_EXE_jarena"));
    let pool = Pool::new(lineup.toolchain()?.clone(), options);
    let robots = lineup.contestants(&[IDLER.into(), IDLER.into()])?;
    let mut rules = Rules::default();
    rules.rounds = 200;
    let mut best = u128::MAX;
    for seed in 0..REPEATS {
        let start = Instant::now();
        let result = pool.run(&Battle::new(robots.clone(), rules.clone(), seed), &mut ())?;
        best = best.min(start.elapsed().as_nanos() / u128::from(result.turns));
    }
    println!("two idle robots: {best} ns a turn, best of {REPEATS}");
    Ok(())
}
