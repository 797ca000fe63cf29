//! The random codes that let a friend in, give a visitor their seat back, and tell browsers apart.

use rand::seq::IndexedRandom;
use russh::keys::HashAlg;

/// Thirty-two characters that are hard to confuse. Each gives five bits.
const ALPHABET: &[u8; 32] = b"23456789abcdefghijkmnpqrstuvwxyz";
const LENGTH: usize = 10;
/// Separates a name from its secret. Shells and `ssh` give it no meaning.
const SEPARATOR: char = '+';

pub(super) fn random() -> String {
    let mut rng = rand::rng();
    let signs = ALPHABET.choose_iter(&mut rng).into_iter().flatten();
    signs.take(LENGTH).map(|&sign| char::from(sign)).collect()
}

/// A browser's secret. Nobody types it, so it can be three times as long.
pub(super) fn for_browser() -> String {
    [(); 3].map(|()| random()).concat()
}

/// Whether `text` is this many secrets in a row.
pub(super) fn is_well_formed(text: &str, secrets: usize) -> bool {
    text.len() == secrets * LENGTH && text.bytes().all(|sign| ALPHABET.contains(&sign))
}

/// The key that a browser is known by, if `secret` is one from [`for_browser`].
pub(super) fn browser_key(secret: &str) -> Option<String> {
    is_well_formed(secret, 3).then(|| hash(secret))
}

/// The name and the secret in a login such as `sam+k7mq2xw9ph`.
pub(super) fn split(login: &str) -> (&str, Option<&str>) {
    match login.rsplit_once(SEPARATOR) {
        Some((name, secret)) if is_well_formed(secret, 1) => (name, Some(secret)),
        _ => (login, None),
    }
}

pub(super) fn login_with_secret(name: &str, secret: &str) -> String {
    format!("{name}{SEPARATOR}{secret}")
}

/// The hash that the server stores in place of a secret.
pub(super) fn hash(secret: &str) -> String {
    super::ssh::keys::hexadecimal(&HashAlg::Sha256.digest(secret.as_bytes()))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_secret_has_fifty_bits_and_is_found_after_any_name() {
        assert_eq!(HashSet::from(*ALPHABET).len().ilog2() as usize * LENGTH, 50);
        let secrets: HashSet<_> = (0..100).map(|_| random()).collect();
        assert_eq!(secrets.len(), 100);
        for secret in secrets {
            assert_eq!(
                split(&login_with_secret("c++", &secret)),
                ("c++", Some(secret.as_str()))
            );
        }
        assert_eq!(split("c++"), ("c++", None));
    }
}
