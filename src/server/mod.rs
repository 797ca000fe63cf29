//! The arcade over SSH and in a browser, for one friend, a party or a club. This is the only async code.
//!
//! One thread, the hub, runs the lobby. `ssh` and `web` are the two ways to it.

mod addresses;
mod admission;
mod club;
mod hosting;
mod hub;
mod limits;
mod listening;
mod log;
mod secret;
mod ssh;
mod web;

use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use admission::Admission;
pub(crate) use club::{Club, invite, serve};
pub(crate) use hosting::host;
use hub::Hub;
use limits::ConnectionCounter;
pub(crate) use limits::Limits;
use log::Log;
use russh::keys::PrivateKey;
use tokio::runtime::Runtime;
use tokio::task::JoinSet;
use tokio::time::timeout;
pub(crate) use web::{PublicUrl, WebOptions};

use crate::lobby::RoomId;
use crate::runtime::{GUEST_THREAD, Pool};
use crate::store::{ClubStore, Settings};
use crate::terminal::guest;
use crate::text::{Language, Phrase, ToPhrase};

/// How long to wait for a closing message to reach a guest.
const GOODBYE_TIMEOUT: Duration = Duration::from_secs(2);

/// Whether the server runs a club, one friend's game or a party.
enum ServerKind {
    /// A club, with the settings for rooms that an `ssh` command or an address opens.
    Club(Arc<ClubStore>, Arc<Settings>),
    Table(RoomId),
    Party,
}

/// What all connections share.
struct ServerState {
    purpose: ServerKind,
    admission: Admission,
    limits: Limits,
    /// The language for a guest whose `ssh` names none.
    language: Language,
    /// The address of a club's home page, if it has one.
    page_address: Option<String>,
    hub: Hub,
    pool: Arc<Pool>,
    log: Log,
    guest_writes: guest::GuestWrites,
    /// SSH connections and open pages, counted together.
    connections: ConnectionCounter,
    is_stopping: AtomicBool,
}

struct Server {
    state: Arc<ServerState>,
    accepting: JoinSet<()>,
    runtime: Runtime,
}

impl Server {
    fn start(
        (ssh, key): (TcpListener, PrivateKey),
        web: Option<(TcpListener, WebOptions)>,
        state: ServerState,
    ) -> Result<Self, Phrase> {
        /// Browsers wait for the hub on these, and the hub answers one at a time.
        const MAX_BLOCKING_THREADS: usize = 32;
        #[cfg(unix)]
        listening::allow_many_open_files();
        let failed = |error: std::io::Error| error.to_string().to_phrase();
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .thread_name(GUEST_THREAD)
            .max_blocking_threads(MAX_BLOCKING_THREADS)
            .enable_all()
            .build()
            .map_err(failed)?;
        let (state, mut accepting, inside) = (Arc::new(state), JoinSet::new(), runtime.enter());
        let listen = |listener| tokio::net::TcpListener::from_std(listener).map_err(failed);
        accepting.spawn(ssh::accept(listen(ssh)?, key, Arc::clone(&state)));
        if let Some((listener, options)) = web {
            accepting.spawn(web::accept(listen(listener)?, options, Arc::clone(&state)));
        }
        drop(inside);
        Ok(Self {
            state,
            accepting,
            runtime,
        })
    }

    /// Stops the server and stores every game. Guests are shown `farewell`, which is told whether
    /// all games were saved. Returns the text of those that were not.
    fn stop(mut self, farewell: impl Fn(bool) -> Phrase) -> Vec<Phrase> {
        self.state.is_stopping.store(true, Ordering::Relaxed);
        self.runtime.block_on(self.accepting.shutdown());
        let unsaved = self.state.hub.close(farewell(false));
        let is_all_kept = unsaved.is_none() && self.state.guest_writes.finish().is_empty();
        self.state.hub.close_all(farewell(is_all_kept));
        let wait_until_empty =
            async { timeout(GOODBYE_TIMEOUT, self.state.connections.wait_until_empty()).await };
        let _ = self.runtime.block_on(wait_until_empty);
        self.runtime.shutdown_background();
        // Leaving has stopped the guests' clocks, which is one more write for each.
        unsaved
            .into_iter()
            .chain(self.state.guest_writes.finish())
            .collect()
    }
}
