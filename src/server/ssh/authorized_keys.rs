//! OpenSSH's `authorized_keys`. No line lets in more than it would under sshd(8).

use std::net::IpAddr;
use std::path::Path;

use chrono::{DateTime, Local, NaiveDateTime, Utc};
use ipnet::IpNet;
use russh::keys::{Certificate, HashAlg, PublicKey};
use wildmatch::WildMatch;

use crate::formats::{decode_text, excerpt};
use crate::store::{read_bytes, shown};
use crate::text::{Phrase, ToPhrase, tr};

const MAX_BYTES: u64 = 16 << 20;
/// The options that only restrict things which no guest can do here anyway.
const IRRELEVANT: [&str; 13] = [
    "agent-forwarding",
    "environment",
    "no-agent-forwarding",
    "no-port-forwarding",
    "no-touch-required",
    "no-user-rc",
    "no-x11-forwarding",
    "permitlisten",
    "permitopen",
    "port-forwarding",
    "tunnel",
    "user-rc",
    "x11-forwarding",
];

pub(in crate::server) struct AuthorizedKeys(Vec<Entry>);

/// One line of the file.
struct Entry {
    key: PublicKey,
    /// The key signs certificates, and is not itself let in.
    is_authority: bool,
    principals: Option<Vec<String>>,
    /// The patterns of `from=`.
    from: Option<Vec<String>>,
    expires: Option<DateTime<Utc>>,
}

/// Where and when somebody tries to log in.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub(super) address: IpAddr,
    pub(super) time: DateTime<Utc>,
}

impl AuthorizedKeys {
    pub(in crate::server) fn read(file: &Path) -> Result<Self, Phrase> {
        let bytes = read_bytes(file, MAX_BYTES).map_err(|error| error.to_phrase())?;
        Self::parse(&decode_text(&bytes)).map_err(|why| why.with("file", shown(file)))
    }

    /// Parses the file. The caller fills in the `{file}` placeholder of an error.
    fn parse(text: &str) -> Result<Self, Phrase> {
        let lines = (1usize..).zip(text.lines().map(str::trim));
        let entries = lines
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
            .map(|(number, line)| Entry::parse(line).map_err(|why| why.with("line", number)));
        match entries.collect::<Result<Vec<_>, _>>()? {
            none if none.is_empty() => Err(tr!("serve.no_keys")),
            entries => Ok(Self(entries)),
        }
    }

    pub(super) fn has_authority(&self) -> bool {
        self.0.iter().any(|entry| entry.is_authority)
    }

    pub(super) fn admits_key(&self, key: &PublicKey, attempt: Attempt) -> bool {
        let mut plain = self.0.iter().filter(|entry| !entry.is_authority);
        plain.any(|entry| entry.key.key_data() == key.key_data() && entry.allows(attempt))
    }

    pub(super) fn admits_certificate(
        &self,
        certificate: &Certificate,
        name: &str,
        attempt: Attempt,
    ) -> bool {
        // Refuse a certificate that has no terminal, or options that we cannot enforce.
        if !certificate.critical_options().is_empty()
            || !certificate.extensions().contains_key("permit-pty")
        {
            return false;
        }
        let time = attempt.time.timestamp().unsigned_abs();
        self.0
            .iter()
            .filter(|entry| entry.is_authority)
            .any(|entry| {
                let is_accepted = |principal: &String| match &entry.principals {
                    Some(accepted) => accepted.contains(principal),
                    None => principal == name,
                };
                entry.allows(attempt)
                    && certificate
                        .validate_at(time, [&entry.key.fingerprint(HashAlg::Sha256)])
                        .is_ok()
                    && certificate.valid_principals().iter().any(is_accepted)
            })
    }
}

