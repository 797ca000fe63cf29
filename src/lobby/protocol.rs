//! The messages between a client and the lobby. Every front end reaches a room only through these.
//!
//! A client says what it wants to do. The lobby deals, keeps the clocks and applies the rules, and
//! answers each person with a view that is made for them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Listing, Summary};
use crate::document::Document;
use crate::formats::save;
use crate::games::GameKind;
use crate::group::{party, tournament};
use crate::referee::{ByPlayer, Command, Difficulty, First, GameOptions, GameView, Player};
use crate::text::{Language, Phrase, tr};

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) enum ClientMessage {
    /// Asks for the list of rooms, now and whenever it changes.
    Browse,
    StopBrowsing,
    /// Goes back to the sender's seat if they have a game under way, or else to their party.
    Return,
    /// Takes the sender's own seat in a room, or the free one, or else watches.
    Enter(RoomId),
    /// Takes the sender's own seat in a room, or else watches.
    Watch(RoomId),
    /// Enters the room of this name. If there is none, opens it with these options.
    EnterOrOpen(String, GameOptions),
    /// Opens a new room. A number is added to the name if it is in use.
    Open(String, GameOptions, First),
    /// Opens a room that nobody else can sit in, for a game against this level.
    Challenge(Difficulty, GameOptions, First),
    /// Goes out of the room, the party or the tournament, and keeps any place in it.
    StepAway,
    /// Takes another name, and keeps every seat.
    Rename(String),
    /// Resigns a game that is under way. Before the sender's first move, it only frees the seat.
    Leave,
    InRoom(RoomCommand),
    /// Enters the party that the sender hosts, which is begun if there is none.
    OpenParty,
    EnterParty(String),
    InParty(party::Command),
    /// Makes a tournament. A number is added to the name if it is in use.
    OpenTournament(String, tournament::Rules),
    EnterTournament(String),
    InTournament(tournament::Command),
    /// Asks for a file of the sender's tournament, with its headings in this language.
    Export(tournament::Export, Language),
}

/// What a seated player asks of their room.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) enum RoomCommand {
    /// A command for the referee. Against a person, an undo is only proposed.
    Play(Command),
    AllowUndo,
    /// Proposes another game, or agrees to one.
    Rematch,
    /// Turns down the opponent's [`Proposal`].
    Decline,
    Say(ChatPhrase),
    /// Wins the game, because the opponent has been away for too long.
    ClaimWin,
    /// Ends the game without a result, because the opponent does not move.
    CallOff,
    /// The host gives the seat of a friend who is away to the newest watcher.
    HandOver,
}

#[derive(Debug, PartialEq, Deserialize, Serialize)]
pub(crate) enum ServerMessage {
    /// The receiver has entered this room.
    Entered(Box<RoomView>),
    /// The room has changed. The receiver may have left it meanwhile.
    Room(Box<RoomView>),
    EnteredParty(party::View),
    Party(party::View),
    EnteredTournament(tournament::View),
    Tournament(tournament::View),
    /// The name and the text of a file that was asked for.
    File(String, String),
    Said(Player, ChatPhrase),
    /// This player has turned down a draw or a proposal.
    Declined(Player),
    Listing(Arc<Listing>),
    /// The rooms in which the receiver has a game under way. It comes with the first listing.
    OwnRooms(Vec<Summary>),
    Renamed(String),
    /// The receiver's room or tournament has closed, for this reason.
    Closed(Phrase),
    Notice(Phrase),
    Refusal(Phrase),
}

/// A room as one person may see it.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct RoomView {
    pub(crate) id: RoomId,
    pub(crate) game: GameView,
    /// The whole game, to save or review. It is sent only once the game is over.
    #[serde(with = "save::optional")]
    pub(crate) finished: Option<Document>,
    pub(crate) presence: ByPlayer<Presence>,
    /// The score of the games in this room, this one included.
    pub(crate) wins: ByPlayer<usize>,
    pub(crate) draws: usize,
    pub(crate) watchers: usize,
    pub(crate) proposal: Option<(Player, Proposal)>,
    pub(crate) allowed: Allowed,
    /// The name of the tournament that the game is a part of, and its board there.
    pub(crate) tournament: Option<(String, tournament::Board)>,
}

impl RoomView {
    pub(crate) fn has_free_seat(&self) -> bool {
        self.presence.0.contains(&Presence::Vacant)
    }
    /// The opponent, if they wait for the receiver to allow an undo.
    pub(crate) fn undo_asked_by(&self) -> Option<Player> {
        let (by, proposal) = self.proposal?;
        (proposal == Proposal::Undo && self.game.controlled[by.other()]).then_some(by)
    }
}

/// What the receiver of a view may do now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Allowed {
    /// Move when it is their turn.
    pub(crate) play: bool,
    /// Undo, or ask to.
    pub(crate) undo: bool,
    pub(crate) hint: bool,
    pub(crate) resign: bool,
    /// Offer a draw, or answer the opponent's offer.
    pub(crate) draw: bool,
    pub(crate) say: bool,
    pub(crate) rematch: bool,
    pub(crate) claim_win: bool,
    pub(crate) call_off: bool,
    pub(crate) hand_over: bool,
    pub(crate) sit_down: bool,
}

/// Each game has rooms of its own.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub(crate) struct RoomId {
    pub(crate) name: String,
    pub(crate) game: GameKind,
}

impl RoomId {
    /// People pass a room's name on by voice, so its letter case is ignored.
    pub(crate) fn new(game: GameKind, name: &str) -> Self {
        let name = name.to_lowercase();
        Self { name, game }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) enum Presence {
    /// Nobody has taken the seat yet.
    Vacant,
    Present,
    Away,
    /// Away for so long that the opponent may claim the win.
    LongAway,
}

/// A request that needs the opponent's consent. Draw offers are kept by the match instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) enum Proposal {
    Undo,
    Rematch,
}

/// Chat has only set phrases, so each reader gets their own language and no moderator is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, Deserialize, Serialize)]
pub(crate) enum ChatPhrase {
    Hello,
    GoodLuck,
    WellPlayed,
    Oops,
    OneMoment,
    Thanks,
    GoodGame,
    Goodbye,
}

impl ChatPhrase {
    pub(crate) fn words(self) -> Phrase {
        match self {
            Self::Hello => tr!("remark.hello"),
            Self::GoodLuck => tr!("remark.good_luck"),
            Self::WellPlayed => tr!("remark.well_played"),
            Self::Oops => tr!("remark.oops"),
            Self::OneMoment => tr!("remark.one_moment"),
            Self::Thanks => tr!("remark.thanks"),
            Self::GoodGame => tr!("remark.good_game"),
            Self::Goodbye => tr!("remark.goodbye"),
        }
    }
}
