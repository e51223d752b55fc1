//! A worker's process, as its parent holds it.

use std::env;
use std::io::{self, BufRead, BufReader, PipeReader, Read};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{self, Path};
use std::process::{Child, Command};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use super::protocol;
use crate::toolchain::Toolchain;

/// The variables that lead the supervisor to its parent's toolchain. The worker does not get them.
pub const TOOLCHAIN_SETTINGS: [&str; 3] = ["JARENA_JAVA_HOME", "JARENA_CACHE", JAVA_STAMP];
/// The variable with the state in which the parent found its JDK.
pub const JAVA_STAMP: &str = "JARENA_JAVA_STAMP";
/// What a supervisor and its worker are called in a list of processes.
pub const NAME: &str = "jarena";
/// The exit status of a supervisor that fails. The last line that it prints says why.
const SUPERVISOR_FAILED: i32 = 3;
/// The exit status of a worker that panics.
pub const PANICKED: u8 = 101;
/// The signals that a process gets for its own mistakes.
const CRASHES: [i32; 5] = [
    libc::SIGABRT,
    libc::SIGBUS,
    libc::SIGFPE,
    libc::SIGILL,
    libc::SIGSEGV,
];
/// A worker's whole environment.
const ENVIRONMENT: [(&str, &str); 3] = [
    ("LC_ALL", "C.UTF-8"),
    ("TZ", "UTC"),
    // Each arena keeps the most that Java's compilers ever took from it.
    ("MALLOC_ARENA_MAX", "2"),
];
/// How much of a worker's own output is passed on.
const MAX_OUTPUT_BYTES: u64 = 1 << 16;

/// How a worker ended.
pub struct Exit {
    pub cause: String,
    /// Whether it failed by itself, which a robot can bring about. Otherwise it was the machine.
    pub is_crash: bool,
}

pub struct Process {
    /// Closing it ends the worker, as the kernel does when the parent dies.
    pub socket: UnixStream,
    running: Mutex<(Child, Option<JoinHandle<String>>)>,
}

impl Process {
    /// Does not wait for Java. `notify` gets each line that the JVM or the worker prints.
    pub fn start(program: &Path, toolchain: &Toolchain, notify: fn(&str)) -> io::Result<Self> {
        let (socket, far_end) = UnixStream::pair()?;
        let (output, printed) = io::pipe()?;
        let listener = thread::Builder::new().spawn(move || pass_on(output, notify))?;
        let stamp = toolchain.java_stamp();
        let settings = [
            toolchain.java_home().as_os_str(),
            toolchain.cache_dir().as_os_str(),
            stamp.as_ref(),
        ];
        let supervisor = Command::new(program)
            .arg0(NAME)
            .args(["worker", protocol::VERSION])
            .arg(path::absolute(env::temp_dir())?)
            .env_clear()
            .envs(ENVIRONMENT)
            .envs(TOOLCHAIN_SETTINGS.into_iter().zip(settings))
            .stdin(OwnedFd::from(far_end))
            .stdout(printed.try_clone()?)
            .stderr(printed)
            // What kills the parent's whole group must leave the supervisor to tidy up.
            .process_group(0)
            .spawn()?;
        Ok(Process {
            socket,
            running: Mutex::new((supervisor, Some(listener))),
        })
    }

    /// Ends the worker, waits until its folder is gone, and says how it ended.
    pub fn end(&self) -> Exit {
        // This fails only if the line is closed already.
        let _ = self.socket.shutdown(Shutdown::Both);
        let mut running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        let status = running.0.wait();
        // A panic of `notify` has been printed, and changes nothing here.
        let last_line = running.1.take().and_then(|listener| listener.join().ok());
        let code = status.as_ref().ok().and_then(|status| status.code());
        let is_crash = |code| code == i32::from(PANICKED) || CRASHES.contains(&(code - 128));
        let how = match status {
            Ok(status) => match (status.code(), last_line) {
                (Some(code @ 129..), _) => format!("signal {}", code - 128),
                (Some(SUPERVISOR_FAILED), Some(line)) if !line.is_empty() => format!("{line:?}"),
                _ => status.to_string(),
            },
            Err(error) => error.to_string(),
        };
        Exit {
            cause: format!("it ended with {how}"),
            is_crash: code.is_some_and(is_crash),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

/// Returns the last line that it passed on.
fn pass_on(mut output: PipeReader, notify: fn(&str)) -> String {
    let mut last = String::new();
    let lines = BufReader::new(output.by_ref().take(MAX_OUTPUT_BYTES)).split(b'\n');
    for line in lines.map_while(Result::ok) {
        last = String::from_utf8_lossy(&line).into_owned();
        notify(&format!("worker: {last}"));
    }
    // The rest is dropped, so that the worker never blocks on it.
    let _ = io::copy(&mut output, &mut io::sink());
    last
}
