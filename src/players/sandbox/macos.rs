//! Confinement on macOS, by the system's own sandbox.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Child, Command};

use super::Access;
use crate::text::{Phrase, tr};

const SANDBOX_EXEC: &str = "/usr/bin/sandbox-exec";
/// The sandbox profile. The host may fork, but a process limit stops its children.
const PROFILE: &str = r#"(version 1)
(deny default)
(allow process-fork)
(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.") (sysctl-name-prefix "kern.os")
    (sysctl-name "kern.hostname") (sysctl-name "kern.version") (sysctl-name "kern.usrstack64"))
(allow file-read-metadata)
(allow file-read* (literal "/"))
(allow file-write-data (literal "/dev/null"))
"#;

/// The system's libraries and Homebrew's, and the few other files that Python reads.
pub(super) const READABLE: [&str; 12] = [
    "/System/Library",
    "/System/Volumes/Preboot/Cryptexes",
    "/usr/lib",
    "/usr/share",
    "/opt/homebrew/Cellar",
    "/opt/homebrew/opt",
    "/usr/local/Cellar",
    "/usr/local/opt",
    "/private/var/db/timezone",
    "/private/etc/localtime",
    "/dev/urandom",
    "/dev/null",
];

pub(super) fn check() -> Result<(), Phrase> {
    Path::new(SANDBOX_EXEC)
        .is_file()
        .then_some(())
        .ok_or(tr!("sandbox.none"))
}

/// Paths go in as parameters, so that no name needs quoting in the profile.
pub(super) fn command(python: &Path, access: &Access) -> Command {
    let readable = access
        .readable
        .iter()
        .map(|path| ("file-read* file-map-executable process-exec", path));
    let writable = access
        .writable
        .iter()
        .map(|path| ("file-read* file-write*", path));
    let (mut command, mut profile) = (Command::new(SANDBOX_EXEC), PROFILE.to_owned());
    for (number, (rights, path)) in readable.chain(writable).enumerate() {
        profile += &format!("(allow {rights} (subpath (param \"PATH{number}\")))\n");
        let mut parameter = OsString::from(format!("PATH{number}="));
        parameter.push(path);
        command.arg("-D").arg(parameter);
    }
    command.arg("-p").arg(profile).arg(python);
    command
}

pub(super) fn spawn(command: &mut Command, _: &Access) -> io::Result<Child> {
    command.spawn()
}

pub(super) fn own_limit(_memory_bytes: u64) -> (&'static str, u64) {
    ("RLIMIT_NPROC", 1)
}

/// macOS does not enforce a limit on memory, so we watch the process group's.
pub(super) fn unlimited_memory_in_use(group: u32) -> Option<u64> {
    let listed = Command::new("/bin/ps")
        .args(["-o", "rss=", "-g", &group.to_string()])
        .output()
        .ok()?;
    let text = String::from_utf8_lossy(&listed.stdout);
    let kibibytes = text
        .split_whitespace()
        .filter_map(|size| size.parse::<u64>().ok());
    Some(kibibytes.max()? << 10)
}

pub(super) fn guest_filters() -> Vec<Vec<u8>> {
    Vec::new()
}
