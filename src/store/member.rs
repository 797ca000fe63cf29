//! The data that a server stores: its members, rooms and rated games.

use serde::{Deserialize, Serialize};

use crate::document::Document;
use crate::games::GameKind;
use crate::referee::ByPlayer;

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

    /// Whether this is the member's name, ignoring letter case.
    pub(crate) fn has_name(&self, name: &str) -> bool {
        let letters = |name| str::chars(name).flat_map(char::to_lowercase);
        letters(&self.name).eq(letters(name))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StoredRoom {
    pub(crate) name: String,
    /// Who holds each seat, or `None` if it is free.
    pub(crate) players: ByPlayer<Option<Member>>,
    pub(crate) document: Document,
    /// Increases with every change, so that the newer of two copies can be found.
    pub(crate) revision: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RatedGame {
    pub(crate) id: String,
    pub(crate) game: GameKind,
    pub(crate) players: [Member; 2],
    /// The first player's score: 1, 0.5 or 0.
    pub(crate) score: f64,
}

/// What a server puts in its queue of writes.
#[derive(Clone, Debug)]
pub(crate) enum ClubWrite {
    Name(Member),
    Room(Box<StoredRoom>),
    Result(RatedGame),
    /// Moves a game from its room to its players' own folders.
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
