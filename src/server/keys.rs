//! The host's key, and guests' keys.

use std::path::Path;

use russh::keys::ssh_key::{LineEnding, public::KeyData};
use russh::keys::{Algorithm, HashAlg, PrivateKey, PublicKey};

use crate::formats::decode_text;
use crate::store::{Store, read_bytes, shown};
use crate::text::{Phrase, ToPhrase, tr};

const LONGEST_KEY_LIST: u64 = 16 << 20;

pub(super) fn host_key(store: &Store) -> Result<PrivateKey, Phrase> {
    let make = || {
        let key = PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519);
        let text = key.and_then(|key| key.to_openssh(LineEnding::LF));
        text.expect("an Ed25519 key can be made and written")
            .to_string()
    };
    let (path, text) = store.host_key(make).map_err(|error| error.to_phrase())?;
    let key = PrivateKey::from_openssh(text.trim()).ok();
    key.filter(|key| !key.is_encrypted())
        .ok_or_else(|| tr!("serve.bad_host_key", file = shown(&path)))
}

/// As `ssh` shows it.
pub(super) fn fingerprint(key: &PublicKey) -> String {
    key.fingerprint(HashAlg::Sha256).to_string()
}

/// The same in hexadecimal, which any system takes as a folder's name.
pub(super) fn id(key: &PublicKey) -> String {
    let fingerprint = key.fingerprint(HashAlg::Sha256);
    let bytes = fingerprint.as_bytes().iter();
    bytes.map(|byte| format!("{byte:02x}")).collect()
}

/// Reads a file like OpenSSH's `authorized_keys`. Options before a key are passed over.
pub(super) fn listed(file: &Path) -> Result<Vec<KeyData>, Phrase> {
    let bytes = read_bytes(file, LONGEST_KEY_LIST).map_err(|error| error.to_phrase())?;
    let text = decode_text(&bytes);
    let lines = (1usize..).zip(text.lines().map(str::trim));
    let keys = lines
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        .map(|(number, line)| {
            let words = Vec::from_iter(line.split_whitespace());
            let key = words
                .windows(2)
                .find_map(|it| PublicKey::from_openssh(&it.join(" ")).ok());
            key.map(|key| key.key_data().clone())
                .ok_or_else(|| tr!("serve.bad_key", file = shown(file), line = number))
        });
    match keys.collect::<Result<Vec<_>, _>>()? {
        none if none.is_empty() => Err(tr!("serve.no_keys", file = shown(file))),
        keys => Ok(keys),
    }
}
