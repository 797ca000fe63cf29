//! The people at a server, and the rooms and results that are kept of them.

use serde::{Deserialize, Serialize};

use crate::document::Document;
use crate::games::GameKind;
use crate::referee::ByPlayer;

/// Somebody at a server.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Member {
    pub(crate) name: String,
    /// The SHA-256 fingerprint of their SSH key, in hexadecimal. A visitor has none.
    pub(crate) key: Option<String>,
    /// The SHA-256 hash of the secret by which a visitor gets their seat back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) secret: Option<String>,
}

impl Member {
    pub(crate) fn is(&self, other: &Self) -> bool {
        (&self.key, &self.secret) == (&other.key, &other.secret) && self.has_name(&other.name)
    }

    /// Letter case does not make another name.
    pub(crate) fn has_name(&self, name: &str) -> bool {
        let letters = |name| str::chars(name).flat_map(char::to_lowercase);
        letters(&self.name).eq(letters(name))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StoredRoom {
    pub(crate) name: String,
    /// `None` for a seat that is free.
    pub(crate) players: ByPlayer<Option<Member>>,
    pub(crate) document: Document,
    /// Grows with every change, so that the later of two copies can be told.
    pub(crate) revision: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RatedGame {
    pub(crate) id: String,
    pub(crate) game: GameKind,
    pub(crate) players: [Member; 2],
    /// The first player's: 1, 0.5 or 0.
    pub(crate) score: f64,
}

/// What a server puts in its queue of writes.
#[derive(Clone, Debug)]
pub(crate) enum ClubWrite {
    Name(Member),
    Room(Box<StoredRoom>),
    Result(RatedGame),
    /// The game goes from its room to its players' own folders.
    Archive(Box<StoredRoom>),
}

impl ClubWrite {
    pub(crate) fn game_id(&self) -> Option<&str> {
        match self {
            Self::Name(_) => None,
            Self::Room(room) | Self::Archive(room) => room.document.record.id.as_deref(),
            Self::Result(result) => Some(&result.id),
        }
    }
}
