//! What a player may ask of the referee, and what comes of it.

use serde::{Deserialize, Serialize};

use super::{Act, Choice};
use crate::games::bingo::{Card, CardDraft};
use crate::games::{AnyMove, IllegalMove};
use crate::text::{Phrase, ToPhrase, tr};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) enum Command {
    /// Where fifth stones are being offered, it offers one.
    Move(AnyMove),
    Choose(Choice),
    /// Notes a Bingo card that is only partly written, so that it is kept with the game.
    Draft(CardDraft),
    Fill(Box<Card>),
    /// Back to the latest turn of a person; by one move where nobody is one.
    Undo,
    Redo,
    Resign,
    /// Where the other player has offered one, it accepts.
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
    /// Given on behalf of a program that made no move, with the reason.
    #[serde(skip)]
    Forfeit(Phrase),
    /// The coach has helped, so the result counts apart.
    TakeAdvice,
}

/// What a command did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum MatchEvent {
    Acted(Act),
    Drafted,
    Filled,
    /// So many moves and choices.
    Undone {
        acts: usize,
    },
    DrawOffered,
    DrawDeclined,
    Redone,
    /// The record's ending says how.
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
    /// With the side of the central square.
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
