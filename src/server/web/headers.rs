//! What a request's headers say about who sends it.

use std::net::{IpAddr, SocketAddr};

use axum::http::header::{ACCEPT_LANGUAGE, COOKIE, HOST, ORIGIN};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName};

use super::{PublicUrl, WebOptions};
use crate::server::secret;
use crate::text::Language;

pub(super) const COOKIE_NAME: &str = "inarow";

/// The items of a header that is a list, from all of its lines.
pub(super) fn items(
    headers: &HeaderMap,
    name: HeaderName,
    separator: char,
) -> impl Iterator<Item = &str> {
    let lines = headers
        .get_all(name)
        .into_iter()
        .filter_map(|line| line.to_str().ok());
    lines
        .flat_map(move |line| line.split(separator))
        .map(str::trim)
}

/// The `Host`, if it is one that no stranger's DNS can point here: the public one, a bare address,
/// or a name on the local network. That stops DNS rebinding.
pub(super) fn own_host(headers: &HeaderMap, public: Option<&PublicUrl>) -> Option<String> {
    let authority: Authority = headers
        .get(HOST)?
        .to_str()
        .ok()?
        .to_lowercase()
        .parse()
        .ok()?;
    let host = authority.host();
    // A proxy may pass the host on without its port.
    let is_public = public
        .and_then(|url| url.authority.parse::<Authority>().ok())
        .is_some_and(|it| it.host() == host);
    let is_local = host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || !host.contains('.')
        || host.ends_with(".local");
    (is_public || is_local).then(|| authority.to_string())
}

/// Whether the request comes from one of our own pages.
pub(super) fn is_same_origin(headers: &HeaderMap, host: &str, public: Option<&PublicUrl>) -> bool {
    // Behind HTTPS, a plain page at the same name is not ours.
    let direct =
        Some(format!("http://{host}")).filter(|_| public.is_none_or(|url| url.authority != host));
    let origin = headers.get(ORIGIN).and_then(|origin| origin.to_str().ok());
    direct
        .into_iter()
        .chain(public.map(PublicUrl::origin))
        .any(|own| Some(own.as_str()) == origin)
}

/// The sender's address. Each named proxy is believed about the hop before it, and nobody else is.
pub(super) fn client_address(
    headers: &HeaderMap,
    peer: SocketAddr,
    options: &WebOptions,
) -> SocketAddr {
    let mut hops = Vec::from_iter(items(
        headers,
        HeaderName::from_static("x-forwarded-for"),
        ',',
    ));
    let mut address = peer;
    while options.is_proxy(address.ip())
        && let Some(hop) = hops.pop()
        && let Ok(before) = hop
            .parse()
            .or_else(|_| hop.parse().map(|ip| SocketAddr::new(ip, 0)))
    {
        address = before;
    }
    address
}

/// The secret in the browser's cookie.
pub(super) fn secret(headers: &HeaderMap) -> Option<&str> {
    let mut cookies = items(headers, COOKIE, ';').filter_map(|cookie| cookie.split_once('='));
    cookies.find_map(|(name, value)| {
        (name == COOKIE_NAME && secret::browser_key(value).is_some()).then_some(value)
    })
}

/// Browsers list their languages with the favourite first.
pub(super) fn language(headers: &HeaderMap) -> Option<Language> {
    Language::first_of(
        items(headers, ACCEPT_LANGUAGE, ',').filter_map(|item| item.split(';').next()),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headers(lines: &[(&'static str, &str)]) -> HeaderMap {
        lines
            .iter()
            .map(|&(name, value)| (HeaderName::from_static(name), value.parse().unwrap()))
            .collect()
    }

    #[test]
    fn only_a_name_that_no_stranger_controls_is_our_own() {
        let public = "https://club.example:8443/games".parse().ok();
        let is_own = |host| own_host(&headers(&[("host", host)]), public.as_ref()).is_some();
        assert!(
            [
                "192.168.1.20:8222",
                "[::1]:80",
                "localhost",
                "pi.local",
                "Club.example"
            ]
            .into_iter()
            .all(is_own)
        );
        assert!(
            ![
                "evil.example",
                "127.0.0.1.evil.example",
                "club.example.evil.example",
                ""
            ]
            .into_iter()
            .any(is_own)
        );
    }

    #[test]
    fn an_origin_must_be_ours_to_the_scheme_and_the_port() {
        let public = "https://club.example".parse().ok();
        let is_same =
            |host, origin| is_same_origin(&headers(&[("origin", origin)]), host, public.as_ref());
        assert!(
            is_same("127.0.0.1:80", "https://club.example") && is_same("pi:81", "http://pi:81")
        );
        assert!(
            !is_same("pi:81", "http://pi:82")
                && !is_same("pi", "null")
                && !is_same("club.example", "http://club.example")
        );
        assert!(!is_same_origin(&HeaderMap::new(), "pi", None));
    }

    #[test]
    fn a_forwarded_address_is_believed_only_from_a_named_proxy() {
        let options = WebOptions {
            public_url: None,
            proxies: vec!["10.0.0.0/8".parse().unwrap()],
        };
        let forwarded = headers(&[("x-forwarded-for", "192.0.2.66, 192.0.2.1, 10.0.0.2")]);
        let client = |peer: &str| {
            client_address(&forwarded, peer.parse().unwrap(), &options)
                .ip()
                .to_string()
        };
        assert_eq!(
            [client("10.0.0.1:1"), client("192.0.2.9:1")],
            ["192.0.2.1", "192.0.2.9"]
        );
    }

    #[test]
    fn the_first_language_that_we_have_is_taken() {
        let asked = headers(&[("accept-language", "fr-CH, zh-TW;q=0.9, en;q=0.8")]);
        assert_eq!(language(&asked), Some(Language::TraditionalChinese));
    }
}
