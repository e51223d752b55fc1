//! What Windows does in its own way.

mod confinement;
mod job;
mod output_pipe;
mod process;
mod signals;
pub mod stack_guard;

pub use std::env::current_exe as own_program;
use std::path::Path;
use std::time::Duration;
use std::{io, mem};

pub use confinement::{CONFINEMENT, CONFINEMENT_ADVICE, confine};
pub use job::ProcessTree;
pub use output_pipe::OutputPipe;
pub use process::*;
pub use signals::*;
use windows_sys::Win32::Foundation::{FILETIME, HANDLE};
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetCurrentThreadId, GetThreadTimes, OpenThread,
    THREAD_QUERY_LIMITED_INFORMATION,
};

fn checked(succeeded: i32) -> io::Result<()> {
    match succeeded {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Lets the JVM's library find the C runtime that its JDK brings, which Windows may lack.
pub fn prepare_to_load_java(home: &Path) {
    for name in ["vcruntime140.dll", "vcruntime140_1.dll", "msvcp140.dll"] {
        // SAFETY: Java would load the same libraries. A JDK without them uses the system's.
        mem::forget(unsafe { libloading::Library::new(home.join("bin").join(name)) });
    }
}

/// Windows goes by a file's ending instead.
pub fn is_executable(_: &Path) -> bool {
    false
}

/// Windows cannot tell while another thread reads the input, so nothing polls there.
pub fn input_is_empty() -> bool {
    false
}

/// Each user has a temporary folder of their own.
pub fn keep_private(_: &mut tempfile::Builder) {}

/// How many files this process may have open.
pub fn max_open_files() -> io::Result<u64> {
    Ok(1 << 24)
}

/// The most memory that this process has held, in bytes.
pub fn peak_memory() -> u64 {
    // SAFETY: the structure holds only numbers, and outlives the call.
    unsafe {
        let mut memory: PROCESS_MEMORY_COUNTERS = mem::zeroed();
        let size = size_of_val(&memory) as u32;
        GetProcessMemoryInfo(GetCurrentProcess(), &mut memory, size);
        memory.PeakWorkingSetSize as u64
    }
}

/// One thread's processor time, which any thread can read. Its handle is never closed.
#[derive(Clone, Copy)]
pub struct ThreadClock(usize);

impl ThreadClock {
    pub fn of_this_thread() -> Self {
        let access = THREAD_QUERY_LIMITED_INFORMATION;
        // SAFETY: neither call takes a pointer.
        ThreadClock(unsafe { OpenThread(access, 0, GetCurrentThreadId()) } as usize)
    }

    pub fn read(self) -> Duration {
        let mut times = [FILETIME::default(); 4];
        let [created, ended, kernel, user] = &mut times;
        // SAFETY: the times outlive the call.
        unsafe { GetThreadTimes(self.0 as HANDLE, created, ended, kernel, user) };
        let ticks =
            |time: &FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
        Duration::from_nanos((ticks(kernel) + ticks(user)) * 100)
    }
}