impl Entry {
    fn parse(line: &str) -> Result<Self, Phrase> {
        let key_in = |text: &str| {
            let words = Vec::from_iter(text.split_whitespace().take(2));
            PublicKey::from_openssh(&words.join(" ")).ok()
        };
        let (options, key) = match key_in(line) {
            Some(key) => ("", key),
            None => {
                let options = split_unquoted(line, char::is_whitespace)[0];
                (
                    options,
                    key_in(&line[options.len()..]).ok_or(tr!("serve.bad_key"))?,
                )
            }
        };
        let mut entry = Self {
            key,
            is_authority: false,
            principals: None,
            from: None,
            expires: None,
        };
        let mut forbids_terminal = None;
        for option in split_unquoted(options, |c| c == ',')
            .into_iter()
            .filter(|it| !it.is_empty())
        {
            let unsupported = || tr!("serve.unsupported_option", option = excerpt(option));
            let (name, value) = option.split_once('=').unwrap_or((option, ""));
            let value = value
                .strip_prefix('"')
                .and_then(|value| value.strip_suffix('"'));
            let list = |value: &str| value.split(',').map(str::to_owned).collect();
            match (name.to_ascii_lowercase().as_str(), value) {
                ("cert-authority", None) => entry.is_authority = true,
                ("principals", Some(value)) if entry.principals.is_none() => {
                    entry.principals = Some(list(value))
                }
                ("from", Some(value))
                    if entry.from.is_none() && value.split(',').all(is_pattern) =>
                {
                    entry.from = Some(list(value))
                }
                ("expiry-time", Some(value)) => {
                    let time = expiry_time(value).ok_or_else(unsupported)?;
                    entry.expires = Some(entry.expires.map_or(time, |earlier| earlier.min(time)));
                }
                ("restrict" | "no-pty", None) => forbids_terminal = Some(option),
                ("pty", None) => forbids_terminal = None,
                (name, _) if IRRELEVANT.contains(&name) => {}
                _ => return Err(unsupported()),
            }
        }
        match forbids_terminal {
            Some(option) => Err(tr!("serve.no_terminal_option", option = option)),
            None if entry.principals.is_some() && !entry.is_authority => {
                Err(tr!("serve.unsupported_option", option = "principals"))
            }
            None => Ok(entry),
        }
    }

    fn allows(&self, attempt: Attempt) -> bool {
        let address = attempt.address.to_canonical();
        let is_from_listed = |patterns: &Vec<String>| {
            let mut negated = patterns
                .iter()
                .filter_map(|pattern| pattern.strip_prefix('!'));
            !negated.any(|pattern| matches(pattern, address))
                && patterns.iter().any(|pattern| matches(pattern, address))
        };
        self.expires.is_none_or(|end| attempt.time <= end)
            && self.from.as_ref().is_none_or(is_from_listed)
    }
}

/// Whether a `from=` pattern is valid. sshd rejects a network that has bits set past its prefix.
fn is_pattern(pattern: &str) -> bool {
    let network = pattern.trim_start_matches('!').parse::<IpNet>();
    !pattern.is_empty()
        && (!pattern.contains('/') || network.is_ok_and(|network| network == network.trunc()))
}

/// Whether `address` matches. Host names are not looked up, as with sshd's `UseDNS no`.
fn matches(pattern: &str, address: IpAddr) -> bool {
    match (pattern.parse::<IpNet>(), pattern.parse::<IpAddr>()) {
        (Ok(network), _) => network.contains(&address),
        (_, Ok(single)) => single == address,
        _ => WildMatch::new_case_insensitive(pattern).matches(&address.to_string()),
    }
}

/// `YYYYMMDD[HHMM[SS]]`, in local time unless it ends in `Z`.
fn expiry_time(text: &str) -> Option<DateTime<Utc>> {
    let digits = text.trim_end_matches(['Z', 'z']);
    let padded = [8, 12, 14]
        .contains(&digits.len())
        .then(|| format!("{digits:0<14}"))?;
    let time = NaiveDateTime::parse_from_str(&padded, "%Y%m%d%H%M%S").ok()?;
    match digits == text {
        true => Some(time.and_local_timezone(Local).earliest()?.to_utc()),
        false => Some(time.and_utc()),
    }
}

fn split_unquoted(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let (mut is_quoted, mut previous) = (false, ' ');
    let splits_here = |c| {
        is_quoted ^= c == '"' && previous != '\\';
        previous = c;
        !is_quoted && is_separator(c)
    };
    text.split(splits_here).collect()
}

