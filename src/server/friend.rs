//! Hosting a game for one friend, who comes in with a secret code.

use std::net::Ipv4Addr;
use std::rc::Rc;
use std::sync::Arc;

use super::admission::Code;
use super::hub::Connection;
use super::ssh::keys;
use super::{
    Admission, ConnectionCounter, Hub, Limits, Log, Server, ServerKind, ServerState, WebOptions,
    addresses, listening,
};
use crate::app::{Event, Hosting, Invitation};
use crate::lobby::{ClientMessage, RoomId};
use crate::runtime::{Autosave, LobbyConnection, Mailbox, Pool};
use crate::store::{Member, Store};
use crate::text::{Phrase, tr};

const SSH_PORT: u16 = 2222;
const WEB_PORT: u16 = 8222;
const LIMITS: Limits = Limits {
    connections: 32,
    per_address: Some(8),
    ..Limits::DEFAULT
};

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
        true => (Ipv4Addr::UNSPECIFIED, addresses::own()),
        false => (Ipv4Addr::LOCALHOST, Vec::new()),
    };
    addresses.push(Ipv4Addr::LOCALHOST.into());
    let bind = |usual| {
        listening::bind((bound, usual).into()).or_else(|_| listening::bind((bound, 0).into()))
    };
    let ((ssh, ssh_address), (web, web_address)) = (bind(SSH_PORT)?, bind(WEB_PORT)?);
    let code = Code::random();
    let invitation = Invitation {
        code: code.secret.clone(),
        addresses,
        ssh_port: ssh_address.port(),
        web_port: web_address.port(),
        fingerprint: keys::fingerprint(key.public_key()),
    };

    let hub = Hub::for_host(autosave);
    // No friend can have this key, so none is ever taken for the host.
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
        connections: ConnectionCounter::new(LIMITS, 1),
        is_stopping: false.into(),
    };
    let server = Server::start((ssh, key), Some((web, WebOptions::default())), state)?;
    mailbox.send(Event::Listening(invitation));
    connection.host(hosting.game);
    Ok(Rc::new(HostConnection(Some((connection, server)))))
}
