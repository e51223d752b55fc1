//! The process between the parent and a worker. It runs no robot, and tidies up after the worker.
//!
//! A confined process cannot remove its own folder, and a killed parent cannot either. So the
//! supervisor makes the folder, forks the worker, and waits until the worker or the parent is gone.

use std::io::Write;
use std::os::fd::AsFd;
use std::path::Path;
use std::{env, fs, io};

use super::process::{JAVA_STAMP, NAME, TOOLCHAIN_SETTINGS};
use super::{os, protocol, serve};
use crate::toolchain::Toolchain;

/// Makes this process a worker for the parent at standard input, with a scratch folder inside
/// `temporary`. It must have one thread and no open file. Returns the exit status.
pub fn run(version: &str, temporary: &Path) -> io::Result<u8> {
    if version != protocol::VERSION {
        let own = protocol::VERSION;
        return Err(io::Error::other(format!(
            "this program is jarena {own}, and its parent wants {version}; build both from the \
             same sources"
        )));
    }
    // Linux names a process after the path that started it, which may be `/proc/self/exe`.
    let _ = fs::write("/proc/self/comm", NAME);
    os::close_inherited_files();
    os::ignore_signals();
    let toolchain = parents_toolchain()?;
    let scratch = private_folder(temporary)?;
    let (worker_is_gone, held_by_worker) = io::pipe()?;
    let Some(worker) = os::fork(&TOOLCHAIN_SETTINGS)? else {
        let served = env::set_current_dir(&scratch).and_then(|()| serve::run(toolchain));
        if let Err(error) = &served {
            // Nobody reads this once the parent is gone.
            let _ = writeln!(io::stderr(), "{error}");
        }
        os::exit(served.is_err().into());
    };
    drop(held_by_worker);
    os::wait_for_hang_up([io::stdin().as_fd(), worker_is_gone.as_fd()]);
    let status = worker.end();
    scratch.close()?;
    Ok(status)
}

/// The parent has filled the cache, so this builds only what has been deleted or damaged since.
fn parents_toolchain() -> io::Result<Toolchain> {
    let toolchain = Toolchain::prepare().map_err(io::Error::other)?;
    if env::var(JAVA_STAMP) != Ok(toolchain.java_stamp()) {
        let home = toolchain.java_home().display();
        return Err(io::Error::other(format!(
            "the Java in {home} has changed since jarena started; start jarena again"
        )));
    }
    Ok(toolchain)
}

fn private_folder(temporary: &Path) -> io::Result<tempfile::TempDir> {
    let only_owner = std::os::unix::fs::PermissionsExt::from_mode(0o700);
    let mut builder = tempfile::Builder::new();
    let folder = builder.prefix("jarena-").permissions(only_owner);
    let failed = |cause| io::Error::other(format!("cannot make a scratch folder: {cause}"));
    folder.tempdir_in(temporary).map_err(failed)
}