#[cfg(test)]
mod tests {
    use russh::keys::ssh_key::certificate::Builder;
    use russh::keys::{Algorithm, PrivateKey};

    use super::*;

    fn new_key() -> PrivateKey {
        PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519).unwrap()
    }

    fn listed(options: &str, key: &PrivateKey) -> Result<AuthorizedKeys, String> {
        let text = format!(
            "# class\n{options} {} ann",
            key.public_key().to_openssh().unwrap()
        );
        AuthorizedKeys::parse(&text).map_err(|why| why.with("file", "keys").in_english())
    }

    fn attempt() -> Attempt {
        Attempt {
            address: [192, 0, 2, 7].into(),
            time: "2026-06-01T12:00:00Z".parse().unwrap(),
        }
    }

    #[test]
    fn options_narrow_access_as_they_do_for_sshd() {
        let key = new_key();
        for (options, is_admitted) in [
            ("", true),
            (r#"no-port-forwarding,environment="A=b, c \" d""#, true),
            ("restrict,pty", true),
            (r#"expiry-time="20200101""#, false),
            (r#"expiry-time="202606011159Z""#, false),
            (r#"Expiry-Time="20260601120001Z""#, true),
            (r#"expiry-time="20990101",expiry-time="20200101""#, false),
            (r#"from="192.0.2.1""#, false),
            (r#"from="10.0.0.0/8,192.0.2.0/24""#, true),
            (r#"from="192.0.2.?""#, true),
            (r#"from="*,!192.0.2.7""#, false),
            (r#"from="!10.0.0.1""#, false),
            (r#"from="*.example.org""#, false),
            ("cert-authority", false),
        ] {
            let keys = listed(options, &key).unwrap();
            assert_eq!(
                keys.admits_key(key.public_key(), attempt()),
                is_admitted,
                "{options}"
            );
            assert!(!keys.admits_key(new_key().public_key(), attempt()));
        }
    }

    #[test]
    fn an_option_that_cannot_be_honoured_is_named_with_its_line() {
        for option in [
            r#"command="ls""#,
            "verify-required",
            "no-pty",
            "restrict",
            r#"expiry-time="soon""#,
            r#"from="192.0.2.7/24""#,
            "from=*",
            "colour",
        ] {
            let why = listed(option, &new_key()).err().unwrap();
            assert!(
                why.starts_with("keys, line 2: ") && why.contains(option),
                "{why}"
            );
        }
    }

    #[test]
    fn a_certificate_needs_its_authority_its_name_and_its_time() {
        let (authority, user) = (new_key(), new_key());
        let now = attempt().time.timestamp().unsigned_abs();
        let signed = |signer: &PrivateKey, until: u64, option: Option<&str>| {
            let mut builder =
                Builder::new([0; 16], user.public_key().key_data().clone(), 0, until).unwrap();
            builder
                .valid_principal("ann")
                .unwrap()
                .extension("permit-pty", "")
                .unwrap();
            if let Some(option) = option {
                builder.critical_option(option, "x").unwrap();
            }
            builder.sign(signer).unwrap()
        };
        let admits = |options, certificate: &Certificate, name| {
            listed(options, &authority)
                .unwrap()
                .admits_certificate(certificate, name, attempt())
        };
        let good = signed(&authority, now + 1, None);
        assert!(admits("cert-authority", &good, "ann"));
        assert!(admits(r#"cert-authority,principals="ann,bo""#, &good, "cy"));
        assert!(!admits("cert-authority", &good, "bo") && !admits("", &good, "ann"));
        assert!(!admits(r#"cert-authority,principals="bo""#, &good, "ann"));
        assert!(!admits(r#"cert-authority,from="10.*""#, &good, "ann"));
        for bad in [
            signed(&user, now + 1, None),
            signed(&authority, now, None),
            signed(&authority, now + 1, Some("force-command")),
        ] {
            assert!(!admits("cert-authority", &bad, "ann"));
        }
    }
}
