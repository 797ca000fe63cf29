//! The arcade over SSH, for one friend or for a club. This is the only async code.
//!
//! Each connection is a task, which carries bytes to and from a thread that runs the guest's app.
//! One more thread, the hub, runs the lobby for all of them.

mod authorized_keys;
mod club;
mod door;
mod friend;
mod hub;
mod keys;
mod limits;
mod log;
mod secret;
mod session;

use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

pub(crate) use club::{Club, serve};
use door::{Admission, SshHandler};
pub(crate) use friend::host;
use hub::Hub;
use limits::ConnectionCounter;
pub(crate) use limits::Limits;
use log::Log;
use russh::keys::PrivateKey;
use russh::server::Config;
use socket2::{SockRef, TcpKeepalive};
use tokio::net::TcpStream;
use tokio::runtime::Runtime;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use crate::lobby::RoomId;
use crate::store::{ClubStore, Settings};
use crate::terminal::{Pool, guest};
use crate::text::{Language, Phrase, tr};

/// How long last words are given to arrive.
const PARTING: Duration = Duration::from_secs(2);

/// What a server is there for.
enum Purpose {
    /// Rooms that are opened by a command play under these settings.
    Club(Arc<ClubStore>, Box<Settings>),
    Table(RoomId),
}

/// What all connections share.
struct ServerState {
    purpose: Purpose,
    admission: Admission,
    limits: Limits,
    /// For a guest whose `ssh` names none.
    language: Language,
    hub: Hub,
    pool: Pool,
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
            .thread_name(guest::THREAD_NAME)
            .enable_all()
            .build()?;
        listener.set_nonblocking(true)?;
        let listener = {
            let _inside = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        let (config, connections) = (Arc::new(door::config(key)), ConnectionCounter::new(state.limits));
        let state = Arc::new(state);
        let accepting = accept(listener, config, Arc::clone(&state), connections.clone());
        Ok(Self {
            state,
            connections,
            accepting: runtime.spawn(accepting),
            runtime,
        })
    }

    /// Stops listening, and keeps every game. The guests are told the `farewell` for whether all is
    /// kept. Returns the text of whatever is not.
    fn stop(self, farewell: impl Fn(bool) -> Phrase) -> Vec<Phrase> {
        self.accepting.abort();
        let _ = self.runtime.block_on(self.accepting);
        let unsaved = self.state.hub.close(farewell(false));
        let is_all_kept = unsaved.is_none() && self.state.guest_writes.finish().is_empty();
        self.state.hub.dismiss_all(farewell(is_all_kept));
        let emptied = async { timeout(PARTING, self.connections.emptied()).await };
        let _ = self.runtime.block_on(emptied);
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

async fn accept(
    listener: tokio::net::TcpListener,
    config: Arc<Config>,
    state: Arc<ServerState>,
    connections: ConnectionCounter,
) {
    /// After an error, such as too many open files.
    const RESPITE: Duration = Duration::from_millis(100);
    loop {
        let Ok((stream, from)) = listener.accept().await else {
            sleep(RESPITE).await;
            continue;
        };
        match connections.admit(from.ip()) {
            Ok(place) => {
                let connection = connect(stream, from, Arc::clone(&config), Arc::clone(&state));
                tokio::spawn(async move {
                    connection.await;
                    drop(place);
                });
            }
            Err(why) => {
                state.log.refusal(from, &why);
                connections.turn_away(stream, why);
            }
        }
    }
}

/// Has the system end a connection within about a minute of its other end going silent.
fn notice_dead_line(socket: SockRef) -> std::io::Result<()> {
    const INTERVAL: Duration = Duration::from_secs(15);
    let keepalive = TcpKeepalive::new()
        .with_time(INTERVAL)
        .with_interval(INTERVAL)
        .with_retries(3);
    // Keepalives are not sent while a frame waits to be acknowledged.
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(4 * INTERVAL))?;
    socket.set_tcp_keepalive(&keepalive)
}

async fn connect(stream: TcpStream, from: SocketAddr, config: Arc<Config>, state: Arc<ServerState>) {
    // A move is a few bytes, and must not wait for company.
    let _ = stream.set_nodelay(true);
    let _ = notice_dead_line(SockRef::from(&stream));
    let deadline = tokio::time::Instant::now() + state.limits.login;
    let (opened, opening) = oneshot::channel();
    let handler = SshHandler::new(Arc::clone(&state), from, opened);
    let greeting = russh::server::start_stream(config, stream, handler);
    let Ok(Ok((handle, protocol))) = tokio::time::timeout_at(deadline, greeting).await else {
        return;
    };
    let visit = async {
        match tokio::time::timeout_at(deadline, session::begin(opening)).await {
            Ok(Some(session)) => session.run(from, &state).await,
            Ok(None) => {}
            Err(_) => {
                let why = tr!("door.too_slow", seconds = state.limits.login.as_secs());
                state.log.refusal(from, &why);
                let _ = timeout(PARTING, door::disconnect(&handle, &why)).await;
            }
        }
        sleep(PARTING).await;
    };
    tokio::select! {
        _ = protocol => {}
        () = visit => {}
    }
}
