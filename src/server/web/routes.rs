//! What each address answers.

use std::io::{Read, Write};
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{Path, Query, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::Deserialize;

use super::guard::Client;
use super::{WebState, headers, session};
use crate::server::limits::InputAllowance;
use crate::server::secret;
use crate::text::{Language, tr};
use crate::web::{self, Route, assets};

/// Browsers keep no cookie longer than 400 days. Each visit renews it.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;
/// A click is a few dozen bytes, and thousands of pages may be open.
const READ_BUFFER_BYTES: usize = 512;

pub(super) fn router() -> Router<Arc<WebState>> {
    Router::new()
        .route("/assets/{version}/{name}", get(file))
        .route("/socket", get(socket))
        .route("/join", post(join))
        .fallback(get(page))
}

async fn page(
    State(state): State<Arc<WebState>>,
    Extension(client): Extension<Client>,
    uri: Uri,
    headers: HeaderMap,
) -> Response {
    if Route::parse(uri.path()).is_none() {
        return (
            StatusCode::NOT_FOUND,
            Html(web::not_found(&client.base, client.language)),
        )
            .into_response();
    }
    let secret = headers::secret(&headers).map_or_else(secret::for_browser, str::to_owned);
    let headers = [
        (header::SET_COOKIE, cookie(&state, &client, &secret)),
        (header::CACHE_CONTROL, "no-store".to_owned()),
    ];
    (headers, Html(web::shell(&client.base, client.language))).into_response()
}

fn cookie(state: &WebState, client: &Client, secret: &str) -> String {
    let is_secure = state
        .options
        .public_url
        .as_ref()
        .is_some_and(|url| url.is_secure);
    // Without its last slash, the path covers the home page however that is written.
    let path = client
        .base
        .strip_suffix('/')
        .filter(|path| !path.is_empty())
        .unwrap_or("/");
    format!(
        "{}={secret}; Path={path}; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax{}",
        headers::COOKIE_NAME,
        if is_secure { "; Secure" } else { "" }
    )
}

/// Makes the secret of an invitation this browser's own.
async fn join(
    State(state): State<Arc<WebState>>,
    Extension(client): Extension<Client>,
    headers: HeaderMap,
) -> Response {
    let secret = headers
        .get(header::AUTHORIZATION)
        .and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "))
        .unwrap_or_default();
    let is_invited = match secret::browser_key(secret) {
        Some(key) => state.invited_name(key).await.is_some(),
        None => false,
    };
    match (client.is_same_origin, is_invited) {
        (true, true) => [(header::SET_COOKIE, cookie(&state, &client, secret))].into_response(),
        (true, false) => state.refuse(
            client.address,
            client.language,
            StatusCode::FORBIDDEN,
            &tr!("web.not_invited"),
        ),
        (false, _) => state.refuse(
            client.address,
            client.language,
            StatusCode::FORBIDDEN,
            &tr!("web.wrong_origin"),
        ),
    }
}

#[derive(Deserialize)]
struct SocketQuery {
    /// The address that the browser shows.
    #[serde(default)]
    page: String,
    /// The language that its user has chosen, if any.
    #[serde(default)]
    language: String,
}

async fn socket(
    State(state): State<Arc<WebState>>,
    Extension(mut client): Extension<Client>,
    Query(query): Query<SocketQuery>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !client.is_same_origin {
        return state.refuse(
            client.address,
            client.language,
            StatusCode::FORBIDDEN,
            &tr!("web.wrong_origin"),
        );
    }
    client.language = Language::from_tag(&query.language).unwrap_or(client.language);
    let key = headers::secret(&headers).and_then(secret::browser_key);
    upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0)
        .max_frame_size(InputAllowance::BURST)
        .max_message_size(InputAllowance::BURST)
        .on_upgrade(move |socket| session::run(socket, state, client, key, query.page))
}

async fn file(
    State(state): State<Arc<WebState>>,
    Path((_, name)): Path<(String, String)>,
    headers: HeaderMap,
) -> Response {
    let Some((media_type, zipped)) = tokio::task::spawn_blocking(move || zipped_file(&state, name))
        .await
        .ok()
        .flatten()
    else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let common = [
        (header::CONTENT_TYPE, media_type),
        (header::CACHE_CONTROL, "max-age=31536000, immutable"),
        (header::VARY, "accept-encoding"),
    ];
    if headers::items(&headers, header::ACCEPT_ENCODING, ',').any(|encoding| encoding == "gzip") {
        return (common, [(header::CONTENT_ENCODING, "gzip")], zipped).into_response();
    }
    let mut plain = Vec::new();
    GzDecoder::new(&zipped[..])
        .read_to_end(&mut plain)
        .expect("we compressed it");
    (common, plain).into_response()
}

fn zipped_file(state: &WebState, name: String) -> Option<(&'static str, Bytes)> {
    if let Some(known) = state.files.lock().get(&name) {
        return Some(known.clone());
    }
    let (media_type, contents) = assets::get(&name)?;
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(&contents).ok()?;
    let file = (media_type, Bytes::from(encoder.finish().ok()?));
    state.files.lock().insert(name, file.clone());
    Some(file)
}
