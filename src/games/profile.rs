//! What the screens need to know about a game besides its rules. Each game supplies its own.

use super::{AnyMove, Point, Seat, Size};
use crate::text::Phrase;

/// The texts and input style of one kind of game.
pub(crate) struct Profile {
    pub(crate) name: Phrase,
    /// How to win, in a sentence.
    pub(crate) goal: Phrase,
    /// The help page.
    pub(crate) rules: Phrase,
    /// The sentence that says how the game was won, after `{count}` moves.
    pub(crate) won_by: Phrase,
    pub(crate) drawn_by: Phrase,
    /// The game's table in `jargon.toml`, if it replaces the usual terms of a board game.
    pub(crate) jargon: Option<&'static str>,
    pub(crate) plain: PlainWords,
    pub(crate) digits: Digits,
    pub(crate) is_drawn_by_best_play: bool,
}

/// The prompts of `--plain`, the line-by-line mode.
pub(crate) struct PlainWords {
    /// Asks `{player}` for a move.
    pub(crate) question: Phrase,
    pub(crate) help: Phrase,
}

/// What the digit keys do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Digits {
    Unused,
    /// A digit moves the cursor to the cell with that number.
    PickCell,
    /// The digits are typed one after another to name a move, such as 17.
    SpellMove,
}

/// Whose hidden cards a viewer may see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Visibility {
    Everything,
    Own(Seat),
    Public,
}

/// What a player sees of a position. The defaults suit an open board whose moves are its points.
pub(crate) trait BoardView {
    /// The size of the grid that the cursor moves on.
    fn grid(&self) -> Size;

    /// The move that this seat's player makes by pressing Enter on `cell`.
    fn move_at(&self, cell: Point, _: Seat) -> Option<AnyMove> {
        Some(cell.into())
    }

    /// The cell where this seat's player sees `mv`.
    fn cell_of(&self, mv: AnyMove, _: Seat) -> Option<Point> {
        Point::try_from(mv)
            .ok()
            .filter(|&cell| self.grid().contains(cell))
    }

    /// What a seat is called in this game, such as "Black" or "X".
    fn side_name(&self, seat: Seat) -> Phrase;

    /// The game's settings in words, such as the rule and the board size.
    fn variant(&self) -> Phrase;

    /// Whether the view shows the whole position, with no card hidden.
    fn is_fully_visible(&self) -> bool {
        true
    }
}
