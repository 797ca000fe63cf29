//! The commands that players give to a match, and the events and refusals that they get back.

use serde::{Deserialize, Serialize};

use super::{Act, Choice};
use crate::games::bingo::{Card, CardDraft};
use crate::games::{AnyMove, IllegalMove};
use crate::text::{Phrase, ToPhrase, tr};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) enum Command {
    /// Plays a move. In Taraguchi-10's offer of ten fifth stones, it adds one to the offer.
    Move(AnyMove),
    Choose(Choice),
    /// Stores a partly written Bingo card, so that it is saved with the game.
    Draft(CardDraft),
    Fill(Box<Card>),
    /// Takes back moves until it is a person's turn. Between two programs it takes back one move.
    Undo,
    Redo,
    Resign,
    /// Offers a draw, or accepts one if the opponent has offered it.
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
    /// Loses the game for a program that gave no move, with the reason.
    #[serde(skip)]
    Forfeit(Phrase),
    /// Records that a hint was used, so that the statistics count the game as assisted.
    TakeAdvice,
}

/// What a command did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum MatchEvent {
    Acted(Act),
    Drafted,
    Filled,
    /// This many moves and opening choices were taken back.
    Undone {
        acts: usize,
    },
    DrawOffered,
    DrawDeclined,
    Redone,
    /// The game is over. [`Record::ending`](super::Record::ending) says how it ended.
    Ended,
    Advised,
}

/// Why a command changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    Illegal(IllegalMove),
    NotYourTurn,
    NothingToUndo,
    NothingToRedo,
    Paused,
    CardNotFilled,
    MustChoose,
    NoSuchChoice,
    /// The stone must be inside the central square, whose side is given.
    OutsideSquare(u8),
    OfferedAlready,
    MirrorsAnOffer,
    NotOffered,
    NoPass,
    NoDrawOffered,
}

impl From<IllegalMove> for Refusal {
    fn from(illegal: IllegalMove) -> Self {
        Self::Illegal(illegal)
    }
}

impl ToPhrase for Refusal {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Illegal(illegal) => illegal.to_phrase(),
            Self::NotYourTurn => tr!("play.not_your_turn"),
            Self::NothingToUndo => tr!("play.nothing_to_undo"),
            Self::NothingToRedo => tr!("play.nothing_to_redo"),
            Self::Paused => tr!("play.paused"),
            Self::CardNotFilled => tr!("refusal.card_not_filled"),
            Self::MustChoose => tr!("refusal.must_choose"),
            Self::NoSuchChoice => tr!("refusal.no_such_choice"),
            Self::OutsideSquare(1) => tr!("refusal.off_centre"),
            Self::OutsideSquare(side) => tr!("refusal.outside_square", side = *side),
            Self::OfferedAlready => tr!("refusal.offered_already"),
            Self::MirrorsAnOffer => tr!("refusal.mirrors_an_offer"),
            Self::NotOffered => tr!("refusal.not_offered"),
            Self::NoPass => tr!("refusal.no_pass"),
            Self::NoDrawOffered => tr!("refusal.no_draw_offered"),
        }
    }
}
