//! Runs Python modules. A host process, `assets/python_host.py`, forks a new process for each load.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, io};

use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};

use super::group::EXIT_TIMEOUT;
use super::process::{Echo, Process};
use super::sandbox::Sandbox;
use super::workspace::Workspace;
use super::{Bundle, Denial, Fault, Module, START_TIMEOUT};
use crate::ai::Cancel;
use crate::text::{Phrase, ToPhrase, printable, tr};

const HOST: &str = include_str!("../../assets/python_host.py");
/// On Windows, `python3` is often only a shortcut to the Microsoft Store.
const INTERPRETERS: [&str; 3] = match cfg!(windows) {
    true => ["py", "python", "python3"],
    false => ["python3", "python", "py"],
};
/// Each submission needs a host of its own, which takes 10 MB and four open files. macOS allows 256.
const MAX_IDLE_HOSTS: usize = if cfg!(target_os = "macos") { 40 } else { 128 };
const BETWEEN_QUOTA_CHECKS: Duration = Duration::from_millis(100);

/// Loads Python modules, and keeps idle hosts for reuse. Clones share the hosts.
#[derive(Clone, Default)]
pub(crate) struct Python {
    idle: Arc<Mutex<Vec<Host>>>,
    /// Logs what the modules print.
    echo: Echo,
    /// What confines submissions, if anything does.
    sandbox: Option<Arc<Sandbox>>,
}

/// The Python code to load.
#[derive(Clone, Debug)]
pub(crate) enum Code {
    /// The user's own module. It runs in place, in our working folder.
    Own(Module),
    /// A student's. It runs on a private copy, and in the sandbox if there is one.
    Submission(Arc<Bundle>),
}

/// The seed and the working folder that a module starts with.
#[derive(Clone, Copy)]
pub(crate) struct SpawnOptions {
    pub(crate) folder: WorkingFolder,
    /// The seed for Python's `random`, and for NumPy's.
    pub(crate) seed: u64,
    pub(crate) time_to_load: Duration,
}

/// The folder that a submission starts in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum WorkingFolder {
    /// A clean copy of the student's folder.
    Copy,
    /// The code runs in an empty folder, and its own files are reset.
    Empty,
    /// The same folder as for the previous load, with whatever that wrote.
    AsLeft,
}

/// A Python process that forks one child for each load. Each submission has a host of its own.
struct Host {
    /// `None` until it is needed, and after it has failed.
    process: Option<Process>,
    workspace: Option<Workspace>,
}

impl Python {
    pub(crate) fn new(echo: Echo) -> Self {
        Self {
            echo,
            ..Self::default()
        }
    }

    /// This Python with submissions sandboxed. The error says why this machine cannot do that.
    pub(crate) fn confined(&self, memory_mb: u32) -> Result<Self, Phrase> {
        let sandbox = Some(Arc::new(Sandbox::new(Self::interpreter()?, memory_mb)?));
        let python = Self {
            sandbox,
            ..Self::new(self.echo)
        };
        // Check that Python runs in the sandbox at all, or the whole class would seem to fail.
        let cause = python
            .with_own_hosts()
            .run_empty_module()
            .err()
            .map(|fault| fault.to_phrase());
        cause.map_or(Ok(python), |cause| {
            Err(tr!("sandbox.python_failed", cause = cause))
        })
    }

    fn run_empty_module(&self) -> Result<(), Fault> {
        let folder = tempfile::tempdir().map_err(no_workspace)?;
        let module = Module {
            file: folder.path().join("empty.py"),
            package: folder.path().to_owned(),
        };
        fs::write(&module.file, "").map_err(no_workspace)?;
        let code = Code::Submission(Arc::new(Bundle::of_file(&module, &[])));
        let options = SpawnOptions {
            folder: WorkingFolder::Empty,
            seed: 0,
            time_to_load: START_TIMEOUT,
        };
        self.load(&code, options, &Cancel::default()).map(drop)
    }

    /// A copy with its own hosts, which end as soon as it is dropped.
    pub(crate) fn with_own_hosts(&self) -> Self {
        Self {
            idle: Arc::default(),
            ..self.clone()
        }
    }

