//! The real binary as a server, on loopback. The clients are libraries, so no `ssh` or browser is needed.

mod browser;
mod browsers;
mod client;
mod friend;
mod games;
mod groups;
mod keeping;
#[cfg(target_os = "linux")]
mod load;
mod refusals;
