//! The data that a server stores: its rooms, parties, tournaments and rated games.

use serde::{Deserialize, Serialize};

use crate::document::Document;
use crate::games::GameKind;
use crate::group::Member;
use crate::group::party::Party;
use crate::group::tournament::Tournament;
use crate::referee::ByPlayer;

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

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Group {
    Party(Party),
    Tournament(Tournament),
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct StoredGroup {
    /// The stem of its file's name.
    #[serde(skip)]
    pub(crate) id: String,
    pub(crate) name: String,
    /// Increases with every change, so that the newer of two copies can be found.
    pub(crate) revision: u64,
    #[serde(flatten)]
    pub(crate) group: Group,
}

/// How guests reach a party on the host's machine. It is kept so that their links outlast a restart.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct PartyLink {
    pub(crate) code: String,
    pub(crate) ssh_port: u16,
    pub(crate) web_port: u16,
}

/// What a server puts in its queue of writes.
#[derive(Clone, Debug)]
pub(crate) enum ClubWrite {
    Name(Member),
    Room(Box<StoredRoom>),
    Result(RatedGame),
    /// Moves a game from its room to its players' own folders.
    Archive(Box<StoredRoom>),
    Group(Box<StoredGroup>),
    /// Deletes the party or the tournament with this id.
    EndGroup(String),
}

impl ClubWrite {
    /// The id of the game, party or tournament that is written.
    pub(crate) fn id(&self) -> Option<&str> {
        match self {
            Self::Name(_) => None,
            Self::Room(room) | Self::Archive(room) => room.document.record.id.as_deref(),
            Self::Result(result) => Some(&result.id),
            Self::Group(stored) => Some(&stored.id),
            Self::EndGroup(id) => Some(id),
        }
    }
}
