//! What the app asks the world to do.

use std::sync::Arc;
use std::time::Duration;

use crate::ai::Budget;
use crate::coach::Scope;
use crate::document::{Document, FileId};
use crate::formats::Catalogue;
use crate::games::gomoku::Gomoku;
use crate::games::{AnyGame, AnyMove, AnyView, History, Point};
use crate::lobby::{ClientMessage, NewGame};
use crate::players::Lineup;
use crate::referee::{Player, Situation};
use crate::store::{Change, CustomGame};
use crate::text::Language;

#[derive(Debug, PartialEq)]
pub(crate) enum Effect {
    /// Starts a task in place of any that is running in its lane.
    Think(TaskId, Box<Task>, Budget),
    StopThinking(WorkerSlot),
    Store(Box<StoreRequest>),
    /// Puts text on the clipboard.
    Copy(String),
    Lobby(ClientMessage),
    /// Starts listening for a friend.
    Host(Box<Hosting>),
    StopHosting,
    Quit,
}

/// A table for the player and one friend.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hosting {
    pub(crate) game: NewGame,
    /// The friend reads this language, unless their `ssh` names another.
    pub(crate) language: Language,
    pub(crate) name: String,
    /// Other machines can reach it.
    pub(crate) is_on_network: bool,
}

/// Each thinks by itself, so that a hint or a review never holds up the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WorkerSlot {
    Opponent,
    Coach,
}

/// Names one request to think. An answer with any ticket but its lane's newest is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TaskId {
    pub(crate) slot: WorkerSlot,
    pub(super) number: u64,
}

/// Slow work for a thinking worker.
#[derive(Debug, PartialEq)]
pub(crate) enum Task {
    /// The answer comes no sooner than `min_delay`, so that each move is seen by itself.
    Move {
        lineup: Lineup,
        player: Player,
        situation: Situation,
        min_delay: Duration,
    },
    /// Finds the stones of a balanced opening, from a seed.
    Opening(Gomoku, u64),
    Hint(AnyView),
    /// A hint for whatever is due in a game.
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
    Puzzle {
        before: Gomoku,
        tried: Point,
        min_delay: Duration,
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

/// Work for the disk.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum StoreRequest {
    Autosave(Document),
    Save(Document),
    SaveAs {
        document: Document,
        name: String,
        replace: bool,
    },
    Rename {
        game: FileId,
        name: String,
    },
    Delete(FileId),
    Tidy,
    FindLatest,
    LoadProgress,
    LoadCustomGame,
    KeepCustomGame(CustomGame),
    List,
    Preview(Vec<FileId>),
    Open(Source),
    KeepAnalysis(Document),
    KeepReview(Document),
    WriteSetting(Change),
    RecordPuzzle {
        id: String,
        solved: bool,
    },
}

impl StoreRequest {
    /// The game that it writes, if it writes one.
    pub(crate) fn document(&self) -> Option<&Document> {
        match self {
            Self::Autosave(document)
            | Self::Save(document)
            | Self::SaveAs { document, .. }
            | Self::KeepAnalysis(document) => Some(document),
            _ => None,
        }
    }
}

/// Where a game is to be found.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    Stored(FileId),
    /// A path or a game, as the player typed it. Only this and a paste let an app name a path.
    Typed(String),
    Pasted(String),
    /// One of a file's several games, counting from 0.
    Listed(Arc<Catalogue>, usize),
}
