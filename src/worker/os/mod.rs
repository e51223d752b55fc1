//! The system calls that the standard library lacks.
#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
pub mod confinement;
pub mod stack_guard;

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::time::Duration;

/// No file that a worker writes can be larger than the largest that a jar may hold.
const MAX_FILE_BYTES: libc::rlim_t = 64 << 20;
/// More than the shim lets the largest battle keep open.
const MAX_OPEN_FILES: libc::rlim_t = 8192;

pub fn checked(status: libc::c_int) -> io::Result<libc::c_int> {
    match status {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(status),
    }
}

/// Closes whatever the parent left open by accident. It must come before anything is opened.
pub fn close_inherited_files() {
    // SAFETY: nothing in this process owns a descriptor above 2 yet.
    #[cfg(target_os = "linux")]
    unsafe {
        libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0);
    }
}

/// A scheduler signals all of a job's processes, and the supervisor must still tidy up.
pub fn ignore_signals() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGXFSZ] {
        // SAFETY: ignoring a signal installs no code.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
}

pub struct Forked(libc::pid_t);

/// Returns the child, or nothing in the child, which loses these environment variables and ends
/// with its parent. The process must have only one thread.
pub fn fork(forgotten: &[&str]) -> io::Result<Option<Forked>> {
    // SAFETY: with one thread, no lock is held and nothing else reads the environment.
    unsafe {
        let child = checked(libc::fork())?;
        if child != 0 {
            return Ok(Some(Forked(child)));
        }
        forgotten.iter().for_each(|name| std::env::remove_var(name));
        #[cfg(target_os = "linux")]
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
    }
    Ok(None)
}

impl Forked {
    /// Kills and reaps the child. Returns its status as a shell gives it.
    pub fn end(self) -> u8 {
        let mut status = 0;
        // SAFETY: the id is that of a child not yet reaped, and `status` outlives the call.
        unsafe {
            libc::kill(self.0, libc::SIGKILL);
            libc::waitpid(self.0, &mut status, 0);
        }
        match libc::WIFSIGNALED(status) {
            true => 128 + libc::WTERMSIG(status) as u8,
            false => libc::WEXITSTATUS(status) as u8,
        }
    }
}

/// Blocks until the other end of either is closed, and reads nothing.
pub fn wait_for_hang_up(ends: [BorrowedFd; 2]) {
    let mut ends = ends.map(|end| libc::pollfd {
        fd: end.as_raw_fd(),
        events: libc::POLLHUP,
        revents: 0,
    });
    // SAFETY: the array has two entries, and outlives the call.
    while checked(unsafe { libc::poll(ends.as_mut_ptr(), 2, -1) })
        .is_err_and(|error| error.kind() == io::ErrorKind::Interrupted)
    {}
}

/// Moves standard input to a descriptor of its own, so that `System.in` is empty.
pub fn take_standard_input() -> io::Result<File> {
    let taken = io::stdin().as_fd().try_clone_to_owned()?;
    let nothing = File::open("/dev/null")?;
    // SAFETY: descriptor 0 stays open, and only what it refers to changes.
    checked(unsafe { libc::dup2(nothing.as_raw_fd(), 0) })?;
    Ok(taken.into())
}

/// Caps the size of files and the number that are open, and forbids core dumps.
pub fn limit_files() -> io::Result<()> {
    let limits = [
        (libc::RLIMIT_FSIZE, MAX_FILE_BYTES),
        (libc::RLIMIT_NOFILE, MAX_OPEN_FILES),
        (libc::RLIMIT_CORE, 0),
    ];
    for (resource, most) in limits {
        let mut limit = libc::rlimit {
            rlim_cur: 0,
            rlim_max: 0,
        };
        // SAFETY: `limit` outlives the call.
        checked(unsafe { libc::getrlimit(resource, &mut limit) })?;
        limit.rlim_cur = limit.rlim_max.min(most);
        limit.rlim_max = limit.rlim_cur;
        // SAFETY: as above.
        checked(unsafe { libc::setrlimit(resource, &limit) })?;
    }
    Ok(())
}

/// Ends the process without the JVM's exit handlers, which may wait for a stalled thread.
pub fn exit(status: u8) -> ! {
    // SAFETY: it takes no pointer, and does not return.
    unsafe { libc::_exit(status.into()) }
}

/// The most memory that this process has held, in bytes.
pub fn peak_memory() -> u64 {
    // SAFETY: the structure holds only numbers, and outlives the call.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage
    };
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    usage.ru_maxrss as u64 * unit
}

/// One thread's processor time, which any thread can read. Outside Linux it is the process's.
#[derive(Clone, Copy)]
pub struct ThreadClock(libc::clockid_t);

impl ThreadClock {
    pub fn of_this_thread() -> Self {
        let mut clock = libc::CLOCK_PROCESS_CPUTIME_ID;
        // SAFETY: the thread is alive, and `clock` outlives the call.
        #[cfg(target_os = "linux")]
        unsafe {
            libc::pthread_getcpuclockid(libc::pthread_self(), &mut clock);
        }
        ThreadClock(clock)
    }

    pub fn read(self) -> Duration {
        let mut time = libc::timespec {
            tv_sec: 0,
            tv_nsec: 0,
        };
        // SAFETY: `time` outlives the call, which leaves it alone if the thread has ended.
        unsafe { libc::clock_gettime(self.0, &mut time) };
        Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
    }
}

#[cfg(test)]
pub fn can_signal(process: u32) -> bool {
    // SAFETY: signal 0 is only a question.
    unsafe { libc::kill(process as libc::pid_t, 0) == 0 }
}

#[cfg(all(test, target_os = "linux"))]
pub fn can_trace(process: u32) -> bool {
    // SAFETY: seizing takes no pointer, and does not stop the process.
    unsafe { libc::ptrace(libc::PTRACE_SEIZE, process, 0usize, 0usize) == 0 }
}
