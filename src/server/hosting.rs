//! Hosting on one's own machine: a game for one friend, or a party. Guests come in with a secret code.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::admission::Code;
use super::hub::Connection;
use super::ssh::keys;
use super::{
    Admission, ConnectionCounter, Hub, Limits, Log, Server, ServerKind, ServerState, WebOptions,
    addresses, club, listening, secret,
};
use crate::app::{Event, Hosted, Hosting, Invitation};
use crate::group::Member;
use crate::group::party::MAX_PLAYERS;
use crate::lobby::{ClientMessage, RoomId, ServerMessage};
use crate::runtime::{Autosave, LobbyConnection, Mailbox, Pool};
use crate::store::{PartyLink, Store, StoreError};
use crate::text::{Phrase, ToPhrase, tr};

const SSH_PORT: u16 = 2222;
const WEB_PORT: u16 = 8222;
/// A guest's key is a hash, so none is ever taken for the host.
const HOST_KEY: &str = "host";
const PARTY_LIMITS: Limits = Limits {
    connections: 2 * MAX_PLAYERS,
    // Somebody whose card is marked for them may touch nothing all evening.
    idle: Duration::from_hours(12),
    ..Limits::DEFAULT
};
const TABLE_LIMITS: Limits = Limits {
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
            let farewell = match server.state.purpose {
                ServerKind::Party => tr!("party.host_left"),
                _ => tr!("friend.host_left"),
            };
            server.stop(|_| farewell.clone());
        }
    }
}

/// The two ports of a host, and the invitation that leads to them.
struct Listeners {
    ssh: TcpListener,
    web: TcpListener,
    link: PartyLink,
    addresses: Vec<IpAddr>,
}

/// Listens on the ports of an `earlier` link or on the usual ones, and on any if those are in use.
/// An address that was `asked` for has no such fallback.
fn listen(
    is_on_network: bool,
    asked: Option<SocketAddr>,
    earlier: Option<PartyLink>,
) -> Result<Listeners, Phrase> {
    let usual = if is_on_network {
        Ipv4Addr::UNSPECIFIED
    } else {
        Ipv4Addr::LOCALHOST
    };
    let ip = asked.map_or(usual.into(), |address| address.ip());
    let bind =
        |port| listening::bind((ip, port).into()).or_else(|_| listening::bind((ip, 0).into()));
    let wanted = earlier.unwrap_or_else(|| PartyLink {
        code: secret::random(),
        ssh_port: SSH_PORT,
        web_port: asked.map_or(WEB_PORT, |address| address.port()),
    });
    let (web, web_address) = match asked {
        Some(address) if address.port() != 0 => listening::bind(address)?,
        _ => bind(wanted.web_port)?,
    };
    let (ssh, ssh_address) = bind(wanted.ssh_port)?;
    let addresses = match ip.is_unspecified() {
        true => [addresses::own(), vec![Ipv4Addr::LOCALHOST.into()]].concat(),
        false => vec![ip],
    };
    let link = PartyLink {
        ssh_port: ssh_address.port(),
        web_port: web_address.port(),
        ..wanted
    };
    Ok(Listeners {
        ssh,
        web,
        link,
        addresses,
    })
}

/// Goes on with the party that was left on this machine, under its old link, or else begins one.
fn open_party(
    hosting: &Hosting,
    asked: Option<SocketAddr>,
    host: &Member,
    mailbox: &Mailbox,
    pool: &Arc<Pool>,
) -> Result<(Hub, Listeners), Phrase> {
    let failed = |error| match error {
        StoreError::Busy => tr!("party.folder_in_use"),
        other => other.to_phrase(),
    };
    let store = Store::locate().party().map_err(failed)?;
    let mut lobby =
        club::restore_lobby(&store, |why| mailbox.send(Event::Warning(why))).map_err(failed)?;
    let goes_on = lobby.host_party(host.clone());
    let earlier = store
        .party_link()
        .map_err(failed)?
        .filter(|link| goes_on && secret::is_well_formed(&link.code, 1));
    let listeners = listen(hosting.is_on_network, asked, earlier)?;
    store.set_party_link(&listeners.link).map_err(failed)?;
    if goes_on {
        mailbox.send(Event::Lobby(ServerMessage::Notice(tr!("party.goes_on"))));
    }
    Ok((
        Hub::for_club(lobby, Arc::new(store), Arc::clone(pool), Log::default()),
        listeners,
    ))
}

pub(crate) fn host(
    hosting: Hosting,
    mailbox: Mailbox,
    autosave: Autosave,
) -> Result<Rc<dyn LobbyConnection>, Phrase> {
    let (key, pool) = (
        keys::host_key(&Store::locate())?,
        Arc::new(Pool::for_guests(1)),
    );
    let mut host = Member {
        name: String::new(),
        key: Some(HOST_KEY.to_owned()),
        secret: None,
    };
    let (purpose, limits, (hub, listeners)) = match &hosting.what {
        Hosted::Game(game) => {
            host.name = hosting.name.clone();
            let listeners = listen(hosting.is_on_network, None, None)?;
            (
                ServerKind::Table(RoomId::new(game.kind(), "")),
                TABLE_LIMITS,
                (Hub::for_host(autosave), listeners),
            )
        }
        Hosted::Party(asked) => (
            ServerKind::Party,
            PARTY_LIMITS,
            open_party(&hosting, *asked, &host, &mailbox, &pool)?,
        ),
    };
    let Listeners {
        ssh,
        web,
        link,
        addresses,
    } = listeners;
    let invitation = Invitation {
        code: link.code.clone(),
        addresses,
        ssh_port: link.ssh_port,
        web_port: link.web_port,
        fingerprint: keys::fingerprint(key.public_key()),
    };
    let connection = hub.connect(host, mailbox.clone())?;
    let state = ServerState {
        purpose,
        admission: Admission::Code(Code::new(link.code)),
        limits,
        language: hosting.language,
        page_address: None,
        hub,
        pool,
        log: Log::default(),
        guest_writes: Default::default(),
        connections: ConnectionCounter::new(limits, 1),
        is_stopping: false.into(),
    };
    let server = Server::start((ssh, key), Some((web, WebOptions::default())), state)?;
    mailbox.send(Event::Listening(invitation));
    match hosting.what {
        Hosted::Game(game) => connection.host(game),
        Hosted::Party(_) => connection.send(ClientMessage::EnterParty(String::new())),
    }
    Ok(Rc::new(HostConnection(Some((connection, server)))))
}
