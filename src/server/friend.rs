//! Hosting a game for one friend, who logs in with a secret code.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};

use super::hub::Connection;
use super::ssh::{Admission, keys};
use super::{Hub, Limits, Log, Server, ServerKind, ServerState, cannot_listen, secret};
use crate::app::{Event, Hosting, Invitation};
use crate::lobby::{ClientMessage, RoomId};
use crate::runtime::{Autosave, LobbyConnection, Mailbox, Pool};
use crate::store::{Member, Store};
use crate::text::{Phrase, tr};

const DEFAULT_PORT: u16 = 2222;
const LIMITS: Limits = Limits {
    connections: 32,
    per_address: Some(8),
    ..Limits::DEFAULT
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

    /// Checks a guess. After a wrong one every guess is delayed, so that timing reveals nothing.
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

/// The host's own connection. The server runs until it is dropped.
struct HostConnection(Option<(Connection, Server)>);

impl LobbyConnection for HostConnection {
    fn send(&self, message: ClientMessage) {
        if let Some((connection, _)) = &self.0 {
            connection.send(message);
        }
    }
}

impl Drop for HostConnection {
    fn drop(&mut self) {
        if let Some((connection, server)) = self.0.take() {
            drop(connection);
            server.stop(|_| tr!("friend.host_left"));
        }
    }
}

pub(crate) fn host(
    hosting: Hosting,
    mailbox: Mailbox,
    autosave: Autosave,
) -> Result<Rc<dyn LobbyConnection>, Phrase> {
    let key = keys::host_key(&Store::locate())?;
    let (bound, mut addresses) = match hosting.is_on_network {
        true => (Ipv4Addr::UNSPECIFIED, own_addresses()),
        false => (Ipv4Addr::LOCALHOST, Vec::new()),
    };
    addresses.push(Ipv4Addr::LOCALHOST);
    let failed = |error| cannot_listen((bound, DEFAULT_PORT).into(), &error);
    let listener = match TcpListener::bind((bound, DEFAULT_PORT)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => TcpListener::bind((bound, 0)),
        usual => usual,
    };
    let listener = listener.map_err(failed)?;
    let port = listener.local_addr().map_err(failed)?.port();
    let code = Code::random();
    let invitation = Invitation {
        code: code.secret.clone(),
        addresses: Vec::from_iter(addresses.into_iter().map(|ip| SocketAddr::from((ip, port)))),
        fingerprint: keys::fingerprint(key.public_key()),
    };

    let hub = Hub::for_host(autosave);
    // The friend has no key, so they can never be taken for the host.
    let host = Member {
        name: hosting.name,
        key: Some(keys::id(key.public_key())),
        secret: None,
    };
    let connection = hub.connect(host, mailbox.clone())?;
    let state = ServerState {
        purpose: ServerKind::Table(RoomId::new(hosting.game.kind(), "")),
        admission: Admission::Code(code),
        limits: LIMITS,
        language: hosting.language,
        hub,
        pool: Arc::new(Pool::for_guests(1)),
        log: Log::default(),
        guest_writes: Default::default(),
    };
    let server = Server::start(listener, key, state).map_err(failed)?;
    mailbox.send(Event::Listening(invitation));
    connection.host(hosting.game);
    Ok(Rc::new(HostConnection(Some((connection, server)))))
}

/// This machine's addresses, with those of a home network first. It asks no outside service.
fn own_addresses() -> Vec<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let reachable = |interface: &if_addrs::Interface| match interface.ip() {
        IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => Some(ip),
        _ => None,
    };
    let mut addresses = Vec::from_iter(interfaces.iter().filter_map(reachable));
    // Put 172.16.0.0/12 last, because containers' bridges use it.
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
