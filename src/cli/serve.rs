//! `inarow serve`: the arcade over SSH and in a browser. And `inarow invite`, which lets a browser in.

use std::io::Write;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use ipnet::IpNet;

use super::flags::count;
use super::{Flags, Printer, Result};
use crate::server::{self, Club, Limits, PublicUrl, WebOptions};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Guests need only ssh:
  ssh -p 2222 NAME@HOST                      the menu, with the lobby
  ssh -t -p 2222 NAME@HOST GAME ROOM         straight into a room
  ssh -t -p 2222 NAME@HOST watch GAME ROOM   the same, as a watcher
  ssh -t -p 2222 NAME@HOST party [NAME]      host a Bingo party, or join one
  ssh -t -p 2222 NAME@HOST tournament NAME   a tournament's standings
  ssh -p 2222 NAME@HOST crosstable NAME      its crosstable as CSV; `games` gives its games

With --web, a browser reaches the same room at /GAME/ROOM.
A room that is opened that way plays by the flags and the config.toml given here.

Examples:
  inarow serve --listen 0.0.0.0:2222
  inarow serve --listen 0.0.0.0:2222 --web 0.0.0.0:8080
  inarow serve --web 127.0.0.1:8080 --public-url https://example.org/games --trusted-proxy 127.0.0.1
  inarow serve --listen 0.0.0.0:2222 --authorized-keys class.pub --rule renju --clock 5+3")]
pub(super) struct Args {
    /// Where to listen; 0.0.0.0:2222 lets other machines in
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:2222")]
    listen: SocketAddr,
    /// Serve browsers too, at this address
    #[arg(long, value_name = "ADDRESS:PORT")]
    web: Option<SocketAddr>,
    /// The address at which people reach the page, as behind a reverse proxy
    #[arg(long, value_name = "URL", requires = "web")]
    public_url: Option<PublicUrl>,
    /// Believe X-Forwarded-For from this address or network; may be repeated
    #[arg(long, value_name = "ADDRESS", value_parser = network, requires = "web")]
    trusted_proxy: Vec<IpNet>,
    /// Admit only the public keys in this file, one on each line, and browsers with a link from `inarow invite`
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

fn network(text: &str) -> std::result::Result<IpNet, &'static str> {
    let single = || text.parse::<IpAddr>().map(IpNet::from);
    text.parse()
        .or_else(|_| single())
        .map_err(|_| "expected an address such as 127.0.0.1, or a network such as 10.0.0.0/8")
}

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Run it with the server's data folder. The server may be running.

Example:
  inarow invite https://example.org/games ann bob")]
pub(super) struct InviteArgs {
    /// The address of the server's page
    url: PublicUrl,
    /// The people to invite; each gets a link of their own
    #[arg(required = true, value_name = "NAME")]
    names: Vec<String>,
}

pub(super) fn invite(args: &InviteArgs) -> Result {
    args.names
        .iter()
        .try_for_each(|name| crate::lobby::validate_name(name).map(drop))?;
    let mut out = std::io::stdout();
    for name in &args.names {
        writeln!(out, "{name}\t{}", server::invite(name, &args.url)?)?;
    }
    Ok(())
}

pub(super) fn run(args: &Args, flags: &Flags) -> Result {
    let config = flags.config()?;
    let printer = Printer(config.settings.language());
    printer.warn_of_all(&config.warnings);
    let club = Club {
        address: args.listen,
        web: args.web.map(|address| {
            (
                address,
                WebOptions {
                    public_url: args.public_url.clone(),
                    proxies: args.trusted_proxy.clone(),
                },
            )
        }),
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
