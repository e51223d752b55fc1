//! Many battles at once.

use std::fs;

use jarena::{Battle, BattleError, BattleResult, Pool};

use crate::{battle, pool};

fn all(pool: &Pool, battles: &[Battle]) -> Vec<BattleResult> {
    let battles = Vec::from(battles).into_iter().map(Ok::<_, BattleError>);
    pool.run_all(battles).map(Result::unwrap).collect()
}

#[test]
fn results_come_in_order_and_equal_single_battles() {
    let pool = pool();
    let pairs = ["demo.Orbiter demo.Duo", "rogue.Bystander demo.Patrol"];
    let battles: Vec<_> = (0..8).map(|n| battle(pairs[n % 2], n as i64)).collect();
    let single = |battle| pool.run(battle, &mut ()).unwrap();
    let singles: Vec<_> = battles.iter().map(single).collect();
    assert_eq!(all(&pool, &battles), singles);
}

#[test]
fn battles_that_share_data_each_see_the_one_before() {
    let folder = tempfile::tempdir().unwrap();
    let mut diarist = battle("rogue.Diarist demo.Target", 1);
    diarist.data = Some(folder.path().to_owned());
    all(&pool(), &vec![diarist; 4]);
    let diary = fs::read(folder.path().join("rogue/Diarist.data/diary")).unwrap();
    assert_eq!(diary.len(), 4 * 3);
}

#[cfg(unix)]
#[test]
fn a_worker_that_talks_nonsense_is_tried_twice_and_gives_no_result() {
    let folder = tempfile::tempdir().unwrap();
    let (program, starts) = (folder.path().join("mock"), folder.path().join("starts"));
    // A frame with console text for robot 9, of two.
    let frame = r"\11\0\0\0\1\0\1\11\1x\0\0\0";
    crate::write_script(&program, &format!("echo >>{starts:?}\nprintf '{frame}'"));
    let battle = battle("demo.Target demo.Target", 1);
    // With the classes in the cache, every worker is started to play.
    crate::pool_with(|_| {}).run(&battle, &mut ()).unwrap();
    let pool = crate::pool_with(|options| options.program = program);
    let error = pool.run(&battle, &mut ()).unwrap_err().to_string();
    assert!(error.contains("does not fit the battle"), "{error}");
    assert_eq!(fs::read(starts).unwrap(), b"\n\n");
}