    pub(crate) fn interpreter() -> Result<&'static str, Phrase> {
        let mut names = INTERPRETERS.into_iter();
        let found = names.find(|name| which::which(name).is_ok());
        found.ok_or_else(|| tr!("seat.no_python"))
    }

    /// Imports the module in a fresh process.
    pub(crate) fn load(
        &self,
        code: &Code,
        options: SpawnOptions,
        cancel: &Cancel,
    ) -> Result<ModuleProcess, Fault> {
        self.start(code, options, cancel)?
            .import(options.time_to_load, cancel)
    }

    /// Starts a fresh process for the module, and runs none of its code. Without `fork` this is
    /// slow, which is not the fault of the module's author.
    pub(crate) fn start(
        &self,
        code: &Code,
        options: SpawnOptions,
        cancel: &Cancel,
    ) -> Result<ModuleProcess, Fault> {
        let Host { process, workspace } =
            self.host_for(code, options.folder).map_err(no_workspace)?;
        let process = process.map_or_else(|| self.start_host(workspace.as_ref()), Ok)?;
        let (module, folder) = match (code, &workspace) {
            (_, Some(own)) if options.folder == WorkingFolder::Copy => {
                (own.module(), Some(own.copy()))
            }
            (_, Some(own)) => (own.module(), Some(own.scratch())),
            (Code::Own(module), None) => (module.clone(), None),
            (Code::Submission(_), None) => unreachable!("a submission's host has a workspace"),
        };
        let mut guest = ModuleProcess {
            process: Some(process),
            workspace,
            python: self.clone(),
            state: State::Listening,
            quota_checked: Instant::now(),
        };
        let (file, package) = (path_to_json(&module.file), path_to_json(&module.package));
        let request = json!([
            "begin",
            file,
            package,
            folder.as_deref().map(path_to_json),
            options.seed
        ]);
        guest.ask(&request, START_TIMEOUT.max(options.time_to_load), cancel)?;
        Ok(guest)
    }

    fn host_for(&self, code: &Code, folder: WorkingFolder) -> io::Result<Host> {
        let fits = |host: &Host| match (code, &host.workspace) {
            (Code::Submission(bundle), Some(workspace)) => Arc::ptr_eq(bundle, &workspace.bundle),
            (Code::Own(_), None) => true,
            _ => false,
        };
        let mut idle = self.idle.lock();
        let found = idle.iter().position(fits).map(|at| idle.swap_remove(at));
        drop(idle);
        if let Some(mut host) = found {
            let used = host
                .workspace
                .as_mut()
                .filter(|_| folder != WorkingFolder::AsLeft);
            if used.is_none_or(|workspace| workspace.reset().is_ok()) {
                return Ok(host);
            }
        }
        let workspace = match code {
            Code::Own(_) => None,
            Code::Submission(bundle) => Some(Workspace::new(Arc::clone(bundle))?),
        };
        Ok(Host {
            process: None,
            workspace,
        })
    }

    fn start_host(&self, workspace: Option<&Workspace>) -> Result<Process, Fault> {
        let interpreter = Self::interpreter().unwrap_or(INTERPRETERS[0]);
        let confinement = self.sandbox.as_ref().zip(workspace);
        let mut command = match confinement {
            Some((sandbox, workspace)) => sandbox.command(workspace),
            None => std::process::Command::new(interpreter),
        };
        // Unbuffered, and without leaving __pycache__ beside the file.
        command
            .args(["-u", "-B", "-c", HOST])
            .env("PYTHONIOENCODING", "utf-8")
            .env("PYTHONHASHSEED", "0");
        let spawn = |command: &mut Command| match confinement {
            Some((sandbox, workspace)) => sandbox.spawn(command, workspace),
            None => command.spawn(),
        };
        let process = Process::spawn(&mut command, spawn, self.echo)?;
        if let Some((sandbox, workspace)) = confinement {
            process.send(format!(
                "{}\n",
                json!(["confine", sandbox.rules(workspace)])
            ));
        }
        Ok(process)
    }
}

/// A path for the host. JSON cannot hold one that is not Unicode, so that is sent as bytes.
pub(super) fn path_to_json(path: &Path) -> Value {
    path.as_os_str().as_encoded_bytes().into()
}

fn no_workspace(error: io::Error) -> Fault {
    Fault::NoWorkspace(printable(&error.to_string()))
}

/// What a function returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Returned {
    /// As Python's `str` gives it; for a tuple or list, its items with spaces between.
    pub(crate) text: String,
    pub(crate) is_str: bool,
    /// What it printed, if it returned `None`.
    pub(crate) printed: String,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
enum Reply {
    Ready,
    Text,
    Value,
    Error,
    Input,
    Exit,
    Encoding,
    Ended,
    Printed,
    Denied,
}

impl Reply {
    fn parse(line: &str) -> Option<(Self, String)> {
        serde_json::from_str(line).ok()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Listening,
    /// It is still working on a call that has timed out.
    Stuck,
    Ended,
}

/// A module in its process. Dropping it ends that, and whatever that started.
pub(crate) struct ModuleProcess {
    /// The host's process. It is `Some` until this is dropped.
    process: Option<Process>,
    workspace: Option<Workspace>,
    python: Python,
    state: State,
    quota_checked: Instant,
}

impl ModuleProcess {
    /// The default time limit for one call.
    pub(crate) const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);

