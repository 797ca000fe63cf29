//! What the arcade needs of a game besides its rules. Each game answers in its own module.

use super::{AnyMove, Point, Seat, Size};
use crate::text::Phrase;

/// What is the same in every game of one kind.
pub(crate) struct Profile {
    pub(crate) name: Phrase,
    /// How to win, in a sentence.
    pub(crate) goal: Phrase,
    /// The help page.
    pub(crate) rules: Phrase,
    /// How the board decides a game, after `{count}` moves.
    pub(crate) won_by: Phrase,
    pub(crate) drawn_by: Phrase,
    /// Its table in `jargon.toml`, if the words of a board game do not suit it.
    pub(crate) jargon: Option<&'static str>,
    pub(crate) plain: PlainWords,
    pub(crate) digits: Digits,
    pub(crate) is_drawn_by_best_play: bool,
}

/// The words of line-by-line play.
pub(crate) struct PlainWords {
    /// Takes a `{player}`.
    pub(crate) question: Phrase,
    pub(crate) help: Phrase,
}

/// What the digit keys do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Digits {
    Unused,
    /// Each takes the cursor to the cell of that number.
    PickCell,
    /// Together they are the name of a move.
    SpellMove,
}

/// Whose secrets somebody may see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Visibility {
    Everything,
    Own(Seat),
    Public,
}

/// What a player sees of a position. The defaults suit an open board whose moves are its points.
pub(crate) trait BoardView {
    /// The cells that a cursor walks.
    fn grid(&self) -> Size;

    /// The move that the side in this seat would make at `cell`.
    fn move_at(&self, cell: Point, _: Seat) -> Option<AnyMove> {
        Some(cell.into())
    }

    /// Where the side in this seat finds `mv`.
    fn cell_of(&self, mv: AnyMove, _: Seat) -> Option<Point> {
        Point::try_from(mv)
            .ok()
            .filter(|&cell| self.grid().contains(cell))
    }

    /// A seat named by what it plays, whoever sits there.
    fn side_name(&self, seat: Seat) -> Phrase;

    /// What sets this game apart from others of its kind.
    fn variant(&self) -> Phrase;

    /// Whether nothing has been kept from the viewer.
    fn is_whole(&self) -> bool {
        true
    }
}
