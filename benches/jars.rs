//! Times `check` and `codesize` on one thread, file reading included:
//! `cargo bench --bench jars -- FOLDER`.

use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, ensure};

const REPEATS: usize = 5;

fn main() -> anyhow::Result<()> {
    // Cargo adds `--bench`, and gives no folder when it runs every bench.
    let Some(folder) = env::args_os().skip(1).find(|given| given != "--bench") else {
        eprintln!("skipped; give a folder of jars: cargo bench --bench jars -- FOLDER");
        return Ok(());
    };
    let mut jars = Vec::new();
    for child in fs::read_dir(&folder).with_context(|| format!("cannot read {folder:?}"))? {
        jars.push(child?.path());
    }
    jars.retain(|path| path.extension().is_some_and(|ending| ending == "jar"));
    jars.sort();
    ensure!(!jars.is_empty(), "{folder:?} holds no jar");

    time("check", &jars, |jar| jarena::check(jar, &[]).ok);
    time("codesize", &jars, |jar| jarena::codesize(jar).is_ok());
    Ok(())
}

/// Prints the median of several passes over all the jars.
fn time(name: &str, jars: &[PathBuf], accepts: fn(&Path) -> bool) {
    let mut accepted = 0;
    let mut seconds = [(); REPEATS].map(|()| {
        let start = Instant::now();
        accepted = jars.iter().filter(|jar| accepts(jar)).count();
        start.elapsed().as_secs_f64()
    });
    seconds.sort_by(f64::total_cmp);
    let (median, count) = (seconds[REPEATS / 2], jars.len());
    let each = 1000.0 * median / count as f64;
    println!("{name:<8} {median:.3} s, {each:.3} ms a jar, {accepted} of {count} accepted");
}
