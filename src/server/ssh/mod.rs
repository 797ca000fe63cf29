//! The way into a server over SSH.
//!
//! Each connection is a task, which carries bytes to and from a thread that runs the guest's app.

mod authorized_keys;
mod handler;
pub(super) mod keys;
mod session;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

pub(super) use authorized_keys::AuthorizedKeys;
pub(super) use handler::Admission;
use handler::SshHandler;
use russh::keys::PrivateKey;
use russh::server::Config;
use socket2::{SockRef, TcpKeepalive};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use super::{ConnectionCounter, GOODBYE_TIMEOUT, ServerState};
use crate::text::tr;

pub(super) async fn accept(
    listener: tokio::net::TcpListener,
    key: PrivateKey,
    state: Arc<ServerState>,
    connections: ConnectionCounter,
) {
    /// How long to pause after an error in accepting, such as too many open files.
    const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(100);
    let config = Arc::new(handler::config(key));
    loop {
        let Ok((stream, from)) = listener.accept().await else {
            sleep(ACCEPT_RETRY_DELAY).await;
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
                connections.refuse_connection(stream, why);
            }
        }
    }
}

/// Turns on TCP keepalive, so that a dead connection is closed within about a minute.
fn enable_keepalive(socket: SockRef) -> std::io::Result<()> {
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

async fn connect(
    stream: TcpStream,
    from: SocketAddr,
    config: Arc<Config>,
    state: Arc<ServerState>,
) {
    // A move is only a few bytes, so send it at once.
    let _ = stream.set_nodelay(true);
    let _ = enable_keepalive(SockRef::from(&stream));
    let deadline = tokio::time::Instant::now() + state.limits.login;
    let (opened, opening) = oneshot::channel();
    let ssh_handler = SshHandler::new(Arc::clone(&state), from, opened);
    let greeting = russh::server::start_stream(config, stream, ssh_handler);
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
                let _ = timeout(GOODBYE_TIMEOUT, handler::disconnect(&handle, &why)).await;
            }
        }
        sleep(GOODBYE_TIMEOUT).await;
    };
    tokio::select! {
        _ = protocol => {}
        () = visit => {}
    }
}
