//! The checks that every request passes, and the headers that every answer gets.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::{WebState, headers};
use crate::server::{Admission, secret};
use crate::text::{Language, Phrase, ToPhrase, tr};

/// The page loads nothing from anywhere else, runs no inline code, and may not be framed.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'self'; form-action 'none'; frame-ancestors 'none'";

/// What is known of a request that has passed.
#[derive(Clone)]
pub(super) struct Client {
    pub(super) address: SocketAddr,
    pub(super) language: Language,
    /// The path of the home page. It ends in `/`.
    pub(super) base: String,
    /// The whole address of the home page.
    pub(super) home: String,
    pub(super) is_same_origin: bool,
}

pub(super) async fn guard(
    State(state): State<Arc<WebState>>,
    Extension(peer): Extension<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let address = headers::client_address(request.headers(), peer, &state.options);
    let language = headers::language(request.headers()).unwrap_or(state.server.language);
    let mut response = match check(&state, &mut request, address, language).await {
        Ok(client) => {
            request.extensions_mut().insert(client);
            next.run(request).await
        }
        Err((status, why)) => state.refuse(address, language, status, &why),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        // A table's address holds its secret.
        (header::REFERRER_POLICY, "no-referrer"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ] {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

impl WebState {
    pub(super) fn refuse(
        &self,
        from: SocketAddr,
        language: Language,
        status: StatusCode,
        why: &Phrase,
    ) -> Response {
        self.server.log.refusal(from, why);
        (status, why.plain_text(language)).into_response()
    }
}

/// Checks the host and a table's code, and takes the site's prefix off the request's path.
async fn check(
    state: &WebState,
    request: &mut Request,
    address: SocketAddr,
    language: Language,
) -> Result<Client, (StatusCode, Phrase)> {
    let public = state.options.public_url.as_ref();
    let host = headers::own_host(request.headers(), public)
        .ok_or((StatusCode::MISDIRECTED_REQUEST, tr!("web.wrong_host")))?;
    let path = request.uri().path().to_owned();
    let prefix = match &state.server.admission {
        Admission::Code(code) => {
            let guess = path.split('/').nth(1).unwrap_or_default();
            // A browser asks for files such as favicon.ico by itself. That must not delay anybody.
            if !secret::is_well_formed(&guess.to_lowercase(), 1) || !code.is(guess).await {
                return Err((StatusCode::NOT_FOUND, tr!("web.wrong_link")));
            }
            format!("/{guess}")
        }
        Admission::Anybody | Admission::Listed(_) => {
            public.map(|url| url.prefix.clone()).unwrap_or_default()
        }
    };
    // A proxy may have taken the prefix off already.
    if let Some(rest) = path
        .strip_prefix(&prefix)
        .filter(|rest| rest.is_empty() || rest.starts_with('/'))
    {
        let query = request.uri().query().unwrap_or_default();
        let inner = format!("/{}?{query}", rest.trim_start_matches('/')).parse::<Uri>();
        *request.uri_mut() = inner.map_err(|_| (StatusCode::BAD_REQUEST, tr!("web.wrong_link")))?;
    }
    Ok(Client {
        address,
        language,
        home: public.map_or_else(|| format!("http://{host}{prefix}/"), ToString::to_string),
        base: prefix + "/",
        is_same_origin: headers::is_same_origin(request.headers(), &host, public),
    })
}
