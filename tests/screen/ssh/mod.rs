//! The real binary as an SSH server, on loopback. The client is russh's, so no `ssh` is needed.

mod client;
mod friend;
mod games;
mod keeping;
#[cfg(target_os = "linux")]
mod load;
mod refusals;
