//! Why a move is good, in a player's words.

use crate::games::bingo::Number;
use crate::text::{Phrase, tr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// The game is won with this move.
    Wins,
    /// The move wins against every defence.
    ForcesWin,
    /// The move wins against every defence, within this many of the player's own moves.
    ForcesWinIn(usize),
    TwoThreats,
    /// Every other move loses against best play.
    OnlyDefence,
    HoldsDraw,
    /// Every move loses against best play.
    Resists,

    /// It completes the player's card. With hidden cards, it may complete the other card too.
    FinishesCard,
    FinishesBothCards,
    /// It is safe, and this other number would lose at once.
    Avoids(Number),
    /// It takes the card one call nearer to winning, leaving this many.
    Nearer(usize),
    /// With hidden cards: it lies on the lines that, taken together, are nearest to full.
    MostPromising,

    BlocksTwoInARow,
    MakesTwoInARow,

    BlocksFour,
    /// It blocks a four, but the opponent can still make five elsewhere.
    BlocksFourInVain,
    BlocksOpenThree,
    /// The opponent would make two threats at once there.
    StopsTwoThreats,
    OpenFour,
    Four,
    OpenThree,
    /// It shares a possible five with another of the player's stones.
    Builds,
    /// It spoils a possible five of the opponent's.
    Hinders,
    /// The search likes it, and there is no simpler reason.
    BestFound,

    /// In an opening, it leaves both colours with equal chances.
    KeepsEven,
    StrongOffer,
    WeakestOffer,
    MustPass,
}

impl Reason {
    /// A whole sentence that names the move.
    pub(crate) fn describe(&self, move_name: &str) -> Phrase {
        let name = move_name;
        match *self {
            Self::Wins => tr!("reason.wins", name = name),
            Self::ForcesWin => tr!("reason.forces_win", name = name),
            Self::ForcesWinIn(moves) => tr!("reason.forces_win_in", name = name, moves = moves),
            Self::TwoThreats => tr!("reason.two_threats", name = name),
            Self::OnlyDefence => tr!("reason.only_defence", name = name),
            Self::HoldsDraw => tr!("reason.holds_draw", name = name),
            Self::Resists => tr!("reason.resists", name = name),
            Self::FinishesCard => tr!("reason.finishes_card", name = name),
            Self::FinishesBothCards => tr!("reason.finishes_both_cards", name = name),
            Self::Avoids(number) => tr!("reason.avoids", name = name, number = number),
            Self::Nearer(left) => tr!("reason.nearer", name = name, count = left),
            Self::MostPromising => tr!("reason.most_promising", name = name),
            Self::BlocksTwoInARow => tr!("reason.blocks_two_in_a_row", name = name),
            Self::MakesTwoInARow => tr!("reason.makes_two_in_a_row", name = name),
            Self::BlocksFour => tr!("reason.blocks_four", name = name),
            Self::BlocksFourInVain => tr!("reason.blocks_four_in_vain", name = name),
            Self::BlocksOpenThree => tr!("reason.blocks_open_three", name = name),
            Self::StopsTwoThreats => tr!("reason.stops_two_threats", name = name),
            Self::OpenFour => tr!("reason.open_four", name = name),
            Self::Four => tr!("reason.four", name = name),
            Self::OpenThree => tr!("reason.open_three", name = name),
            Self::Builds => tr!("reason.builds", name = name),
            Self::Hinders => tr!("reason.hinders", name = name),
            Self::KeepsEven => tr!("reason.keeps_even", name = name),
            Self::StrongOffer => tr!("reason.strong_offer", name = name),
            Self::WeakestOffer => tr!("reason.weakest_offer", name = name),
            Self::MustPass => tr!("briefing.must_pass"),
            Self::BestFound => tr!("reason.best_found", name = name),
        }
    }
}
