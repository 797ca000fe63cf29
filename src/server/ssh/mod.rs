//! The way into a server over SSH.
//!
//! Each connection is a task, which carries bytes to and from a thread that runs the guest's app.

mod authorized_keys;
mod handler;
pub(super) mod keys;
mod request;
mod session;

use std::net::SocketAddr;
use std::sync::Arc;

pub(super) use authorized_keys::AuthorizedKeys;
use handler::SshHandler;
use russh::keys::PrivateKey;
use russh::server::Config;
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use super::{GOODBYE_TIMEOUT, ServerState, listening};
use crate::text::{ToPhrase, tr};

pub(super) async fn accept(
    listener: tokio::net::TcpListener,
    key: PrivateKey,
    state: Arc<ServerState>,
) {
    let config = Arc::new(handler::config(key));
    listening::accept(listener, |stream, from| {
        match state.connections.admit(Some(from.ip())) {
            Ok(place) => {
                let connection = connect(stream, from, Arc::clone(&config), Arc::clone(&state));
                tokio::spawn(async move {
                    connection.await;
                    drop(place);
                });
            }
            Err(why) => {
                state.log.refusal(from, &why);
                state
                    .connections
                    .refuse_connection(stream, refusal(&why.in_english()));
            }
        }
    })
    .await
}

/// A version line and an `SSH_MSG_DISCONNECT`, as in sections 4.2, 6 and 11.1 of RFC 4253.
fn refusal(why: &str) -> Vec<u8> {
    const DISCONNECT: u8 = 1;
    const TOO_MANY_CONNECTIONS: u32 = 12;
    const BLOCK: usize = 8;
    let sized = |bytes: &[u8]| [&(bytes.len() as u32).to_be_bytes(), bytes].concat();
    let (reason, no_language) = (TOO_MANY_CONNECTIONS.to_be_bytes(), sized(b""));
    let payload = [
        &[DISCONNECT],
        &reason[..],
        &sized(why.as_bytes()),
        &no_language,
    ]
    .concat();
    // The two length fields take five bytes, and the padding at least four.
    let padding = 2 * BLOCK - (5 + payload.len()) % BLOCK;
    let packet = [&[padding as u8], &payload[..], &vec![0; padding]].concat();
    [b"SSH-2.0-inarow\r\n", &sized(&packet)[..]].concat()
}

async fn connect(
    stream: TcpStream,
    from: SocketAddr,
    config: Arc<Config>,
    state: Arc<ServerState>,
) {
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
