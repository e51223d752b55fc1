//! Workers are confined, are replaced when they die, and leave nothing behind.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::symlink;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use jarena::{BattleError, Toolchain};
use tempfile::TempDir;

use crate::{battle, pool_with, support, write_script};

const SHORT: &str = r#"{"robots": ["demo.Orbiter", "demo.Weaver"], "rounds": 1, "seed": 1}"#;
const LONG: &str = r#"{"robots": ["demo.Orbiter", "demo.Weaver"], "rounds": 1000000}"#;

/// A `jarena batch` that has answered one line.
struct Batch {
    parent: Child,
    answers: BufReader<ChildStdout>,
    temporary: TempDir,
    first_answer: String,
}

impl Batch {
    fn start() -> Self {
        Batch::start_with(support::jarena())
    }

    fn start_with(mut command: Command) -> Self {
        let temporary = TempDir::new().unwrap();
        command.args(["batch", "-", "--jobs", "2"]);
        command.env("TMPDIR", temporary.path());
        command.env("JAVA_TOOL_OPTIONS", "-XX:+NoSuchOption");
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut parent = command.spawn().unwrap();
        let mut batch = Batch {
            answers: BufReader::new(parent.stdout.take().unwrap()),
            parent,
            temporary,
            first_answer: String::new(),
        };
        batch.first_answer = batch.ask(SHORT);
        assert!(batch.first_answer.contains(r#""hash""#));
        batch
    }

    fn send(&self, line: &str) {
        writeln!(self.parent.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    fn ask(&mut self, line: &str) -> String {
        self.send(line);
        let mut answer = String::new();
        self.answers.read_line(&mut answer).unwrap();
        answer
    }

    /// The supervisor and the worker, of which one battle at a time needs only one.
    fn processes(&self) -> [u32; 2] {
        let supervisor = only_child(self.parent.id());
        [supervisor, only_child(supervisor)]
    }

    fn temporary_files(&self) -> usize {
        fs::read_dir(&self.temporary).unwrap().count()
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.parent.kill().unwrap();
        self.parent.wait().unwrap();
    }
}

fn status(process: u32) -> String {
    fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default()
}

fn only_child(parent: u32) -> u32 {
    let entries = fs::read_dir("/proc").unwrap().flatten();
    let all = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let mark = format!("PPid:\t{parent}\n");
    let children: Vec<_> = all.filter(|&id| status(id).contains(&mark)).collect();
    assert_eq!(children.len(), 1);
    children[0]
}

fn is_running(process: u32) -> bool {
    let status = status(process);
    !status.is_empty() && !status.contains("State:\tZ")
}

fn signal(name: &str, process: u32) {
    support::output_of(Command::new("sh").args(["-c", &format!("kill -{name} {process}")]));
}

#[test]
fn every_thread_of_a_worker_is_confined() {
    let batch = Batch::start();
    let [_, worker] = batch.processes();
    for thread in fs::read_dir(format!("/proc/{worker}/task")).unwrap() {
        // Java's compiler threads come and go.
        if let Ok(status) = fs::read_to_string(thread.unwrap().path().join("status")) {
            assert!(status.contains("Seccomp:\t2") && status.contains("NoNewPrivs:\t1"));
        }
    }
    let limits = fs::read_to_string(format!("/proc/{worker}/limits")).unwrap();
    let file_size = limits
        .lines()
        .find(|line| line.starts_with("Max file size"));
    assert!(!file_size.unwrap().contains("unlimited"));
}

#[test]
fn a_dead_worker_is_replaced() {
    let mut batch = Batch::start();
    let [_, worker] = batch.processes();
    signal("KILL", worker);
    assert_eq!(batch.ask(SHORT), batch.first_answer);
    assert_ne!(batch.processes()[1], worker);
    assert_eq!(batch.temporary_files(), 1);
}

#[test]
fn workers_are_of_the_parents_image_after_its_file_is_replaced() {
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = folder.path().join("jarena");
    fs::hard_link(env!("CARGO_BIN_EXE_jarena"), &program).unwrap();
    let mut batch = Batch::start_with(Command::new(&program));
    fs::remove_file(&program).unwrap();
    write_script(&program, "exit 1");
    signal("KILL", batch.processes()[1]);
    assert_eq!(batch.ask(SHORT), batch.first_answer);
    assert!(status(batch.processes()[1]).starts_with("Name:\tjarena\n"));
}

#[test]
fn a_worker_of_another_build_or_java_is_refused() {
    let jarena = env!("CARGO_BIN_EXE_jarena");
    // Each changes what the parent asks for. The first is the parent of release 0.1.0.
    let other_build = format!("shift 2; exec {jarena:?} worker 0.1.0/4 \"$@\"");
    let other_java = format!("JARENA_JAVA_STAMP=old exec {jarena:?} \"$@\"");
    for (script, cause) in [
        (other_build, "wants 0.1.0/4"),
        (other_java, "has changed since"),
    ] {
        let folder = TempDir::new().unwrap();
        let program = folder.path().join("other");
        write_script(&program, &script);
        let pool = pool_with(|options| options.program = program);
        let error = pool.run(&battle("demo.Target", 1), &mut ()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert!(!error.is_bad_input());
    }
}

#[test]
fn a_damaged_cache_is_repaired_and_a_deleted_java_is_an_error() {
    let toolchain = Toolchain::prepare().unwrap();
    let cache = TempDir::new().unwrap();
    let shim = toolchain.shim_jar();
    let copy = cache
        .path()
        .join(shim.strip_prefix(toolchain.cache_dir()).unwrap());
    fs::create_dir(copy.parent().unwrap()).unwrap();
    for file in support::files_under(shim.parent().unwrap()) {
        fs::copy(&file, copy.with_file_name(file.file_name().unwrap())).unwrap();
    }
    let mut command = support::jarena();
    command.env("JARENA_CACHE", cache.path());
    let java = cache.path().join("java");
    symlink(toolchain.java_home(), &java).unwrap();
    command.env("JARENA_JAVA_HOME", &java);
    let mut batch = Batch::start_with(command);
    fs::write(&copy, "").unwrap();
    let team = r#"{"robots": ["demo.Duo", "demo.Weaver"], "rounds": 1, "seed": 1}"#;
    assert_eq!(batch.ask(team), Batch::start().ask(team));
    assert!(fs::read(&copy).unwrap() == fs::read(shim).unwrap());

    fs::remove_file(&java).unwrap();
    let answer = batch.ask(SHORT);
    assert!(
        answer.starts_with(r#"{"error""#) && answer.contains("does not exist"),
        "{answer}"
    );
    drop(batch.parent.stdin.take());
    assert_eq!(batch.parent.wait().unwrap().code(), Some(3));
}

#[test]
fn an_interrupted_or_killed_parent_leaves_nothing_behind() {
    for name in ["INT", "KILL"] {
        let mut batch = Batch::start();
        let processes = batch.processes();
        batch.send(LONG);
        assert_eq!(batch.temporary_files(), 1);
        signal(name, batch.parent.id());
        assert!(!batch.parent.wait().unwrap().success());
        // Only a killed parent cannot wait for its workers.
        for _ in 0..6000 {
            if name == "KILL" && processes.into_iter().any(is_running) {
                thread::sleep(Duration::from_millis(10));
            }
        }
        assert_eq!(processes.map(is_running), [false; 2], "{name}");
        assert_eq!(batch.temporary_files(), 0, "{name}");
    }
}

#[test]
fn only_a_crash_can_be_a_robots_fault() {
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    // A supervisor ends with 128 and its worker's signal: ABRT, KILL and XCPU.
    for (status, is_crash) in [(134, true), (137, false), (152, false), (3, false)] {
        let program = folder.path().join(status.to_string());
        write_script(&program, &format!("exit {status}"));
        let pool = pool_with(|options| options.program = program);
        let error = pool.run(&battle("demo.Target demo.Target", 1), &mut ());
        let died = matches!(error, Err(BattleError::WorkerDied(_)));
        assert!(error.is_err() && died == is_crash, "{status}: {error:?}");
    }
}
