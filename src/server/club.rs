//! `inarow serve`: the whole arcade, for anybody or for the listed keys.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use super::hub::new_dealer;
use super::ssh::{Admission, AuthorizedKeys, keys};
use super::{Hub, Limits, Log, Server, ServerKind, ServerState, cannot_listen};
use crate::lobby::Lobby;
use crate::runtime::Pool;
use crate::store::{ClubStore, Settings, Store, StoreError};
use crate::text::{Phrase, ToPhrase, tr};

pub(crate) struct Club {
    pub(crate) address: SocketAddr,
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
    let failed = |error| cannot_listen(club.address, &error);
    let listener = TcpListener::bind(club.address).map_err(failed)?;
    let address = listener.local_addr().map_err(failed)?;
    let key = keys::host_key(&Store::locate())?;
    let fingerprint = keys::fingerprint(key.public_key());
    let (store, lobby) = open(&Store::locate(), &say).map_err(|error| match error {
        StoreError::Busy => tr!("serve.folder_in_use"),
        other => other.to_phrase(),
    })?;
    #[cfg(unix)]
    allow_many_open_files();

    let (store, log) = (Arc::new(store), Log::to_stderr());
    let hub = Hub::for_club(lobby, Arc::clone(&store), log.clone());
    let threads = match club.settings.ai.threads {
        0 => crate::arena::cores(),
        threads => threads,
    };
    let state = ServerState {
        language: club.settings.language(),
        purpose: ServerKind::Club(store, Box::new(club.settings)),
        admission,
        limits: club.limits,
        hub,
        guest_writes: Default::default(),
        pool: Arc::new(Pool::for_guests(threads)),
        log,
    };
    let server = Server::start(listener, key, state).map_err(failed)?;
    let listening = tr!(
        "serve.listening",
        address = address.to_string(),
        port = address.port(),
        fingerprint = fingerprint
    );
    let waited = server.runtime.block_on(stop_signal(|| say(listening)));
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

fn open(data: &Store, say: impl Fn(Phrase)) -> Result<(ClubStore, Lobby), StoreError> {
    let store = data.club()?;
    let readable = |room: Result<_, StoreError>| room.map_err(|error| say(error.to_phrase())).ok();
    let rooms = store.rooms()?.into_iter().filter_map(readable).collect();
    let lobby = Lobby::restore(store.names()?, &store.results()?, rooms, new_dealer());
    Ok((store, lobby))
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

/// Raises the limit on open files. It is usually 1,024, or 256 on macOS, and each guest needs one.
#[cfg(unix)]
fn allow_many_open_files() {
    use rustix::process::{Resource, getrlimit, setrlimit};
    const WANTED: u64 = 1 << 16;
    let mut limit = getrlimit(Resource::Nofile);
    let wanted = limit.maximum.unwrap_or(WANTED).min(WANTED);
    limit.current = limit.current.map(|current| current.max(wanted));
    let _ = setrlimit(Resource::Nofile, limit);
}
