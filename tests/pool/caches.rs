//! The cache of rewritten classes changes no result, whatever state it is in.

use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{fs, thread};

use jarena::{Battle, BattleResult, IncidentKind, Lineup, Toolchain};
use tempfile::TempDir;

use crate::{ROBOTS, battle, pool, pool_with, write_script};

/// A battle of a copy of `cached.Lazy` that is new to the cache.
struct Newcomer {
    battle: Battle,
    mark: String,
    made: SystemTime,
}

impl Newcomer {
    fn new(last_letter: char, reuse_classes: bool) -> Self {
        let made = SystemTime::now();
        let nanos = made.duration_since(UNIX_EPOCH).unwrap().as_nanos();
        let mark = format!("mark-{:015x}{last_letter}", nanos % (1 << 60));
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("cached")).unwrap();
        for name in ["Lazy", "Lazy$Route", "Lazy$Broken"] {
            let path = format!("cached/{name}.class");
            let mut class = fs::read(ROBOTS.join(&path)).unwrap();
            if let Some(at) = memchr::memmem::find(&class, b"mark-") {
                class[at..at + mark.len()].copy_from_slice(mark.as_bytes());
            }
            // A robot with a malformed class is never reused.
            if name.ends_with("Broken") && !reuse_classes {
                class.truncate(40);
            }
            fs::write(folder.path().join(path), class).unwrap();
        }
        let mut lineup = Lineup::new(&[folder.path().to_owned()]).unwrap();
        let mut battle = battle("demo.Target demo.Target", 1);
        battle.contestants[0] = lineup
            .contestants(&["cached.Lazy".into()])
            .unwrap()
            .remove(0);
        battle.work_limit = 1_000_000;
        battle.reuse_classes = reuse_classes;
        Newcomer { battle, mark, made }
    }

    fn play(&self) -> BattleResult {
        pool().run(&self.battle, &mut ()).unwrap()
    }

    /// Its one file in the cache.
    fn entry(&self) -> PathBuf {
        let folder = Toolchain::prepare().unwrap().cache_dir().join("classes");
        let since = self.made - Duration::from_secs(2);
        let is_its = |path: &PathBuf| {
            let modified = fs::metadata(path).and_then(|file| file.modified());
            modified.is_ok_and(|time| time > since)
                && memchr::memmem::find(&fs::read(path).unwrap_or_default(), self.mark.as_bytes())
                    .is_some()
        };
        let paths = fs::read_dir(folder).unwrap().map(|one| one.unwrap().path());
        let [entry] = paths.filter(is_its).collect::<Vec<_>>().try_into().unwrap();
        entry
    }
}

#[test]
fn a_battle_is_the_same_with_a_cold_warm_damaged_or_unwritable_entry() {
    for reuse_classes in [false, true] {
        let robot = Newcomer::new('a', reuse_classes);
        let [cold, rival] = thread::scope(|scope| {
            [(); 2]
                .map(|()| scope.spawn(|| robot.play()))
                .map(|run| run.join().unwrap())
        });
        assert_eq!(rival, cold);
        let kinds: Vec<_> = cold.incidents.iter().map(|one| one.kind).collect();
        use IncidentKind::{Crash, Runaway};
        assert_eq!(kinds, [Runaway, Crash, Runaway], "{:?}", cold.incidents);
        let is_malformed = cold.incidents[1].message.contains("ClassFormatError");
        assert_eq!(is_malformed, !reuse_classes);

        let entry = robot.entry();
        let can_reset = memchr::memmem::find(&fs::read(&entry).unwrap(), b"jarena$reset").is_some();
        assert_eq!(can_reset, reuse_classes);
        let inode = fs::metadata(&entry).unwrap().ino();
        let warm = pool();
        for _ in 0..2 {
            assert_eq!(warm.run(&robot.battle, &mut ()).unwrap(), cold);
        }
        assert_eq!(fs::metadata(&entry).unwrap().ino(), inode);

        fs::write(&entry, "damaged").unwrap();
        assert_eq!(robot.play(), cold);
        assert_eq!(robot.entry(), entry);

        // A folder in its place stops root too, which permissions do not.
        fs::remove_file(&entry).unwrap();
        fs::create_dir(&entry).unwrap();
        let unwritable = robot.play();
        fs::remove_dir(&entry).unwrap();
        assert_eq!(unwritable, cold);
    }
}

#[test]
fn a_warm_battle_runs_the_cached_classes() {
    for reuse_classes in [false, true] {
        let [first, second] = ['b', 'c'].map(|letter| Newcomer::new(letter, reuse_classes));
        let hash = first.play().hash;
        assert_ne!(second.play().hash, hash);
        fs::rename(first.entry(), second.entry()).unwrap();
        assert_eq!(second.play().hash, hash);
    }
}

#[test]
fn a_worker_that_has_played_is_not_asked_for_entries() {
    let folder = TempDir::new().unwrap();
    let (program, starts) = (folder.path().join("counter"), folder.path().join("starts"));
    let jarena = env!("CARGO_BIN_EXE_jarena");
    write_script(
        &program,
        &format!("echo >>{starts:?}\nexec {jarena:?} \"$@\""),
    );
    let pool = pool_with(|options| options.program = program);
    for (letter, workers) in [('d', 1), ('e', 2), ('f', 2)] {
        let robot = Newcomer::new(letter, true);
        pool.run(&robot.battle, &mut ()).unwrap();
        fs::remove_file(robot.entry()).unwrap();
        assert_eq!(fs::read(&starts).unwrap().len(), workers);
    }
}
