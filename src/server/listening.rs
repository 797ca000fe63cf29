//! Listening on a port, and accepting its connections.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::time::Duration;

use socket2::{SockRef, TcpKeepalive};
use tokio::net::TcpStream;
use tokio::time::sleep;

use crate::text::{Phrase, tr};

/// Returns the listener and its address, which has the real port if 0 was asked for.
pub(super) fn bind(address: SocketAddr) -> Result<(TcpListener, SocketAddr), Phrase> {
    let listen = || -> io::Result<_> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let bound = listener.local_addr()?;
        Ok((listener, bound))
    };
    listen().map_err(|error| {
        tr!(
            "serve.cannot_listen",
            address = address.to_string(),
            cause = error.to_string()
        )
    })
}

/// Passes each connection to `connect`, for ever.
pub(super) async fn accept(
    listener: tokio::net::TcpListener,
    connect: impl Fn(TcpStream, SocketAddr),
) {
    /// How long to pause after an error in accepting, such as too many open files.
    const RETRY_DELAY: Duration = Duration::from_millis(100);
    loop {
        let Ok((stream, from)) = listener.accept().await else {
            sleep(RETRY_DELAY).await;
            continue;
        };
        // A move is only a few bytes, so send it at once.
        let _ = stream.set_nodelay(true);
        let _ = enable_keepalive(SockRef::from(&stream));
        connect(stream, from);
    }
}

/// Turns on TCP keepalive, so that a dead connection is closed within about a minute.
fn enable_keepalive(socket: SockRef) -> io::Result<()> {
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

/// Raises the limit on open files. It is usually 1,024, or 256 on macOS, and each guest needs one.
#[cfg(unix)]
pub(super) fn allow_many_open_files() {
    use rustix::process::{Resource, getrlimit, setrlimit};
    const WANTED: u64 = 1 << 16;
    let mut limit = getrlimit(Resource::Nofile);
    let wanted = limit.maximum.unwrap_or(WANTED).min(WANTED);
    limit.current = limit.current.map(|current| current.max(wanted));
    let _ = setrlimit(Resource::Nofile, limit);
}
