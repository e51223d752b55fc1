//! What all Unix systems share.

#[cfg_attr(target_os = "macos", path = "clock_macos.rs")]
mod clock;
mod output_pipe;
mod process;
mod process_tree;
mod signals;
pub mod stack_guard;

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::{io, mem};

pub use clock::ThreadClock;
pub use output_pipe::OutputPipe;
pub use process::*;
pub use process_tree::ProcessTree;
use rlimit::Resource;
pub use signals::*;

/// No file that a worker writes can be larger than the largest that a jar may hold.
const MAX_FILE_BYTES: u64 = 64 << 20;
/// More than the shim lets the largest battle keep open.
const MAX_OPEN_FILES: u64 = 8192;

fn checked(status: libc::c_int) -> io::Result<libc::c_int> {
    match status {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(status),
    }
}

/// The JVM's library finds those that it needs by itself.
pub fn prepare_to_load_java(_home: &Path) {}

pub fn is_executable(file: &Path) -> bool {
    fs::metadata(file).is_ok_and(|file| file.permissions().mode() & 0o100 != 0)
}

/// Whether reading standard input would wait.
pub fn input_is_empty() -> bool {
    let mut input = libc::pollfd {
        fd: libc::STDIN_FILENO,
        events: libc::POLLIN,
        revents: 0,
    };
    // SAFETY: the one structure outlives the call.
    unsafe { libc::poll(&mut input, 1, 0) == 0 }
}

/// Keeps other users out of the folders that the builder makes.
pub fn keep_private(builder: &mut tempfile::Builder) {
    builder.permissions(Permissions::from_mode(0o700));
}

/// How many files this process may have open.
pub fn max_open_files() -> io::Result<u64> {
    Ok(Resource::NOFILE.get()?.0)
}

/// Caps the size of files and the number that are open, and forbids core dumps.
pub(super) fn limit_files() -> io::Result<()> {
    for (resource, most) in [
        (Resource::FSIZE, MAX_FILE_BYTES),
        (Resource::NOFILE, MAX_OPEN_FILES),
        (Resource::CORE, 0),
    ] {
        let limit = resource.get()?.1.min(most);
        resource.set(limit, limit)?;
    }
    Ok(())
}

/// In the system's own unit.
pub(super) fn max_resident_size() -> u64 {
    // SAFETY: the structure holds only numbers, and outlives the call.
    unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage.ru_maxrss as u64
    }
}
