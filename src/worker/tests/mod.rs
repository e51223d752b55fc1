//! Relayed battles, and what workers keep. The workers are the `jarena` program that `cargo test` builds.

mod script;

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

use jarena_rules::IncidentKind::*;
use jarena_rules::{Commands, Game, Reply, Rules};
use script::Script;

use super::{Pool, PoolOptions};
use crate::battle::outside::RemotePeer;
use crate::battle::{Battle, BattleError, Host, Lineup, Note, Observer, play_outside};
use crate::jar::{Contestant, Package};
use crate::toolchain::Toolchain;

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn jar(path: &str) -> Contestant {
    let words = [source(path).to_str().unwrap().to_owned()];
    let mut lineup = Lineup::new(&[]).unwrap();
    lineup.contestants(&words).unwrap().remove(0)
}

fn outside() -> Contestant {
    Contestant::outside("tested.Twin", None)
}

fn battle(contestants: [Contestant; 2], rounds: u32) -> Battle {
    let rules = Rules::default().with_rounds(rounds);
    Battle::new(contestants.into(), rules, 1)
}

fn pool_of(program: PathBuf) -> Pool {
    assert!(program.exists(), "{program:?} is missing; run cargo build");
    let mut options = PoolOptions::new(program);
    options.stall_limit = Duration::from_secs(2);
    options.notify = |_| {};
    Pool::new(Toolchain::prepare().unwrap(), options)
}

fn pool() -> Pool {
    let tests = env::current_exe().unwrap();
    pool_of(tests.parent().unwrap().with_file_name("jarena"))
}

#[derive(Default)]
struct Log {
    /// Each text with the number of steps before it, and its robot.
    console: Vec<(usize, usize, String)>,
    steps: Vec<(u32, u32)>,
    /// The living robots' standing commands after each step, without the numbers of bullets.
    commands: Vec<Commands>,
}

impl Log {
    fn printed_by(&self, robot: usize) -> Vec<(usize, &str)> {
        let own = self.console.iter().filter(|line| line.1 == robot);
        own.map(|line| (line.0, line.2.as_str())).collect()
    }
}

impl Observer for Log {
    fn wants_console(&self) -> bool {
        true
    }

    fn console(&mut self, robot: usize, text: &str) -> io::Result<()> {
        self.console.push((self.steps.len(), robot, text.into()));
        Ok(())
    }

    fn round_started(&mut self, game: &Game, replies: &[Reply]) -> io::Result<()> {
        self.turn_ended(game, replies)
    }

    fn turn_ended(&mut self, game: &Game, _: &[Reply]) -> io::Result<()> {
        self.steps.push((game.round(), game.turn()));
        for robot in game.robots().iter().filter(|robot| robot.alive) {
            let mut commands = robot.commands;
            commands.shot.iter_mut().for_each(|shot| shot.id = 0);
            self.commands.push(commands);
        }
        Ok(())
    }
}

#[test]
fn an_outside_robot_plays_the_battle_of_its_java_twin() {
    let (pool, rival) = (pool(), jar("src/worker/tests/Rival.java"));
    let (mut inside, mut relayed) = (Log::default(), Log::default());
    let twin = jar("src/worker/tests/Twin.java");
    let expected = pool.run(&battle([twin, rival.clone()], 8), &mut inside);

    let data = tempfile::tempdir().unwrap();
    let mut battle = battle([outside(), rival], 8);
    battle.data = Some(data.path().into());
    // Reading this as a folder would be an error.
    fs::create_dir(data.path().join("tested")).unwrap();
    fs::write(data.path().join("tested/Twin.data"), "").unwrap();
    let mut script = Script::for_robot(0);
    let result = pool.run_relayed(&battle, &mut script, &mut relayed);

    let mut both = inside.commands.iter().zip(&relayed.commands);
    assert_eq!(both.find(|(java, own)| java != own), None);
    // An outside robot has no counted work.
    let mut expected = expected.unwrap();
    let twin = (expected.results.iter_mut()).find(|row| row.name == "tested.Twin");
    let twin = twin.unwrap().statistics.as_mut().unwrap();
    (twin.work_mean, twin.work_max) = (0, 0);
    (twin.work_max_round, twin.work_max_turn) = (0, 0);
    assert_eq!(result.unwrap(), expected);
    assert_eq!(script.met, ["dead", "disabled", "halted", "spent"].into());
    let seen = relayed.printed_by(1);
    assert_eq!(seen, inside.printed_by(1));
    assert!(seen.iter().any(|line| line.1.contains("tested.Twin of 1")));
}

