//! Times ranking and planning in a large league of made-up results:
//! `cargo bench --bench league -- FILE [ROBOTS BATTLES]`. The file is kept, and used again.
//! Without a file it times only the planning of a long run of ten robots.

use std::path::Path;
use std::time::Instant;
use std::{env, fs, iter};

use anyhow::{Context, bail, ensure};
use jarena::benched::{EntryNumber, NewEntry, Plan, PlayedBattle, Settings, Standings, Store};
use jarena::{BattleResult, Division, Rules};
use serde_json::json;

const ROUNDS: u32 = 35;
const WORK_LIMIT: u64 = 1_000_000;
const BATTLES_AT_ONCE: usize = 20_000;
/// The largest `--battles` of `jarena league run`.
const TARGET: u32 = 10_000;

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    // Cargo adds `--bench`, and gives no file when it runs every bench.
    let given: Vec<String> = env::args().skip(1).filter(|one| one != "--bench").collect();
    let (file, robots, battles) = match given.as_slice() {
        [] => {
            eprintln!("for a large league, give a file: cargo bench --bench league -- FILE");
            return measure_long_runs().await;
        }
        [file] => (file, 1200, 2_000_000),
        [file, robots, battles] => (file, robots.parse()?, battles.parse()?),
        _ => bail!("give FILE, or FILE ROBOTS BATTLES"),
    };
    ensure!(robots >= 2, "a league needs two robots");
    if !Path::new(file).exists() {
        let start = Instant::now();
        generate(file, robots, battles).await?;
        println!("generate   {:.1} s", start.elapsed().as_secs_f64());
    }
    let store = Store::open(file).await?;
    let (entries, count) = (store.entries().await?.len(), store.battle_count().await?);
    ensure!(
        (entries, count as usize) == (robots, battles),
        "{file} has {entries} robots and {count} battles; delete it, or give another file"
    );
    println!("league     {robots} robots, {battles} battles");
    measure(&store).await?;
    store.close().await;
    Ok(())
}

async fn measure(store: &Store) -> anyhow::Result<()> {
    // Makes Linux forget the peak of generating. If it fails, the figure is only too high.
    fs::write("/proc/self/clear_refs", "5").ok();
    let start = Instant::now();
    let standings = Standings::load(store).await?;
    let (seconds, tables) = (start.elapsed().as_secs_f64(), standings.tables().len());
    let peak = peak_megabytes().map_or("unknown".to_owned(), |peak| format!("{peak} MB"));
    println!("standings  {seconds:.2} s for {tables} tables, peak memory {peak}");

    measure_planning(store, "1v1").await
}

async fn measure_long_runs() -> anyhow::Result<()> {
    for division in [Division::Duel, Division::Melee] {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("league.db");
        let store = create(&file.to_string_lossy(), division, 10).await?;
        measure_planning(&store, &format!("{division} of ten")).await?;
        store.close().await;
    }
    Ok(())
}

/// Times what a run on two workers does before both of them play.
async fn measure_planning(store: &Store, what: &str) -> anyhow::Result<()> {
    let start = Instant::now();
    let mut plan = Plan::load(store, TARGET, 2, &mut Vec::new()).await?;
    let battles = plan.remaining().battles;
    let first = plan.next(iter::empty(), |_| 0).await?;
    let first_ms = start.elapsed().as_millis();
    let second = plan.next(first.iter(), |_| 0).await?;
    let second_ms = start.elapsed().as_millis();
    ensure!(second.is_some(), "the league has no two battles to play");
    println!(
        "planning   {what}, {battles} battles: \
         the first after {first_ms} ms, the second after {second_ms} ms"
    );
    Ok(())
}

fn peak_megabytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find(|line| line.starts_with("VmHWM:"))?;
    let kibibytes: u64 = line.split_whitespace().nth(1)?.parse().ok()?;
    Some(kibibytes * 1024 / 1_000_000)
}

async fn create(file: &str, division: Division, robots: usize) -> anyhow::Result<Store> {
    let settings = Settings {
        name: "Generated league".to_owned(),
        divisions: vec![division],
        seed: 1,
        rounds: None,
        work_limit: WORK_LIMIT,
    };
    let store = Store::create(file, &settings).await?;
    for robot in 0..robots {
        let new = NewEntry {
            division,
            id: format!("{} 1.0", name(robot)),
            name: name(robot),
            jar: store.put_jar(name(robot).as_bytes()).await?,
            author: None,
            codesize: Some(100 + (3000.0 * chance(!robot).powi(2)) as u32),
        };
        store.pass(&store.enter(new).await?, &[]).await?;
    }
    Ok(store)
}

/// Spreads the battles evenly over the pairings. They cannot be played again: no jar is real.
async fn generate(file: &str, robots: usize, battles: usize) -> anyhow::Result<()> {
    let store = create(file, Division::Duel, robots).await?;
    let blank = blank_result().context("cannot make up a result")?;
    let pairings = robots * (robots - 1) / 2;
    let pairs = (0..robots).flat_map(|a| (a + 1..robots).map(move |b| [a, b]));
    let seeds = |index: usize| index * battles / pairings..(index + 1) * battles / pairings;
    let mut batch = Vec::new();
    for (index, pair) in pairs.enumerate() {
        batch.extend(seeds(index).map(|seed| duel(&blank, pair, seed)));
        if batch.len() >= BATTLES_AT_ONCE || index + 1 == pairings {
            store.record(&batch).await?;
            batch.clear();
        }
    }
    store.close().await;
    Ok(())
}

fn name(robot: usize) -> String {
    format!("generated.Robot{robot}")
}

fn blank_result() -> serde_json::Result<BattleResult> {
    let row = json!({"name": "", "id": "", "rank": 1, "score": 0, "survival": 900,
        "survival_bonus": 180, "bullet_damage": 1500, "bullet_bonus": 200, "ram_damage": 0,
        "ram_bonus": 0, "firsts": 0, "seconds": 0, "thirds": 0});
    let hash = "0123456789abcdef";
    serde_json::from_value(
        json!({"seed": 0, "rounds": ROUNDS, "turns": 40_000, "hash": hash,
        "round_hashes": vec![hash; ROUNDS as usize], "repeatable": true, "rules_version": 1,
        "java": "25", "incidents": [], "results": [row, row]}),
    )
}

fn duel(blank: &BattleResult, pair: [usize; 2], seed: usize) -> PlayedBattle {
    let share = 0.5 + 0.4 * (chance(pair[0]) - chance(pair[1])) + 0.15 * (chance(seed) - 0.5);
    let mut result = blank.clone();
    result.seed = seed as i64;
    for ((row, robot), share) in result
        .results
        .iter_mut()
        .zip(pair)
        .zip([share, 1.0 - share])
    {
        row.id = format!("{} 1.0", name(robot));
        row.name = row.id.clone();
        row.rank = if share > 0.5 { 1 } else { 2 };
        row.score = (6000.0 * share) as i64;
        row.firsts = (f64::from(ROUNDS) * share).round() as u32;
        row.seconds = ROUNDS - row.firsts;
    }
    let mut rules = Rules::default();
    rules.rounds = ROUNDS;
    PlayedBattle {
        division: Division::Duel,
        entries: pair.map(|robot| EntryNumber(robot as i64 + 1)).into(),
        rules,
        work_limit: WORK_LIMIT,
        result,
    }
}

/// A figure from 0 to 1 that depends only on the key.
fn chance(key: usize) -> f64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(key) as f64 / u64::MAX as f64
}
