//! The way into a server from a browser: a few files over HTTP, and a WebSocket for each open page.

mod guard;
mod headers;
mod public_url;
mod routes;
mod session;
mod storage;

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;

use axum::body::Bytes;
use axum::{Router, middleware};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use ipnet::IpNet;
use parking_lot::Mutex;
pub(crate) use public_url::PublicUrl;

use super::{ConnectionCounter, ServerState, listening};
use crate::text::ToPhrase;

/// A browser loads a page's files over this many connections.
const CONNECTIONS_OF_A_BROWSER: usize = 6;
const MAX_HEADER_BYTES: usize = 32 << 10;

/// How a server stands behind a reverse proxy, if it does.
#[derive(Clone, Debug, Default)]
pub(crate) struct WebOptions {
    pub(crate) public_url: Option<PublicUrl>,
    /// Only these are believed when they say whom they forward.
    pub(crate) proxies: Vec<IpNet>,
}

/// What all requests share.
struct WebState {
    server: Arc<ServerState>,
    options: WebOptions,
    /// The files that have been drawn, each with its media type and compressed.
    files: Mutex<HashMap<String, (&'static str, Bytes)>>,
}

impl WebOptions {
    fn is_proxy(&self, address: std::net::IpAddr) -> bool {
        self.proxies
            .iter()
            .any(|proxy| proxy.contains(&address.to_canonical()))
    }
}

pub(super) async fn accept(
    listener: tokio::net::TcpListener,
    options: WebOptions,
    server: Arc<ServerState>,
) {
    let connections = ConnectionCounter::new(server.limits, CONNECTIONS_OF_A_BROWSER);
    let state = Arc::new(WebState {
        server,
        options,
        files: Mutex::default(),
    });
    // The guard takes the site's own prefix off the address, so it must run before any routing.
    let router = Router::new()
        .fallback_service(routes::router().with_state(Arc::clone(&state)))
        .layer(middleware::from_fn_with_state(
            Arc::clone(&state),
            guard::guard,
        ));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(state.server.limits.login)
        .max_buf_size(MAX_HEADER_BYTES);

    listening::accept(listener, |stream, from: SocketAddr| {
        match connections.admit(Some(from.ip()).filter(|&peer| !state.options.is_proxy(peer))) {
            Ok(place) => {
                let router = TowerToHyperService::new(router.clone());
                let service = service_fn(move |mut request| {
                    request.extensions_mut().insert(from);
                    router.call(request)
                });
                let connection = http
                    .serve_connection(TokioIo::new(stream), service)
                    .with_upgrades();
                tokio::spawn(async move { drop((connection.await, place)) });
            }
            Err(why) => {
                state.server.log.refusal(from, &why);
                connections.refuse_connection(stream, unavailable(&why.in_english()).into());
            }
        }
    })
    .await
}

/// The whole answer to a connection that is refused before its request is read.
fn unavailable(why: &str) -> String {
    let length = why.len();
    format!(
        "HTTP/1.1 503 Service Unavailable\r\ncontent-type: text/plain\r\n\
         content-length: {length}\r\nconnection: close\r\n\r\n{why}"
    )
}
