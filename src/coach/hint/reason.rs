//! Why a move is good, in a player's words.

use crate::games::Direction;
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
    /// It brings a possible five of the player's up to this many stones.
    Builds(Line, usize),
    /// It adds to this many possible fives at once.
    BuildsSeveral(usize),
    /// It spoils a possible five in which the opponent has this many stones.
    Hinders(Line, usize),
    BuildsAndHinders {
        own: Line,
        theirs: Line,
    },
    /// It answers the threat of an exercise.
    Defends,
    /// The search likes it, and there is no simpler reason.
    BestFound,

    /// In an opening, it leaves both colours with equal chances.
    KeepsEven,
    StrongOffer,
    WeakestOffer,
    MustPass,
}

/// The way that a line runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    Row,
    Column,
    Diagonal,
}

impl From<Direction> for Line {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction { down: 0, .. } => Self::Row,
            Direction { right: 0, .. } => Self::Column,
            _ => Self::Diagonal,
        }
    }
}

impl Line {
    fn label(self) -> Phrase {
        match self {
            Self::Row => tr!("line.row"),
            Self::Column => tr!("line.column"),
            Self::Diagonal => tr!("line.diagonal"),
        }
    }
}

impl Reason {
    /// Whether the move is about the player's own lines, and whether about the opponent's.
    pub(super) fn concerns(self) -> [bool; 2] {
        use Reason::*;
        match self {
            Wins | TwoThreats | FinishesCard | Nearer(_) | MostPromising | MakesTwoInARow
            | OpenFour | Four | OpenThree | Builds(..) | BuildsSeveral(_) | ForcesWinIn(_) => {
                [true, false]
            }
            BlocksTwoInARow | BlocksFour | BlocksFourInVain | BlocksOpenThree | StopsTwoThreats
            | Hinders(..) | Defends => [false, true],
            FinishesBothCards | BuildsAndHinders { .. } => [true, true],
            _ => [false, false],
        }
    }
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
            Self::Builds(line, count) => tr!(
                "reason.builds",
                name = name,
                line = line.label(),
                count = count
            ),
            Self::BuildsSeveral(count) => tr!("reason.builds_several", name = name, count = count),
            Self::Hinders(line, count) => tr!(
                "reason.hinders",
                name = name,
                line = line.label(),
                count = count
            ),
            Self::BuildsAndHinders { own, theirs } => tr!(
                "reason.builds_and_hinders",
                name = name,
                own = own.label(),
                theirs = theirs.label()
            ),
            Self::Defends => tr!("reason.defends", name = name),
            Self::KeepsEven => tr!("reason.keeps_even", name = name),
            Self::StrongOffer => tr!("reason.strong_offer", name = name),
            Self::WeakestOffer => tr!("reason.weakest_offer", name = name),
            Self::MustPass => tr!("briefing.must_pass"),
            Self::BestFound => tr!("reason.best_found", name = name),
        }
    }
}
