//! The side effects that the app asks the runtime to carry out.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use super::popup::{Purpose, Typed};
use crate::ai::Budget;
use crate::coach::{OwnPuzzle, Scope, Try};
use crate::document::{Document, FileId};
use crate::formats::{Catalogue, ReadProgress};
use crate::games::gomoku::Gomoku;
use crate::games::{AnyGame, AnyMove, AnyView, History, Seat};
use crate::lobby::{ClientMessage, NewGame};
use crate::players::Lineup;
use crate::referee::{Player, Situation};
use crate::store::{Change, CustomGame, MenuChange};
use crate::text::Language;

#[derive(Debug, PartialEq)]
pub(crate) enum Effect {
    /// Starts a task, and cancels any other in the same [`WorkerSlot`].
    Think(TaskId, Box<Task>, Budget),
    StopThinking(WorkerSlot),
    Store(Box<StoreRequest>),
    /// Puts text on the clipboard.
    Copy(String),
    Lobby(ClientMessage),
    /// Starts listening for guests.
    Host(Box<Hosting>),
    StopHosting,
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Hosted {
    /// A game for one friend.
    Game(NewGame),
    /// A party, with the address of its page if one was asked for.
    Party(Option<SocketAddr>),
}

/// A request to let people at other screens in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hosting {
    pub(crate) what: Hosted,
    /// A guest reads this language, unless their `ssh` names another.
    pub(crate) language: Language,
    pub(crate) name: String,
    /// Whether to listen on the network, rather than on this machine only.
    pub(crate) is_on_network: bool,
}

/// Each slot runs one task at a time, so that a hint or a review never delays the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WorkerSlot {
    Opponent,
    Coach,
}

/// Identifies a task. Only the answer to the newest task of each slot is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TaskId {
    pub(crate) slot: WorkerSlot,
    pub(crate) number: u64,
}

/// Slow work for the engine or the coach.
#[derive(Debug, PartialEq)]
pub(crate) enum Task {
    /// Chooses a computer's move. The answer waits for `min_delay`, so that each move is seen.
    Move {
        lineup: Lineup,
        player: Player,
        situation: Situation,
        min_delay: Duration,
    },
    /// Finds the stones of a balanced opening, from a seed.
    Opening(Gomoku, u64),
    Hint(AnyView),
    /// Finds a hint: a move, or a choice in an opening.
    Advise(Situation),
    Review {
        history: History<AnyGame>,
        scope: Scope,
    },
    Evaluate(AnyGame),
    Retry {
        before: AnyGame,
        tried: AnyMove,
        better: AnyMove,
    },
    Judge {
        attempt: Try,
        min_delay: Duration,
    },
    /// Finds what the player in `seat` can learn from a finished game.
    Takeaway {
        history: History<AnyGame>,
        seat: Seat,
        opening: usize,
    },
}

impl Task {
    pub(super) fn slot(&self) -> WorkerSlot {
        match self {
            Self::Move { .. } | Self::Opening(..) => WorkerSlot::Opponent,
            _ => WorkerSlot::Coach,
        }
    }
}

/// A request to read or write the user's files.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum StoreRequest {
    Autosave(Document),
    Save(Document),
    SaveAs(SaveAs),
    Rename { game: FileId, name: String },
    Delete(FileId),
    CleanUp,
    FindLatest,
    LoadProgress,
    LoadCustomGame,
    SaveCustomGame(CustomGame),
    List,
    Preview(Vec<FileId>),
    Open(Source, ReadProgress),
    AutosaveAnalysis(Document),
    SaveReview(Document),
    WriteSetting(Change),
    ChangeMenu(MenuChange),
    AddOwnPuzzles(Vec<OwnPuzzle>),
    RecordPuzzle { id: String, solved: bool },
}

impl StoreRequest {
    /// The game that this request writes, if any.
    pub(crate) fn document(&self) -> Option<&Document> {
        match self {
            Self::Autosave(document)
            | Self::Save(document)
            | Self::SaveAs(SaveAs { document, .. })
            | Self::AutosaveAnalysis(document) => Some(document),
            _ => None,
        }
    }

    /// What the player typed to make this request, if anything.
    pub(crate) fn typed(&self) -> Option<Typed> {
        match self {
            Self::SaveAs(request) => Some((request.purpose, request.name.clone())),
            Self::Rename { name, .. } => Some((Purpose::NewName, name.clone())),
            _ => None,
        }
    }
}

/// A request to write under a name or a path that the player has typed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SaveAs {
    pub(crate) document: Document,
    pub(crate) name: String,
    /// The prompt at which the name was typed.
    pub(crate) purpose: Purpose,
    /// Only the last position is wanted, as a picture or a diagram.
    pub(crate) is_position: bool,
    pub(crate) replace: bool,
}

/// Where to read a game from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    Stored(FileId),
    /// A path or a game's text, as the player typed it. The app names a path in no other way.
    Typed(String),
    Pasted(String),
    /// One of a collection's games, counting from 0.
    Listed(Arc<Catalogue>, usize),
    /// The file or folder, as the player typed it, that the explorer is to search.
    Collection(String),
    /// The player's stored games, for the explorer.
    OwnGames,
}

impl Source {
    /// What the player typed to name this, if anything.
    pub(crate) fn typed(&self) -> Option<Typed> {
        match self {
            Self::Typed(text) => Some((Purpose::FileToOpen, text.clone())),
            Self::Collection(path) => Some((Purpose::Collection, path.clone())),
            _ => None,
        }
    }
}
