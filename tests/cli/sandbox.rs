//! A working folder and a home of a test's own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::Value;
use tempfile::TempDir;

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_inarow");

/// A file of the repository.
pub(crate) fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub(crate) struct Sandbox(TempDir);

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Ran {
    #[track_caller]
    pub(crate) fn succeeded(self) -> Self {
        assert_eq!(self.status, Some(0), "{self:#?}");
        self
    }

    #[track_caller]
    pub(crate) fn json(self) -> Value {
        serde_json::from_str(&self.succeeded().stdout).unwrap()
    }

    #[track_caller]
    pub(crate) fn failed(&self, status: i32, cause: &str) {
        assert_eq!(
            (self.status, self.stdout.as_str()),
            (Some(status), ""),
            "{self:#?}"
        );
        assert_has(&self.stderr, cause);
    }
}

#[track_caller]
pub(crate) fn assert_has(text: &str, part: &str) {
    let with_slashes = cfg!(windows).then(|| text.replace('\\', "/"));
    let has = text.contains(part) || with_slashes.is_some_and(|text| text.contains(part));
    assert!(has, "no {part:?} in:\n{text}");
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A file that Python wrote, whose line ends depend on the system.
    pub(crate) fn read_log(&self, name: &str) -> String {
        self.read(name).replace("\r\n", "\n")
    }

    /// Copies a file of the repository here, under its own name.
    pub(crate) fn bring(&self, path: &str) {
        let name = path.rsplit('/').next().unwrap();
        fs::copy(source(path), self.path(name)).unwrap();
    }

    /// `arguments` are split as a shell would split them.
    pub(crate) fn command_for(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path())
            .env_remove("INAROW_CONFIG")
            .env("INAROW_DATA_DIR", self.path("data"))
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env("APPDATA", self.path("config"))
            .env("LANGUAGE", "en")
            .env("LC_ALL", "C");
        command
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = self.command_for(PROGRAM, arguments);
        // Windows cannot confine code, and runs a class's only when told to.
        let runs_a_class = arguments.starts_with("grade ") || arguments.starts_with("tournament ");
        if cfg!(windows) && runs_a_class && !arguments.contains("--unconfined") {
            command.arg("--unconfined");
        }
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Ran {
        self.feed(arguments, "")
    }

    pub(crate) fn feed(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Ran {
        feed(self.command(arguments), input)
    }
}

pub(crate) fn feed(command: Command, input: impl Into<Vec<u8>>) -> Ran {
    let mut command = assert_cmd::Command::from_std(command);
    command.write_stdin(input).output().unwrap().into()
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

/// The script's lines over and over, one byte replaced in about half of them. Always the same.
pub(crate) fn damaged_lines(script: &str, count: usize) -> Vec<u8> {
    let mut random = Pcg64Mcg::seed_from_u64(5);
    let damage = |line: &str| {
        let mut bytes = format!("{line}\n").into_bytes();
        if random.random() {
            bytes[random.random_range(0..line.len())] = random.random();
        }
        bytes
    };
    script
        .lines()
        .cycle()
        .take(count)
        .flat_map(damage)
        .collect()
}
