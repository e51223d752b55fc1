//! A bot's program, which does not outlive jarena.

use std::io::{self, PipeWriter};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

/// A shell script that waits for the end of its input, and then kills its process group.
const GUARD: &str = "trap '' HUP INT TERM TSTP TTIN TTOU; read -r line; kill -s KILL 0";
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// The program runs in the process group of a guard, whose input only jarena holds. So the whole
/// group ends when this is dropped, and also when any signal ends jarena.
pub struct Process {
    guard: Child,
    program: Child,
}

impl Process {
    pub fn start(mut command: Command, output: PipeWriter) -> io::Result<Self> {
        command.stdin(Stdio::null());
        command.stdout(output.try_clone()?).stderr(output);
        let mut guard = Command::new("/bin/sh")
            .args(["-c", GUARD])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        match command.process_group(guard.id().cast_signed()).spawn() {
            Ok(program) => Ok(Process { guard, program }),
            Err(cause) => {
                guard.wait()?;
                let message = format!("{}: {cause}", command.get_program().display());
                Err(io::Error::new(cause.kind(), message))
            }
        }
    }

    pub async fn exit(&mut self) -> ExitStatus {
        loop {
            if let Ok(Some(status)) = self.program.try_wait() {
                return status;
            }
            tokio::time::sleep(POLL_INTERVAL).await;
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Waiting closes the guard's input. These fail only for a process that is gone already.
        let _ = self.guard.wait();
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}
