//! Positions that illustrate a game or a shape.

use crate::games::bingo::{self, Bingo};
use crate::games::gomoku::{self, Gomoku, Rule, Stone};
use crate::games::tictactoe::{Mark, TicTacToe};
use crate::games::{AnyGame, Game, Point, Seat, Size};

const DEAL: u64 = 3;
/// The sample's moves, as rows and columns from the centre.
const GOMOKU_MOVES: [(i8, i8); 13] = [
    (0, 0),
    (-1, 0),
    (-1, 1),
    (1, -1),
    (0, 1),
    (0, -1),
    (-1, -1),
    (1, 1),
    (1, 0),
    (-2, 1),
    (2, -1),
    (-2, 2),
    (2, 2),
];

#[rustfmt::skip]
const FIVE: [&str; 7] = [
    "...........",
    "...O...X...",
    "....OOX....",
    "...XOXO....",
    "....XXO....",
    "...X.......",
    "...........",
];

/// `game` after those of `moves` that are legal.
fn after<G: Game>(mut game: G, moves: impl IntoIterator<Item = G::Move>) -> G {
    for mv in moves {
        // A move is skipped if it is off a small board.
        game.play(mv).ok();
    }
    game
}

pub(super) fn bingo_opening(hidden: bool) -> AnyGame {
    bingo_with(&[(2, 2), (1, 1), (0, 3), (3, 3), (2, 0)], hidden)
}

pub(super) fn bingo_won() -> AnyGame {
    bingo_with(
        &[(0, 0), (1, 3), (1, 1), (2, 2), (4, 0), (3, 3), (4, 4)],
        false,
    )
}

pub(super) fn tictactoe_opening() -> AnyGame {
    tictactoe_with(&[(1, 1), (0, 0), (0, 2), (2, 0), (1, 0)])
}

pub(super) fn tictactoe_won() -> AnyGame {
    tictactoe_with(&[(1, 1), (0, 1), (0, 0), (2, 2), (2, 0), (1, 0), (0, 2)])
}

pub(super) fn gomoku_opening(size: Size) -> AnyGame {
    let centre = size.centre();
    let points = GOMOKU_MOVES.map(|(down, right)| {
        Point::new(
            centre.row.wrapping_add_signed(down),
            centre.column.wrapping_add_signed(right),
        )
    });
    after(
        Gomoku::new(gomoku::Setup::new(size, Rule::Freestyle)),
        points,
    )
    .into()
}

pub(super) fn gomoku_won() -> AnyGame {
    diagram(Rule::Freestyle, &FIVE).position
}

/// A deal in which these cells of the first card have been called.
fn bingo_with(cells: &[(u8, u8)], hidden: bool) -> AnyGame {
    let game = Bingo::new(bingo::Setup::deal(DEAL).with_hidden(hidden));
    let card = game.card(Seat::First).clone();
    after(
        game,
        cells
            .iter()
            .map(|&(row, column)| card.number_at(Point::new(row, column))),
    )
    .into()
}

fn tictactoe_with(squares: &[(u8, u8)]) -> AnyGame {
    after(
        TicTacToe::new(Mark::X),
        squares.iter().map(|&(row, column)| Point::new(row, column)),
    )
    .into()
}

pub(crate) struct Diagram {
    pub(crate) position: AnyGame,
    pub(crate) warned: Vec<Point>,
    pub(crate) offers: Vec<Point>,
    pub(crate) zone: Option<u8>,
}

/// Reads a diagram. `X` is Black, `O` White, `!` a warning and `*` an offer. Black is to move.
pub(crate) fn diagram(rule: Rule, rows: &[&str]) -> Diagram {
    let setup = gomoku::Setup::of_diagram(rows, rule, Stone::Black);
    Diagram {
        position: Gomoku::new(setup.expect("diagrams are small")).into(),
        warned: Point::marked_in(rows, '!'),
        offers: Point::marked_in(rows, '*'),
        zone: None,
    }
}
