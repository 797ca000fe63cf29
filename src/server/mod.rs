//! The arcade over SSH, for one friend or for a club. This is the only async code.
//!
//! Each connection is a task, which carries bytes to and from a thread that runs the guest's app.
//! One more thread, the hub, runs the lobby for all of them.

mod club;
mod friend;
mod hub;
mod limits;
mod log;
mod secret;
mod ssh;

use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

pub(crate) use club::{Club, serve};
pub(crate) use friend::host;
use hub::Hub;
use limits::ConnectionCounter;
pub(crate) use limits::Limits;
use log::Log;
use russh::keys::PrivateKey;
use ssh::Admission;
use tokio::runtime::Runtime;
use tokio::task::JoinHandle;
use tokio::time::timeout;

use crate::lobby::RoomId;
use crate::runtime::{GUEST_THREAD, Pool};
use crate::store::{ClubStore, Settings};
use crate::terminal::guest;
use crate::text::{Language, Phrase, tr};

/// How long to wait for a closing message to reach a guest.
const GOODBYE_TIMEOUT: Duration = Duration::from_secs(2);

/// Whether the server runs a club or one friend's game.
enum ServerKind {
    /// A club, with the settings for rooms that an `ssh` command opens.
    Club(Arc<ClubStore>, Box<Settings>),
    Table(RoomId),
}

/// What all connections share.
struct ServerState {
    purpose: ServerKind,
    admission: Admission,
    limits: Limits,
    /// The language for a guest whose `ssh` names none.
    language: Language,
    hub: Hub,
    pool: Arc<Pool>,
    log: Log,
    guest_writes: guest::GuestWrites,
}

struct Server {
    state: Arc<ServerState>,
    connections: ConnectionCounter,
    accepting: JoinHandle<()>,
    runtime: Runtime,
}

impl Server {
    fn start(listener: TcpListener, key: PrivateKey, state: ServerState) -> std::io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .thread_name(GUEST_THREAD)
            .enable_all()
            .build()?;
        listener.set_nonblocking(true)?;
        let listener = {
            let _inside = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        let (connections, state) = (ConnectionCounter::new(state.limits), Arc::new(state));
        let accepting = ssh::accept(listener, key, Arc::clone(&state), connections.clone());
        Ok(Self {
            state,
            connections,
            accepting: runtime.spawn(accepting),
            runtime,
        })
    }

    /// Stops the server and stores every game. Guests are shown `farewell`, which is told whether
    /// all games were saved. Returns the text of those that were not.
    fn stop(self, farewell: impl Fn(bool) -> Phrase) -> Vec<Phrase> {
        self.accepting.abort();
        let _ = self.runtime.block_on(self.accepting);
        let unsaved = self.state.hub.close(farewell(false));
        let is_all_kept = unsaved.is_none() && self.state.guest_writes.finish().is_empty();
        self.state.hub.close_all(farewell(is_all_kept));
        let wait_until_empty =
            async { timeout(GOODBYE_TIMEOUT, self.connections.wait_until_empty()).await };
        let _ = self.runtime.block_on(wait_until_empty);
        self.runtime.shutdown_background();
        // Leaving has stopped the guests' clocks, which is one more write for each.
        unsaved
            .into_iter()
            .chain(self.state.guest_writes.finish())
            .collect()
    }
}

fn cannot_listen(address: SocketAddr, error: &std::io::Error) -> Phrase {
    let cause = error.to_string();
    tr!(
        "serve.cannot_listen",
        address = address.to_string(),
        cause = cause
    )
}
