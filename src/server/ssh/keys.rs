//! The host's key, and guests' keys.

use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, HashAlg, PrivateKey, PublicKey};

use crate::store::{Store, shown};
use crate::text::{Phrase, ToPhrase, tr};

pub(in crate::server) fn host_key(store: &Store) -> Result<PrivateKey, Phrase> {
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

/// The key's fingerprint, as `ssh` shows it.
pub(in crate::server) fn fingerprint(key: &PublicKey) -> String {
    key.fingerprint(HashAlg::Sha256).to_string()
}

/// The fingerprint in hexadecimal, which is a valid folder name on every system.
pub(in crate::server) fn id(key: &PublicKey) -> String {
    hexadecimal(key.fingerprint(HashAlg::Sha256).as_bytes())
}

pub(in crate::server) fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
