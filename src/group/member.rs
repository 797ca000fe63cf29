//! Who somebody is.

use serde::{Deserialize, Serialize};

/// A person on a server, known by an SSH key, a browser's cookie or a visitor's secret.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Member {
    pub(crate) name: String,
    /// The SHA-256 fingerprint of their SSH key or their cookie, in hexadecimal. A visitor has none.
    pub(crate) key: Option<String>,
    /// The SHA-256 hash of the secret by which a visitor gets their seat back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) secret: Option<String>,
}

impl Member {
    pub(crate) fn is(&self, other: &Self) -> bool {
        (&self.key, &self.secret) == (&other.key, &other.secret) && self.has_name(&other.name)
    }

    /// Becomes `renamed` if that has the same key and another name. Returns whether it did.
    pub(super) fn update(&mut self, renamed: &Self) -> bool {
        let is_outdated = self.key == renamed.key && self != renamed;
        if is_outdated {
            self.clone_from(renamed);
        }
        is_outdated
    }

    /// Whether this is the member's name, ignoring letter case.
    pub(crate) fn has_name(&self, name: &str) -> bool {
        let letters = |name| str::chars(name).flat_map(char::to_lowercase);
        letters(&self.name).eq(letters(name))
    }
}
