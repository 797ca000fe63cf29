//! What can happen to the app.

use std::path::PathBuf;

use super::keys::Action;
use super::{Hosting, Invitation, Source, StoreRequest, TaskId};
use crate::coach::{Evaluation, Finding, Hint, PuzzleAnswer, PuzzleProgress, Statistics};
use crate::document::{Document, FileId};
use crate::formats::Opened;
use crate::games::{AnyMove, GameKind, Point, Seat};
use crate::lobby::{RoomCommand, ServerMessage};
use crate::referee::{Choice, Command, Difficulty, NodeId, Player};
use crate::store::{CustomGame, GameFile, SavedFile};
use crate::text::Phrase;

pub(crate) enum Event {
    Key(Key),
    Paste(String),
    /// A click, already turned into what lay under it.
    Click(Input),
    /// The mouse has come over this place on the board.
    Hover(AnyMove),
    /// Only time has passed.
    Tick,
    /// The program is about to be suspended or ended.
    Away,
    Answer(TaskId, Answer),
    Store(StoreReply),
    Lobby(ServerMessage),
    /// This program has begun to listen for a friend.
    Listening(Invitation),
    Warning(Phrase),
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
    Tab,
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
    /// A position among the variations.
    Node(NodeId),
    /// A game from the position shown, with the person in this seat.
    PlayOn(Seat, Difficulty),
    NewBoard(GameKind),
    /// For the referee, from a dialog that asked this player.
    Command(Player, Command),
    /// A character for a prompt or a search.
    Character(char),
    /// What was typed at a prompt.
    Typed(super::popup::Purpose, String),
    /// Work for the disk that waited for the player's word.
    Store(Box<StoreRequest>),
    /// For the lobby, from a dialog at a table.
    Room(RoomCommand),
    /// A friend is to be invited to this game, and the player keeps this side of it.
    KeepSide(Player),
    /// The player has said who may reach the table.
    Host(Box<Hosting>),
}

/// What the thinking worker found.
#[derive(Debug)]
pub(crate) enum Answer {
    /// What a program does, or its forfeit.
    Turn(Player, Command),
    Opening(Vec<Point>),
    Hint(Option<Hint>),
    /// A hint for the choice of an opening.
    Choice(Choice),
    /// More answers follow these two, up to [`Answer::Done`].
    Reviewed(Finding),
    Evaluated(Evaluation),
    Done,
    /// Whether a second try was about as good as the best move.
    Retry(bool),
    Puzzle(PuzzleAnswer),
}

/// What came of an [`StoreRequest`].
pub(crate) enum StoreReply {
    /// With the id of the game that was saved.
    Saved(Option<String>, SavedFile),
    /// The name is in use; `replace` would take it all the same.
    NameTaken {
        why: Phrase,
        replace: Box<StoreRequest>,
    },
    Renamed {
        from: FileId,
        to: FileId,
    },
    Deleted(FileId),
    AutosaveFailed(Phrase),
    /// An autosave has worked, after one that failed.
    AutosaveRecovered,
    /// Why a guest may begin no more games, or `None` once they may again.
    Full(Option<Phrase>),
    SettingWritten(PathBuf),
    Latest(Option<Box<Document>>),
    Progress(Box<Statistics>, PuzzleProgress),
    CustomGame(CustomGame),
    Listed(Vec<GameFile>),
    Previewed(FileId, Result<Box<Document>, Phrase>),
    Opened(Source, Box<Opened>),
    /// A file that the player asked for cannot be read.
    Unreadable(Phrase),
    Failed(Phrase),
}
