//! Runs other people's Python so that it can harm nobody, and learn nothing of anybody else.
//!
//! A submission's host process starts inside the system's sandbox, which limits the files that it
//! can reach. Each process that the host forks adds the other limits before it runs the student's
//! code.

mod denial;
mod installation;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(
    not(any(target_os = "linux", target_os = "macos")),
    path = "unsupported.rs"
)]
mod system;

use std::io;
use std::path::PathBuf;
use std::process::{Child, Command};

pub(crate) use denial::Denial;
use installation::Installation;
use serde_json::{Value, json};

use super::python::path_to_json;
use super::workspace::Workspace;
use crate::text::Phrase;

pub(crate) const DEFAULT_MEMORY_MB: u32 = 1024;
pub(super) const MAX_FILE_MB: u64 = 16;
/// The most that a submission may write to its workspace.
pub(super) const MAX_DISK_MB: u64 = 64;
pub(super) const MAX_NEW_FILES: usize = 1000;
const MAX_OPEN_FILES: u64 = 64;

pub(crate) struct Sandbox {
    python: Installation,
    pub(super) memory_mb: u32,
}

/// The files that a confined process may reach.
struct Access<'a> {
    readable: &'a [PathBuf],
    writable: &'a [PathBuf],
}

impl Sandbox {
    /// Sets up the sandbox. The error says why this machine cannot confine code.
    pub(super) fn new(interpreter: &str, memory_mb: u32) -> Result<Self, Phrase> {
        system::check()?;
        let mut python = Installation::of(interpreter)?;
        python.readable.extend(system::READABLE.map(PathBuf::from));
        python.readable.retain(|path| path.exists());
        Ok(Self { python, memory_mb })
    }

    /// The command that starts Python, with none of our environment variables.
    pub(super) fn command(&self, workspace: &Workspace) -> Command {
        let mut command =
            system::command(&self.python.executable, &self.access(&workspace.folders()));
        let scratch = workspace.scratch();
        command
            .env_clear()
            .envs(self.python.environment.clone())
            .current_dir(&scratch);
        command.envs(["HOME", "TMPDIR"].map(|name| (name, &scratch)));
        command.env("LANG", "C.UTF-8").env("PYTHONUTF8", "1");
        // Left alone, these libraries reserve memory for every core.
        command.envs(
            [
                "OMP_NUM_THREADS",
                "OPENBLAS_NUM_THREADS",
                "MKL_NUM_THREADS",
                "MALLOC_ARENA_MAX",
            ]
            .map(|name| (name, "1")),
        );
        command
    }

    pub(super) fn spawn(&self, command: &mut Command, workspace: &Workspace) -> io::Result<Child> {
        system::spawn(command, &self.access(&workspace.folders()))
    }

    fn access<'a>(&'a self, writable: &'a [PathBuf]) -> Access<'a> {
        Access {
            readable: &self.python.readable,
            writable,
        }
    }

    /// The limits that the host applies to each process that it forks, as JSON.
    pub(super) fn rules(&self, workspace: &Workspace) -> Value {
        let paths = |paths: &[PathBuf]| Vec::from_iter(paths.iter().map(|path| path_to_json(path)));
        let mut limits = json!({ "RLIMIT_FSIZE": MAX_FILE_MB << 20, "RLIMIT_NOFILE": MAX_OPEN_FILES, "RLIMIT_CORE": 0 });
        let (name, value) = system::own_limit(u64::from(self.memory_mb) << 20);
        limits[name] = value.into();
        json!({
            "limits": limits,
            "filters": system::guest_filters(),
            "own": paths(&workspace.folders()),
            "readable": paths(&self.python.readable),
        })
    }

    /// Checks the limits that the kernel does not enforce by itself.
    pub(super) fn exceeded_limit(&self, workspace: &Workspace, group: u32) -> Option<Denial> {
        match system::unlimited_memory_in_use(group) {
            Some(bytes) if bytes >> 20 > self.memory_mb.into() => {
                Some(Denial::Memory(self.memory_mb))
            }
            _ => workspace.is_over_quota().then_some(Denial::Disk),
        }
    }
}
