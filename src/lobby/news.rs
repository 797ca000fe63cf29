//! What a screen and the lobby say to each other.

use std::net::SocketAddr;
use std::sync::Arc;

use strum::VariantArray;

use super::Listing;
use crate::games::GameKind;
use crate::referee::{ByPlayer, Command, Player, Record};
use crate::text::{Phrase, tr};

/// Each game has rooms of its own.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RoomId {
    pub(crate) name: String,
    pub(crate) game: GameKind,
}

impl RoomId {
    /// A name is passed on by word of mouth, so its letter case does not count.
    pub(crate) fn new(game: GameKind, name: &str) -> Self {
        let name = name.to_lowercase();
        Self { name, game }
    }
}

/// The asker sets a game up, since that may take a search, which would hold up everybody here.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Request {
    /// For the listing, now and whenever it changes.
    Browse,
    StopBrowsing,
    /// To the asker's seat, if they have a game under way.
    Return,
    /// To their own seat there, to the free one, or else to watch.
    Enter(RoomId),
    /// To their own seat there, or else to watch.
    Watch(RoomId),
    /// Enters the room of this name, or opens it with this game.
    Meet(String, Box<Record>),
    /// A new room of about this name, with the asker as this player.
    Open(String, Box<Record>, Player),
    /// Gives up a game that is under way. Before the asker's first move, it only frees the seat.
    Leave,
    AtTable(RoomCommand),
}

/// What a player asks for at their table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum RoomCommand {
    /// An undo is only proposed.
    Command(Command),
    AllowUndo,
    /// Proposes this game, or agrees to play it.
    Rematch(Box<Record>),
    Decline,
    Say(ChatPhrase),
    /// The win, from an opponent who has stayed away.
    Claim,
    /// Ends the game without a result, because the opponent does not move.
    CallOff,
    /// A host gives the seat of a friend who is away to whoever came last to watch.
    HandOver,
}

/// What waits for the opponent's consent. The referee knows of draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proposal {
    Undo,
    Rematch,
}

/// Set phrases reach every reader in their own language, and need no moderator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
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

#[derive(Debug)]
pub(crate) enum News {
    /// The reader has come to this table.
    Seated(Box<TableView>),
    /// It has changed. The reader may have left it meanwhile.
    Table(Box<TableView>),
    Said(Player, ChatPhrase),
    /// This player has turned down a draw or a proposal.
    Declined(Player),
    Listing(Arc<Listing>),
    /// The reader's own program is listening for a friend.
    Listening(Invitation),
    /// The reader's table is gone, for this reason.
    Closed(Phrase),
    Notice(Phrase),
    Refusal(Phrase),
}

#[derive(Debug)]
pub(crate) struct TableView {
    /// Its reader is the one whose seat it is seen from; none for a watcher.
    pub(crate) record: Record,
    pub(crate) is_paused: bool,
    pub(crate) company: RoomView,
}

/// What there is to know of a table besides its game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RoomView {
    pub(crate) room: RoomId,
    pub(crate) presence: ByPlayer<Presence>,
    pub(crate) wins: ByPlayer<usize>,
    pub(crate) draws: usize,
    pub(crate) watchers: usize,
    pub(crate) proposal: Option<(Player, Proposal)>,
    /// The reader has waited long enough for a move.
    pub(crate) may_call_off: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    /// Nobody has taken the seat yet.
    Awaited,
    Present,
    Away,
    /// For so long that the opponent may claim the win.
    LongAway,
}

/// How a friend reaches the table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Invitation {
    pub(crate) code: String,
    /// The likeliest first; never none.
    pub(crate) addresses: Vec<SocketAddr>,
    pub(crate) fingerprint: String,
}

impl Invitation {
    pub(crate) fn command(&self, address: SocketAddr) -> String {
        format!("ssh -p {} {}@{}", address.port(), self.code, address.ip())
    }
}
