//! Another program and whatever it starts, none of which may outlive us.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};

/// The time that a program gets to exit by itself.
pub(super) const EXIT_TIMEOUT: Duration = Duration::from_millis(500);

/// Every program that is running, for [`end_all_processes`].
static RUNNING: Mutex<Vec<Arc<Mutex<Members>>>> = Mutex::new(Vec::new());

/// Kills every outside program. It is for exits that run no destructors, such as on a signal.
pub(crate) fn end_all_processes() {
    RUNNING.lock().drain(..).for_each(|all| all.lock().kill());
}

/// Waits a moment for outside programs to end by themselves, and then kills the rest.
pub(crate) fn wait_for_all_processes() {
    wait_for(EXIT_TIMEOUT, || RUNNING.lock().is_empty().then_some(()));
    end_all_processes();
}

fn wait_for<T>(timeout: Duration, mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        match look() {
            None if started.elapsed() < timeout => thread::sleep(Duration::from_millis(1)),
            seen => return seen,
        }
    }
}

/// A program and all its children. Dropping it kills them.
pub(super) struct Group(Arc<Mutex<Members>>);

pub(super) type Pipes = (ChildStdin, ChildStdout, ChildStderr);

impl Group {
    pub(super) fn spawn(
        command: &mut Command,
        spawn: impl FnOnce(&mut Command) -> io::Result<Child>,
    ) -> io::Result<(Self, Pipes)> {
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut running = RUNNING.lock();
        let mut members = Members::spawn(command, spawn)?;
        let child = &mut members.program;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three were piped");
        };
        let members = Arc::new(Mutex::new(members));
        running.push(Arc::clone(&members));
        Ok((Self(members), (stdin, stdout, stderr)))
    }

    /// The id of the process that leads the group.
    pub(super) fn id(&self) -> u32 {
        let members = self.0.lock();
        #[cfg(unix)]
        if let Some(watchdog) = &members.watchdog {
            return watchdog.id();
        }
        members.program.id()
    }

    /// Sends SIGTERM to the whole group.
    pub(super) fn terminate(&self) {
        self.0.lock().terminate();
    }

    /// How the program ended, if it does so within `timeout`.
    pub(super) fn exit_status(&self, timeout: Duration) -> Option<String> {
        let status = wait_for(timeout, || self.0.lock().program.try_wait().ok()?);
        status.map(|status| status.to_string())
    }

    pub(super) fn kill(&self) {
        self.0.lock().kill();
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
        RUNNING.lock().retain(|other| !Arc::ptr_eq(other, &self.0));
    }
}

/// The processes of a group. Errors in killing them are ignored, as they mean that one has gone.
struct Members {
    program: Child,
    /// Leads the process group until that is killed.
    #[cfg(unix)]
    watchdog: Option<Child>,
}

#[cfg(unix)]
impl Members {
    /// A shell script that waits on our pipe. When we die, even by `kill -9`, it kills its group.
    const WATCHDOG: &str = "trap '' TERM; read _; kill -s KILL 0";

    /// Starts the program in a new process group, where the terminal's Ctrl-C does not reach it.
    fn spawn(
        command: &mut Command,
        spawn: impl FnOnce(&mut Command) -> io::Result<Child>,
    ) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        let mut watchdog = Command::new("/bin/sh")
            .args(["-c", Self::WATCHDOG])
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

    fn terminate(&mut self) {
        if let Some(watchdog) = &self.watchdog {
            let _ = kill_process_group(Pid::from_child(watchdog), Signal::TERM);
        }
    }

    fn kill(&mut self) {
        if let Some(mut watchdog) = self.watchdog.take() {
            let _ = kill_process_group(Pid::from_child(&watchdog), Signal::KILL);
            let _ = watchdog.wait();
        }
        let _ = self.program.kill().and_then(|()| self.program.wait());
    }
}

#[cfg(not(unix))]
impl Members {
    fn spawn(
        command: &mut Command,
        spawn: impl FnOnce(&mut Command) -> io::Result<Child>,
    ) -> io::Result<Self> {
        spawn(command).map(|program| Self { program })
    }

    fn terminate(&mut self) {
        self.kill();
    }

    fn kill(&mut self) {
        let _ = self.program.kill().and_then(|()| self.program.wait());
    }
}