#[test]
fn an_eviction_passes_an_outside_robot_by() {
    let staller = jar("tests/pool/robots/rogue/Staller.java");
    let (mut script, mut log) = (Script::for_robot(1), Log::default());
    script.incidents = vec![(0, 9, BadMessage), (2, 0, Disconnected)];
    let battle = battle([staller, outside()], 3);
    let result = pool().run_relayed(&battle, &mut script, &mut log).unwrap();

    assert_eq!(script.steps, log.steps);
    assert_eq!(script.steps.len() as u64, result.turns + 3);
    assert!(script.steps.is_sorted_by(|earlier, later| earlier < later));
    let kinds: Vec<_> = result.incidents.iter().map(|one| one.kind).collect();
    assert_eq!(kinds, [BadMessage, Runaway, NotRepeatable, Disconnected]);
    assert!(!result.repeatable);
    let printed = log.printed_by(1).into_iter();
    let printed: Vec<_> = printed
        .map(|(step, text)| (log.steps[step], text))
        .collect();
    assert_eq!(
        printed,
        [((0, 9), "BadMessage\n"), ((2, 0), "Disconnected\n")]
    );
}

#[cfg(unix)]
#[test]
fn a_worker_has_no_say_on_an_outside_robot() {
    use super::protocol::{self, Report, Turn};

    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("worker");
    std::os::unix::fs::symlink(source("src/worker/tests/parrot"), &program).unwrap();
    let penalised = Reply {
        penalised: true,
        ..Reply::default()
    };
    let mut reports = Vec::new();
    for (step, console) in [(0, vec![]), (1, vec![(0, "forged".to_owned())])] {
        let turn = Turn {
            step,
            console,
            replies: vec![penalised.into(), Reply::default().into()],
            ..Turn::default()
        };
        protocol::send(&mut reports, &Report::Turn(turn)).unwrap();
    }
    fs::write(program.with_extension("reports"), reports).unwrap();
    let battle = battle([outside(), jar("src/worker/tests/Rival.java")], 1);
    let mut log = Log::default();
    let outcome = pool_of(program).run_relayed(&battle, &mut Script::for_robot(0), &mut log);

    let error = outcome.unwrap_err().to_string();
    assert!(error.contains("does not fit the battle"), "{error}");
    assert_eq!((log.steps.len(), log.commands.len()), (1, 2), "both live");
    assert_eq!(log.console, []);
}

#[test]
fn a_battle_without_a_jar_needs_no_java_and_repeats_unless_its_host_says_otherwise() {
    let battle = battle([outside(), outside()], 1);
    let mut script = Script::for_robot(1);
    let first = play_outside(&battle, &mut script, &mut ()).unwrap();
    assert_eq!((first.java.as_str(), first.repeatable), ("", true));
    script.incidents.push((0, 3, NotRepeatable));
    let second = play_outside(&battle, &mut script, &mut ()).unwrap();
    assert_eq!((second.hash, second.repeatable), (first.hash, false));
    assert_eq!(second.incidents[0].robot, "tested.Twin (2)");
}

#[test]
fn an_error_of_the_outside_host_ends_the_battle() {
    struct Quitter;
    impl Host for Quitter {
        fn wake(
            &mut self,
            game: &Game,
            _: &mut [Reply],
            _: &mut Vec<Note>,
        ) -> Result<(), BattleError> {
            match RemotePeer::is_listening(game, 0) {
                true => Ok(()),
                false => Err(BattleError::Closed),
            }
        }
    }
    let outcome = play_outside(&battle([outside(), outside()], 1), &mut Quitter, &mut ());
    assert!(matches!(outcome, Err(BattleError::Closed)));
}

#[test]
fn a_robot_for_one_battle_plays_the_same_and_is_not_kept() {
    let (rival, twin) = (
        jar("src/worker/tests/Rival.java"),
        jar("src/worker/tests/Twin.java"),
    );
    let mut once = twin.robots()[0].clone();
    let files = (once.package.files()).map(|(name, bytes)| (name.to_owned(), bytes.to_vec()));
    once.package = Package::new(files.collect()).for_one_battle().into();
    let [fresh, kept] = [Contestant::Robot(once), twin].map(|robot| {
        let (pool, mut battle) = (pool(), battle([robot, rival.clone()], 2));
        battle.reuse_classes = true;
        let result = pool.run(&battle, &mut ()).unwrap();
        let worker = pool.free_worker();
        let compiled = [0, 1].map(|place| worker.compiled_robots(&battle.contestants[place]));
        (result, compiled)
    });
    assert_eq!((fresh.1, kept.1), ([0, 1], [1, 1]));
    assert_eq!(fresh.0, kept.0);
}
