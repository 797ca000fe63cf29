//! The events that the app receives.

use std::path::PathBuf;
use std::sync::Arc;

use super::popup::{Purpose, Typed};
use super::{Invitation, Source, StoreRequest, TaskId};
use crate::coach::{
    Evaluation, Finding, Hint, Judgement, OwnPuzzle, PuzzleProgress, Statistics, Takeaway,
};
use crate::document::{Document, FileId};
use crate::explorer::Filter;
use crate::formats::{Catalogue, Opened, ReadProgress};
use crate::games::{AnyMove, GameKind, Point, Seat};
use crate::group::Offer;
use crate::keys::{Action, Key};
use crate::lobby::{ClientMessage, RoomCommand, ServerMessage};
use crate::referee::{Choice, Command, Difficulty, NodeId, Player};
use crate::store::{CustomGame, GameFile, SavedFile};
use crate::text::Phrase;

pub(crate) enum Event {
    Key(Key),
    Paste(String),
    /// A mouse click, as the input of whatever was under the pointer.
    Click(Input),
    /// The mouse has come over this place on the board.
    Hover(AnyMove),
    /// Time has passed, so clocks and animations need updating.
    Tick,
    /// The program is about to be suspended or to end.
    Away,
    Answer(TaskId, Answer),
    Store(StoreReply),
    Lobby(ServerMessage),
    /// This program has begun to listen for guests.
    Listening(Invitation),
    Warning(Phrase),
}

/// What the player asked for, by key, by mouse or through a popup.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Input {
    Action(Action),
    /// An action that the player has confirmed in a dialog.
    Confirmed(Action),
    /// A click on this row of the current list.
    Row(usize),
    /// A click on an arrow beside this row's value, which moves it by this many steps.
    Adjust(usize, isize),
    Tab(usize),
    /// Plays at this place on the board.
    Move(AnyMove),
    /// Takes the cursor to a place on the board.
    Aim(AnyMove),
    /// Shows the position after this many moves.
    Position(usize),
    /// Shows this position among the variations.
    Node(NodeId),
    /// Starts a game from the position shown, with the person in this seat.
    PlayOn(Seat, Difficulty),
    NewBoard(GameKind),
    /// Starts the same kind of game again, against this level.
    PlayAgainst(Difficulty),
    /// A command that this player gave in a dialog.
    Command(Player, Command),
    /// A character for a prompt or a search.
    Character(char),
    /// What was typed at a prompt.
    Typed(Purpose, String),
    /// Opens a prompt, from a dialog.
    Ask(Purpose),
    /// Chooses which games the explorer counts.
    Filter(Filter),
    /// Makes the explorer search the player's own games.
    OwnGames,
    /// A request to the disk that the player has confirmed.
    Store(Box<StoreRequest>),
    /// A command for the room, from a dialog.
    Room(RoomCommand),
    /// Something that a party or a tournament offers. Its question is asked first, if it has one.
    Offer(Box<Offer<ClientMessage>>),
    /// Invites a friend to this game. The user stays this player.
    KeepSide(Player),
}

/// The result of a [`Task`](super::Task).
#[derive(Debug)]
pub(crate) enum Answer {
    /// A program's command for its turn, which may be a forfeit.
    Turn(Player, Command),
    Opening(Vec<Point>),
    Hint(Option<Hint>),
    /// A hint for the choice of an opening.
    Choice(Choice),
    /// Progress of a review or an evaluation. More follows, until [`Answer::Done`].
    Reviewed(Finding),
    Evaluated(Evaluation),
    Done,
    /// Whether a second try was about as good as the best move.
    Retry(bool),
    Judged(Judgement),
    Takeaway(Takeaway),
}

/// The result of a [`StoreRequest`].
pub(crate) enum StoreReply {
    /// A game was saved. It holds the game's id and its file.
    Saved(Option<String>, SavedFile),
    /// The name is in use. Sending `replace` would overwrite that file.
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
    /// Why a guest has no space for another game, or `None` once they have space again.
    Full(Option<Phrase>),
    SettingWritten(PathBuf),
    Latest(Option<Box<Document>>),
    Progress(Box<Statistics>, PuzzleProgress, Vec<OwnPuzzle>),
    CustomGame(CustomGame),
    Listed(Vec<GameFile>),
    Previewed(FileId, Result<Box<Document>, Phrase>),
    Opened(Source, Box<Opened>),
    /// The games for the explorer.
    Collection(Arc<Catalogue>),
    /// This reading has ended, whether or not it worked.
    ReadingOver(ReadProgress),
    /// What was typed did not work, for this reason.
    Mistyped(Typed, Phrase),
    /// A file that the player asked for cannot be read.
    Unreadable(Phrase),
    Failed(Phrase),
}
