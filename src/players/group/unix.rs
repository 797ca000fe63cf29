//! A program and its children as a Unix process group.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};

/// A shell script that waits on our pipe. When we die, even by `kill -9`, it kills its group.
const WATCHDOG: &str = "trap '' TERM; read _; kill -s KILL 0";

/// The processes of a group. Errors in killing them are ignored, as they mean that one has gone.
pub(super) struct Members {
    pub(super) program: Child,
    /// Leads the process group until that is killed.
    watchdog: Option<Child>,
}

impl Members {
    /// Starts the program in a new process group, where the terminal's Ctrl-C does not reach it.
    pub(super) fn spawn(
        command: &mut Command,
        spawn: impl FnOnce(&mut Command) -> io::Result<Child>,
    ) -> io::Result<Self> {
        let mut watchdog = Command::new("/bin/sh")
            .args(["-c", WATCHDOG])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let spawned = spawn(command.process_group(watchdog.id().cast_signed()));
        Ok(Self {
            program: spawned.inspect_err(|_| drop(watchdog.wait()))?,
            watchdog: Some(watchdog),
        })
    }

    pub(super) fn leader(&self) -> &Child {
        self.watchdog.as_ref().unwrap_or(&self.program)
    }

    pub(super) fn terminate(&mut self) {
        if let Some(watchdog) = &self.watchdog {
            let _ = kill_process_group(Pid::from_child(watchdog), Signal::TERM);
        }
    }

    pub(super) fn kill(&mut self) {
        if let Some(mut watchdog) = self.watchdog.take() {
            let _ = kill_process_group(Pid::from_child(&watchdog), Signal::KILL);
            let _ = watchdog.wait();
        }
        let _ = self.program.kill().and_then(|()| self.program.wait());
    }
}
