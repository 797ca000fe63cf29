//! A table for the player and one friend, who comes in by a code.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::time::Duration;

use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};

use super::hub::Connection;
use super::{Admission, ServerState, Hub, Limits, Log, Purpose, Server, cannot_listen, keys, secret};
use crate::app::Hosting;
use crate::lobby::{Invitation, Lobby, News, Request, RoomId};
use crate::store::{Member, Store};
use crate::terminal::{Line, Mailbox, Pool};
use crate::text::{Language, Phrase, tr};

const USUAL_PORT: u16 = 2222;
const LIMITS: Limits = Limits {
    connections: 32,
    per_address: Some(8),
    ..Limits::USUAL
};

const BETWEEN_GUESSES: Duration = Duration::from_secs(1);

pub(super) struct Code {
    secret: String,
    next_guess: Mutex<Instant>,
}

impl Code {
    fn random() -> Self {
        Self {
            secret: secret::random(),
            next_guess: Mutex::new(Instant::now()),
        }
    }

    /// After a wrong guess, every connection waits. A right one waits too, or its speed would tell.
    pub(super) async fn is(&self, guess: &str) -> bool {
        let mut next_guess = self.next_guess.lock().await;
        sleep_until(*next_guess).await;
        let is_right = guess.eq_ignore_ascii_case(&self.secret);
        if !is_right {
            *next_guess = Instant::now() + BETWEEN_GUESSES;
        }
        is_right
    }
}

/// The host's own line. The server lasts as long as it does.
struct Table(Option<(Connection, Server)>);

impl Line for Table {
    fn ask(&self, request: Request) {
        if let Some((line, _)) = &self.0 {
            line.ask(request);
        }
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        if let Some((line, server)) = self.0.take() {
            drop(line);
            server.stop(|_| tr!("friend.host_left"));
        }
    }
}

pub(crate) fn host(
    hosting: Hosting,
    language: Language,
    mailbox: Mailbox,
) -> Result<Box<dyn Line>, Phrase> {
    let key = keys::host_key(&Store::locate())?;
    let (bound, mut addresses) = match hosting.is_on_network {
        true => (Ipv4Addr::UNSPECIFIED, own_addresses()),
        false => (Ipv4Addr::LOCALHOST, Vec::new()),
    };
    addresses.push(Ipv4Addr::LOCALHOST);
    let failed = |error| cannot_listen((bound, USUAL_PORT).into(), &error);
    let listener = match TcpListener::bind((bound, USUAL_PORT)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => TcpListener::bind((bound, 0)),
        usual => usual,
    };
    let listener = listener.map_err(failed)?;
    let (port, code) = (
        listener.local_addr().map_err(failed)?.port(),
        Code::random(),
    );
    let invitation = Invitation {
        code: code.secret.clone(),
        addresses: Vec::from_iter(addresses.into_iter().map(|ip| SocketAddr::from((ip, port)))),
        fingerprint: keys::fingerprint(key.public_key()),
    };

    let hub = Hub::start(Lobby::new(rand::random()), None);
    // The friend has no key, so they can never be taken for the host.
    let host = Member {
        name: hosting.name,
        key: Some(keys::id(key.public_key())),
        secret: None,
    };
    let line = hub.connect(host, mailbox.clone())?;
    let state = ServerState {
        purpose: Purpose::Table(RoomId::new(hosting.record.kind(), "")),
        admission: Admission::Code(code),
        limits: LIMITS,
        language,
        hub,
        pool: Pool::start(1),
        log: Log::default(),
        guest_writes: Default::default(),
    };
    let server = Server::start(listener, key, state).map_err(failed)?;
    mailbox.deliver(News::Listening(invitation));
    line.ask(Request::Open(
        String::new(),
        Box::new(hosting.record),
        hosting.seat,
    ));
    Ok(Box::new(Table(Some((line, server)))))
}

/// From the interfaces, those of a home network first. Nobody outside is asked.
fn own_addresses() -> Vec<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let reachable = |interface: &if_addrs::Interface| match interface.ip() {
        IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => Some(ip),
        _ => None,
    };
    let mut addresses = Vec::from_iter(interfaces.iter().filter_map(reachable));
    // Containers' bridges live in 172.16.0.0/12.
    addresses.sort_by_key(|ip| (ip.octets()[0] != 192, ip.octets()[0] == 172));
    addresses
}

#[cfg(test)]
mod tests {

    use super::*;

    #[tokio::test]
    async fn a_wrong_guess_puts_off_the_next_and_a_right_one_does_not() {
        let (code, before) = (Code::random(), Instant::now());
        assert!(code.is(&code.secret.to_uppercase()).await);
        assert!(*code.next_guess.lock().await <= before);
        assert!(!code.is("guess").await);
        assert!(*code.next_guess.lock().await >= before + BETWEEN_GUESSES);
    }
}
