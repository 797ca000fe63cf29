//! Another program and whatever it starts, none of which may outlive us.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use system::Members;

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
        self.0.lock().leader().id()
    }

    /// Asks the whole group to end.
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
