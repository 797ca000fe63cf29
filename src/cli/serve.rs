//! `inarow serve`: the arcade over SSH.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use super::flags::count;
use super::{Flags, Printer, Result};
use crate::server::{self, Club, Limits};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Guests need only ssh:
  ssh -p 2222 NAME@HOST                      the menu, with the lobby
  ssh -t -p 2222 NAME@HOST GAME ROOM         straight into a room
  ssh -t -p 2222 NAME@HOST watch GAME ROOM   the same, as a watcher

A room that is opened that way plays by the flags and the config.toml given here.

Examples:
  inarow serve --listen 0.0.0.0:2222
  inarow serve --listen 0.0.0.0:2222 --authorized-keys class.pub --rule renju --clock 5+3")]
pub(super) struct Args {
    /// Where to listen; 0.0.0.0:2222 lets other machines in
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:2222")]
    listen: SocketAddr,
    /// Admit only the public keys in this file, one on each line
    #[arg(long, value_name = "FILE")]
    authorized_keys: Option<PathBuf>,
    /// The most connections in all
    #[arg(long, value_name = "N", value_parser = count, default_value_t = Limits::DEFAULT.connections as u32)]
    max_connections: u32,
    /// The most connections from one address [default: 200, and no limit for this machine]
    #[arg(long, value_name = "N", value_parser = count)]
    max_per_address: Option<u32>,
    /// The most games that one guest may store
    #[arg(long, value_name = "N", value_parser = count, default_value_t = Limits::DEFAULT.stored_games as u32)]
    max_games: u32,
    /// The time to log in
    #[arg(long, value_name = "N", value_parser = count, default_value_t = Limits::DEFAULT.login.as_secs() as u32)]
    login_seconds: u32,
    /// The time after which a guest who presses no key is let go
    #[arg(long, value_name = "N", value_parser = count, default_value_t = Limits::DEFAULT.idle.as_secs() as u32)]
    idle_seconds: u32,
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    let config = flags.config()?;
    let printer = Printer(config.settings.language());
    printer.warn_of_all(&config.warnings);
    let club = Club {
        address: args.listen,
        authorized_keys: args.authorized_keys.clone(),
        limits: Limits {
            connections: args.max_connections as usize,
            per_address: args.max_per_address.map(|most| most as usize),
            login: Duration::from_secs(args.login_seconds.into()),
            idle: Duration::from_secs(args.idle_seconds.into()),
            stored_games: args.max_games as usize,
        },
        settings: config.settings,
    };
    Ok(server::serve(club, |line| printer.warn(line))?)
}