    pub(crate) fn import(mut self, limit: Duration, cancel: &Cancel) -> Result<Self, Fault> {
        self.ask(&json!(["import"]), limit, cancel)?;
        Ok(self)
    }

    /// Calls a function of the module. After a fault, the module must be loaded again.
    pub(crate) fn call(
        &mut self,
        function: &str,
        arguments: &[&str],
        limit: Duration,
        cancel: &Cancel,
    ) -> Result<Returned, Fault> {
        self.ask(&json!(["call", function, arguments]), limit, cancel)
    }

    fn ask(
        &mut self,
        request: &Value,
        limit: Duration,
        cancel: &Cancel,
    ) -> Result<Returned, Fault> {
        let mut denial = None;
        let answer = self.exchange(request, limit, cancel, &mut denial);
        match (answer, denial) {
            (Err(Fault::Cancelled), _) => Err(Fault::Cancelled),
            // Report what the sandbox refused, since Python's own error would show only the effect.
            (Err(Fault::Exception(error)), Some(denial)) => Err(Fault::Denied(denial, Some(error))),
            (Err(_), Some(denial)) => Err(Fault::Denied(denial, None)),
            (answer, _) => answer,
        }
    }

    /// Sends a request and waits for the reply. `denied` gets the last thing that the sandbox
    /// refused.
    fn exchange(
        &mut self,
        request: &Value,
        limit: Duration,
        cancel: &Cancel,
        denied: &mut Option<Denial>,
    ) -> Result<Returned, Fault> {
        let process = self
            .process
            .as_mut()
            .expect("only dropping takes the process");
        let confinement = self.python.sandbox.as_ref().zip(self.workspace.as_ref());
        let tidy = |text: &str| {
            printable(
                &self
                    .workspace
                    .as_ref()
                    .map_or(text.to_owned(), |it| it.without_own_path(text)),
            )
        };
        let (group, mut printed) = (process.group_id(), String::new());
        process.send(format!("{request}\n"));
        self.state = State::Stuck;
        let (reply, text) = process.watch(limit, cancel, |line| {
            let reply = line.and_then(Reply::parse);
            if let Some((sandbox, workspace)) = confinement {
                let exceeded = (self.quota_checked.elapsed() > BETWEEN_QUOTA_CHECKS).then(|| {
                    self.quota_checked = Instant::now();
                    sandbox.exceeded_limit(workspace, group)
                });
                let told = reply.as_ref().filter(|(kind, _)| *kind == Reply::Denied);
                let told = told.and_then(|(_, text)| Denial::parse(&tidy(text), sandbox.memory_mb));
                if let Some(denial) = exceeded.clone().flatten().or(told) {
                    workspace.bundle.note_denial(denial.clone());
                    *denied = Some(denial);
                }
                if let Some(denial) = exceeded.flatten() {
                    return Some(Err(Fault::Denied(denial, None)));
                }
            }
            match reply? {
                (Reply::Printed, text) => printed = text,
                (Reply::Denied, _) => {}
                answer => return Some(Ok(answer)),
            }
            None
        })?;
        self.state = State::Listening;
        match reply {
            Reply::Ready | Reply::Text | Reply::Value | Reply::Printed | Reply::Denied => {
                Ok(Returned {
                    text,
                    is_str: reply == Reply::Text,
                    printed,
                })
            }
            Reply::Error => Err(Fault::Exception(tidy(&text))),
            Reply::Input => Err(Fault::ReadInput(tidy(&text))),
            Reply::Exit => Err(Fault::Exited(tidy(&text))),
            Reply::Encoding => Err(Fault::NotUtf8(tidy(&text))),
            Reply::Ended => {
                self.state = State::Ended;
                Err(process.fault_for_status(&tidy(&text)))
            }
        }
    }
}

impl Drop for ModuleProcess {
    /// The host is reused only if it confirms that the module's process has ended.
    fn drop(&mut self) {
        let Some(mut process) = self.process.take() else {
            return;
        };
        let has_ended = |process: &mut Process| {
            let is_end = |line: &str| matches!(Reply::parse(line), Some((Reply::Ended, _)));
            let wanted = |line: &str| is_end(line).then_some(Ok(()));
            process
                .wait_for(EXIT_TIMEOUT, &Cancel::default(), wanted)
                .is_ok()
        };
        let has_left = match self.state {
            State::Listening => {
                process.send(format!("{}\n", json!(["end"])));
                has_ended(&mut process)
            }
            State::Stuck => false,
            State::Ended => true,
        };
        process.terminate();
        let is_reusable = has_left || has_ended(&mut process);
        let host = Host {
            process: is_reusable.then_some(process),
            workspace: self.workspace.take(),
        };
        let mut idle = self.python.idle.lock();
        if idle.len() < MAX_IDLE_HOSTS {
            idle.push(host);
        }
    }
}
