//! `inarow serve`: the whole arcade, for anybody or for the listed keys.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use super::hub::new_dealer;
use super::ssh::{AuthorizedKeys, keys};
use super::{
    Admission, ConnectionCounter, Hub, Limits, Log, PublicUrl, Server, ServerKind, ServerState,
    WebOptions, listening, secret,
};
use crate::group::Member;
use crate::lobby::{Lobby, validate_name};
use crate::runtime::Pool;
use crate::store::{ClubStore, Settings, Store, StoreError};
use crate::text::{Phrase, ToPhrase, tr};

pub(crate) struct Club {
    pub(crate) address: SocketAddr,
    pub(crate) web: Option<(SocketAddr, WebOptions)>,
    pub(crate) authorized_keys: Option<PathBuf>,
    pub(crate) limits: Limits,
    pub(crate) settings: Settings,
}

/// Runs the server until SIGTERM or Ctrl-C. Messages for the operator go to `say`.
pub(crate) fn serve(club: Club, say: impl Fn(Phrase)) -> Result<(), Phrase> {
    let admission = match &club.authorized_keys {
        Some(file) => Admission::Listed(AuthorizedKeys::read(file)?),
        None => Admission::Anybody,
    };
    let (listener, address) = listening::bind(club.address)?;
    let (mut web, mut pages, mut page_address) = (None, None, None);
    if let Some((asked, options)) = club.web {
        let (listener, address) = listening::bind(asked)?;
        let link = options
            .public_url
            .as_ref()
            .map_or_else(|| link_to(address), PublicUrl::to_string);
        let sentence = match admission {
            Admission::Listed(_) => tr!("serve.pages_by_invitation"),
            _ => tr!("serve.pages"),
        };
        page_address = Some(link.clone());
        (web, pages) = (
            Some((listener, options)),
            Some(
                sentence
                    .with("address", address.to_string())
                    .with("link", link),
            ),
        );
    }
    let key = keys::host_key(&Store::locate())?;
    let fingerprint = keys::fingerprint(key.public_key());
    let failed = |error| match error {
        StoreError::Busy => tr!("serve.folder_in_use"),
        other => other.to_phrase(),
    };
    let store = Store::locate().club().map_err(failed)?;
    let lobby = restore_lobby(&store, &say).map_err(failed)?;

    let (store, log) = (Arc::new(store), Log::to_stderr());
    let threads = match club.settings.ai.threads {
        0 => crate::arena::cores(),
        threads => threads,
    };
    let pool = Arc::new(Pool::for_guests(threads));
    let hub = Hub::for_club(lobby, Arc::clone(&store), Arc::clone(&pool), log.clone());
    let state = ServerState {
        language: club.settings.language(),
        purpose: ServerKind::Club(store, Arc::new(club.settings)),
        admission,
        limits: club.limits,
        page_address,
        hub,
        guest_writes: Default::default(),
        pool,
        connections: ConnectionCounter::new(club.limits, 1),
        is_stopping: false.into(),
        log,
    };
    let server = Server::start((listener, key), web, state)?;
    let listening = tr!(
        "serve.listening",
        address = address.to_string(),
        port = address.port(),
        fingerprint = fingerprint
    );
    let waited = server.runtime.block_on(stop_signal(|| {
        say(Phrase::list([listening].into_iter().chain(pages), "\n"))
    }));
    let unsaved = server.stop(|is_kept| match is_kept {
        true => tr!("serve.stopping"),
        false => tr!("serve.stopping_unsaved"),
    });
    if !unsaved.is_empty() {
        unsaved.into_iter().for_each(say);
        return Err(tr!("serve.unsaved"));
    }
    waited.map_err(|error| error.to_string().to_phrase())
}

/// The page's address for a server that listens on `address`.
pub(super) fn link_to(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(
            super::addresses::own()
                .first()
                .copied()
                .unwrap_or(std::net::Ipv4Addr::LOCALHOST.into()),
        );
    }
    format!("http://{address}/")
}

/// Lets one more browser into a server that admits only those on its list. Returns its link.
pub(crate) fn invite(name: &str, url: &PublicUrl) -> Result<String, Phrase> {
    let secret = secret::for_browser();
    let member = Member {
        name: validate_name(name)?.to_owned(),
        key: secret::browser_key(&secret),
        secret: None,
    };
    Store::locate()
        .add_invitation(&member)
        .map_err(|error| error.to_phrase())?;
    // A browser sends nothing after the #, so the secret is in no proxy's log and no preview's request.
    Ok(format!("{url}#key={secret}"))
}

/// Reads the lobby back. A room or a group that cannot be read is named to `say`, and left out.
pub(super) fn restore_lobby(store: &ClubStore, say: impl Fn(Phrase)) -> Result<Lobby, StoreError> {
    let report = |error: StoreError| say(error.to_phrase());
    let rooms = store
        .rooms()?
        .into_iter()
        .filter_map(|it| it.map_err(report).ok())
        .collect();
    let groups = store
        .groups()?
        .into_iter()
        .filter_map(|it| it.map_err(report).ok())
        .collect();
    Ok(Lobby::restore(
        store.names()?,
        &store.results()?,
        rooms,
        groups,
        new_dealer(),
    ))
}

/// Waits for a signal to stop. It calls `ready` once the handlers are installed.
#[cfg(unix)]
async fn stop_signal(ready: impl FnOnce()) -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    ready();
    tokio::select! {
        _ = terminate.recv() => Ok(()),
        _ = interrupt.recv() => Ok(()),
    }
}

#[cfg(windows)]
async fn stop_signal(ready: impl FnOnce()) -> io::Result<()> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    ready();
    interrupt.recv().await;
    Ok(())
}
