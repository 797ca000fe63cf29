//! Where a Python keeps its files, whether it came with the system, pyenv, conda or a virtual environment.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde::Deserialize;

use crate::players::fault::one_line;
use crate::text::{Phrase, tr};

/// A script that prints Python's paths. Its first line stops a stray `json.py` from being imported.
const PROBE: &str = "\
import sys; sys.path[:] = [folder for folder in sys.path if folder]
import json, site
print(json.dumps({
    'executable': sys.executable,
    'prefixes': [sys.prefix, sys.exec_prefix, sys.base_prefix, sys.base_exec_prefix],
    'path': sys.path,
    'user_base': site.getuserbase(),
    'user_site': site.getusersitepackages(),
}))";
/// What Python itself may need in order to start.
const VARIABLES: [&str; 2] = ["PYTHONHOME", "LD_LIBRARY_PATH"];

pub(super) struct Installation {
    /// The real interpreter, rather than a wrapper script such as pyenv's.
    pub(super) executable: PathBuf,
    pub(super) readable: Vec<PathBuf>,
    pub(super) environment: Vec<(&'static str, OsString)>,
}

#[derive(Deserialize)]
struct Probe {
    executable: PathBuf,
    prefixes: Vec<PathBuf>,
    path: Vec<PathBuf>,
    user_base: PathBuf,
    user_site: PathBuf,
}

impl Installation {
    pub(super) fn of(interpreter: &str) -> Result<Self, Phrase> {
        let failed = |cause: &str| tr!("sandbox.python_failed", cause = one_line(cause));
        let mut command = Command::new(interpreter);
        command
            .args(["-c", PROBE])
            .env_remove("PYTHONPATH")
            .stdin(Stdio::null());
        let output = command
            .output()
            .map_err(|error| failed(&error.to_string()))?;
        let stdout = String::from_utf8_lossy(&output.stdout);
        let probe: Probe = serde_json::from_str(stdout.lines().last().unwrap_or_default())
            .map_err(|_| failed(&String::from_utf8_lossy(&output.stderr)))?;

        // A prefix may be a home or a project's folder, so only Python's own parts of it are taken.
        // For the same reason, folders that a `.pth` file adds to the path are left out.
        let parts = ["lib", "lib64", "pyvenv.cfg", "Python", "Resources"];
        let mut readable = Vec::from_iter(
            probe
                .prefixes
                .iter()
                .flat_map(|prefix| parts.map(|part| prefix.join(part))),
        );
        readable.extend(
            probe
                .path
                .into_iter()
                .filter(|folder| *folder == probe.user_site),
        );
        readable.push(probe.executable.clone());
        readable.extend(Vec::from_iter(
            readable.iter().filter_map(|path| path.canonicalize().ok()),
        ));

        let passed_on = VARIABLES
            .into_iter()
            .filter_map(|name| Some((name, env::var_os(name)?)));
        let environment = passed_on
            .chain([("PYTHONUSERBASE", probe.user_base.into())])
            .collect();
        Ok(Self {
            executable: probe.executable,
            readable,
            environment,
        })
    }
}
