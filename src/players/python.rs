//! Somebody's Python module, run as the guest of `assets/python_host.py`.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::command_line::find_program;
use super::group::{FAREWELL, lock};
use super::process::{Echo, Process};
use super::{Fault, Module};
use crate::ai::Cancel;
use crate::text::{Phrase, printable, tr};

const HOST: &str = include_str!("../../assets/python_host.py");
/// On Windows, `python3` is often only a shortcut to the Microsoft Store.
const INTERPRETERS: [&str; 3] = match cfg!(windows) {
    true => ["py", "python", "python3"],
    false => ["python3", "python", "py"],
};

/// Starts guests, and keeps the hosts between them. Clones share those, and the last ends them.
#[derive(Clone, Default)]
pub(crate) struct Python {
    idle: Arc<Mutex<Vec<Process>>>,
    /// Is shown what guests print.
    echo: Echo,
}

/// Where and how a guest begins.
#[derive(Clone, Copy)]
pub(crate) struct Lodging<'a> {
    /// The working folder, where it is not ours.
    pub(crate) folder: Option<&'a Path>,
    /// For Python's `random`, and NumPy's.
    pub(crate) seed: u64,
    pub(crate) time_to_load: Duration,
}

impl Python {
    pub(crate) fn new(echo: Echo) -> Self {
        Self {
            idle: Arc::default(),
            echo,
        }
    }

    pub(crate) fn interpreter() -> Result<&'static str, Phrase> {
        let mut names = INTERPRETERS.into_iter();
        let found = names.find(|name| find_program(name).is_some());
        found.ok_or_else(|| tr!("seat.no_program", program = INTERPRETERS[0]))
    }

    /// Imports the module in a process that no guest has used before.
    pub(crate) fn load(
        &self,
        module: &Module,
        lodging: Lodging,
        cancel: &Cancel,
    ) -> Result<Guest, Fault> {
        let idle = lock(&self.idle).pop();
        let mut guest = Guest {
            host: Some(idle.map_or_else(|| self.start_host(), Ok)?),
            python: self.clone(),
            state: State::Listening,
        };
        // Not every path is Unicode.
        let spelt = |path: &Path| Value::from(path.as_os_str().as_encoded_bytes());
        let (file, package) = (spelt(&module.file), spelt(&module.package));
        let request = json!([
            "begin",
            file,
            package,
            lodging.folder.map(spelt),
            lodging.seed
        ]);
        guest.ask(&request, lodging.time_to_load, cancel)?;
        Ok(guest)
    }

    fn start_host(&self) -> Result<Process, Fault> {
        Process::spawn(
            Self::interpreter().unwrap_or(INTERPRETERS[0]),
            |python| {
                // Unbuffered, and without leaving __pycache__ beside the file.
                python
                    .args(["-u", "-B", "-c", HOST])
                    .env("PYTHONIOENCODING", "utf-8")
                    .env("PYTHONHASHSEED", "0")
            },
            self.echo,
        )
    }
}

/// What a function returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Returned {
    /// As Python's `str` gives it; for a tuple or list, its items with spaces between.
    pub(crate) text: String,
    pub(crate) is_str: bool,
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
    Ended,
}

impl Reply {
    fn parse(line: &str) -> Option<(Self, String)> {
        serde_json::from_str(line).ok()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Listening,
    /// It owes an answer that nobody waits for any more.
    Stuck,
    Ended,
}

/// A loaded module. Dropping it ends its process, and whatever that started.
pub(crate) struct Guest {
    /// Present until the guest is dropped.
    host: Option<Process>,
    python: Python,
    state: State,
}

impl Guest {
    /// For one call.
    pub(crate) const USUAL_TIME_LIMIT: Duration = Duration::from_secs(5);

    /// After a fault, the guest is of no more use.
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
        let host = self.host.as_mut().expect("only dropping takes the host");
        host.send(&request.to_string());
        self.state = State::Stuck;
        let (reply, text) = host.wait_for(limit, cancel, |line| Reply::parse(line).map(Ok))?;
        self.state = State::Listening;
        match reply {
            Reply::Ready | Reply::Text | Reply::Value => Ok(Returned {
                text,
                is_str: reply == Reply::Text,
            }),
            Reply::Error => Err(Fault::Exception(printable(&text))),
            Reply::Input => Err(Fault::ReadInput(printable(&text))),
            Reply::Exit => Err(Fault::Exited(printable(&text))),
            Reply::Ended => {
                self.state = State::Ended;
                Err(host.died(&printable(&text)))
            }
        }
    }
}

impl Drop for Guest {
    /// The host serves again only if it has said that this guest is gone.
    fn drop(&mut self) {
        let Some(mut host) = self.host.take() else {
            return;
        };
        let has_ended = |host: &mut Process| {
            let is_end = |line: &str| matches!(Reply::parse(line), Some((Reply::Ended, _)));
            let wanted = |line: &str| is_end(line).then_some(Ok(()));
            host.wait_for(FAREWELL, &Cancel::default(), wanted).is_ok()
        };
        let has_left = match self.state {
            State::Listening => {
                host.send(&json!(["end"]).to_string());
                has_ended(&mut host)
            }
            State::Stuck => false,
            State::Ended => true,
        };
        host.terminate();
        if has_left || has_ended(&mut host) {
            lock(&self.python.idle).push(host);
        }
    }
}
