//! What can happen to the app.

use std::path::PathBuf;

use super::keys::Action;
use super::{Source, StoreRequest, Ticket};
use crate::coach::{Assessment, Hint, PuzzleAnswer, PuzzleProgress, Statistics};
use crate::formats::Opened;
use crate::games::AnyMove;
use crate::referee::{Command, GameId, Player, Record};
use crate::store::{GameFile, Receipt};
use crate::text::Phrase;

pub(crate) enum Event {
    Key(Key),
    #[cfg_attr(windows, allow(dead_code, reason = "a console sends a paste as keys"))]
    Paste(String),
    /// A click, already turned into what lay under it.
    Click(Input),
    /// The mouse has come over this place on the board.
    Hover(AnyMove),
    Answer(Ticket, Answer),
    Store(StoreReply),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Up,
    Down,
    Left,
    Right,
    Enter,
    Escape,
    Backspace,
    Home,
    End,
    PageUp,
    PageDown,
    /// Ctrl-C.
    Interrupt,
    Char(char),
}

/// What the player asked for, by key, by mouse or through a popup.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Input {
    Action(Action),
    /// An action that the player has been asked about.
    Confirmed(Action),
    /// A row of the list in front.
    Row(usize),
    /// An arrow beside the value in a row.
    Adjust {
        row: usize,
        step: isize,
    },
    Tab(usize),
    /// A place on the board.
    Move(AnyMove),
    /// Takes the cursor to a place on the board.
    Aim(AnyMove),
    /// The position after this many moves.
    Position(usize),
    /// A character for a prompt.
    Character(char),
    /// What was typed at a prompt.
    Typed(super::popup::Purpose, String),
    /// Work for the disk that waited for the player's word.
    Request(Box<StoreRequest>),
}

/// What the thinking worker found.
#[derive(Debug)]
pub(crate) enum Answer {
    /// A program's move, or its forfeit.
    Turn(Player, Command),
    Hint(Option<Hint>),
    /// One position of a review; more answers follow.
    Assessed {
        moves: usize,
        assessment: Assessment,
    },
    Reviewed,
    /// Whether a second try was about as good as the best move.
    Retry(bool),
    Puzzle(PuzzleAnswer),
}

/// What came of an [`StoreRequest`].
pub(crate) enum StoreReply {
    /// With the id of the game that was saved.
    Saved(Option<String>, Receipt),
    /// The name is in use; `replace` would take it all the same.
    NameTaken {
        why: Phrase,
        replace: Box<StoreRequest>,
    },
    Renamed {
        from: GameId,
        to: GameId,
    },
    Deleted(GameId),
    AutosaveFailed(Phrase),
    /// An autosave has worked, after one that failed.
    AutosaveRecovered,
    SettingWritten(PathBuf),
    Latest(Option<Box<Record>>),
    Progress(Box<Statistics>, PuzzleProgress),
    Listed(Vec<GameFile>),
    Previewed(GameId, Result<Box<Record>, Phrase>),
    /// `chosen` tells whether the player has picked among the file's games.
    Opened {
        source: Source,
        opened: Box<Opened>,
        chosen: bool,
    },
    /// A file that the player asked for cannot be read.
    Unreadable(Phrase),
    Failed(Phrase),
}
