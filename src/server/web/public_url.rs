//! The address at which people reach a server's page.

use std::fmt;
use std::str::FromStr;

use axum::http::Uri;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PublicUrl {
    pub(super) is_secure: bool,
    /// The host in lower case, and the port unless it is the usual one.
    pub(super) authority: String,
    /// It starts with `/` or is empty, and does not end in `/`.
    pub(super) prefix: String,
}

impl PublicUrl {
    /// As a browser writes it in `Origin`.
    pub(super) fn origin(&self) -> String {
        format!(
            "{}://{}",
            if self.is_secure { "https" } else { "http" },
            self.authority
        )
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}/", self.origin(), self.prefix)
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected an address such as https://example.org/games, with no query, name or password";
        let uri: Uri = text.trim().parse().map_err(|_| EXPECTED)?;
        let (is_secure, usual_port) = match uri.scheme_str() {
            Some("https") => (true, ":443"),
            Some("http") => (false, ":80"),
            _ => return Err(EXPECTED),
        };
        let authority = uri.authority().ok_or(EXPECTED)?.as_str().to_lowercase();
        // The prefix goes into a cookie's path, where these would end it.
        if text.contains(['?', '#', ';', '@']) || !text.is_ascii() {
            return Err(EXPECTED);
        }
        Ok(Self {
            is_secure,
            authority: authority
                .strip_suffix(usual_port)
                .unwrap_or(&authority)
                .to_owned(),
            prefix: uri.path().trim_end_matches('/').to_owned(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_as_a_browser_would_write_it() {
        let read = |text: &str| text.parse::<PublicUrl>().map(|url| url.to_string()).ok();
        assert_eq!(
            read(" HTTPS://Example.org:443/games/ ").unwrap(),
            "https://example.org/games/"
        );
        assert_eq!(read("http://[::1]:8080").unwrap(), "http://[::1]:8080/");
        for wrong in [
            "example.org",
            "ftp://example.org",
            "https://ann@example.org",
            "https://example.org/?a",
            "https://example.org/a;b",
            "",
        ] {
            assert_eq!(read(wrong), None, "{wrong}");
        }
    }
}
