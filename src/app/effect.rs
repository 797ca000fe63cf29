//! What the app asks the world to do.

use std::path::PathBuf;
use std::time::Duration;

use crate::ai::Budget;
use crate::formats::Record;
use crate::games::gomoku::Gomoku;
use crate::games::{AnyGame, AnyMove, BySeat, History, Point};
use crate::players::PlayerSpec;
use crate::store::Change;

#[derive(Debug, PartialEq)]
pub(crate) enum Effect {
    /// Starts a job in place of any that is running.
    Think(Ticket, Box<Job>, Budget),
    StopThinking,
    Store(Box<Errand>),
    Quit,
}

/// Names one request to think. An answer with any ticket but the newest is dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ticket(u64);

impl Ticket {
    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// Slow work for the thinking worker.
#[derive(Debug, PartialEq)]
pub(crate) enum Job {
    /// The answer comes no sooner than `beat`, so that each move is seen by itself.
    Move {
        history: History<AnyGame>,
        seating: Seating,
        beat: Duration,
    },
    Hint(AnyGame),
    Review(History<AnyGame>),
    Retry {
        before: AnyGame,
        tried: AnyMove,
    },
    Puzzle {
        before: Gomoku,
        tried: Point,
        beat: Duration,
    },
}

/// Who plays one game. The worker keeps its players for as long as this stays the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Seating {
    pub(crate) players: BySeat<PlayerSpec>,
    pub(crate) seeds: BySeat<u64>,
}

/// Work for the disk. Errands are run in order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Errand {
    Autosave(Record),
    Save(Record),
    SaveAs {
        record: Record,
        name: String,
        replace: bool,
    },
    FindLatest,
    LoadProgress,
    List,
    Preview(Vec<PathBuf>),
    /// `game` picks one of a file's several games, counting from 0.
    Open {
        file: PathBuf,
        game: Option<usize>,
    },
    WriteSetting(Change),
    RecordPuzzle {
        id: String,
        solved: bool,
    },
}
