//! Whichever game was chosen at run time. The rest of the program is written once, over this.

use super::bingo::{Bingo, Number};
use super::game::{HistoryOnly, Sealed};
use super::gomoku::Gomoku;
use super::tictactoe::TicTacToe;
use super::{Game, GameKind, IllegalMove, Outcome, ParseMoveError, Point, Seat};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum AnyGame {
    Bingo(Bingo),
    TicTacToe(TicTacToe),
    Gomoku(Gomoku),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AnyMove {
    Call(Number),
    Place(Point),
}

/// Evaluates `$body` with `$game` bound to the game inside.
macro_rules! with_game {
    ($any:expr, $game:ident => $body:expr) => {
        match $any {
            AnyGame::Bingo($game) => $body,
            AnyGame::TicTacToe($game) => $body,
            AnyGame::Gomoku($game) => $body,
        }
    };
}

impl Sealed for AnyGame {}

impl Game for AnyGame {
    type Move = AnyMove;

    fn kind(&self) -> GameKind {
        with_game!(self, game => game.kind())
    }

    fn to_move(&self) -> Seat {
        with_game!(self, game => game.to_move())
    }

    fn outcome(&self) -> Option<Outcome> {
        with_game!(self, game => game.outcome())
    }

    fn legal_moves(&self) -> Vec<AnyMove> {
        with_game!(self, game => game.legal_moves().into_iter().map(AnyMove::from).collect())
    }

    fn check(&self, mv: AnyMove) -> Result<(), IllegalMove> {
        with_game!(self, game => game.check(mv.try_into()?))
    }

    fn play(&mut self, mv: AnyMove) -> Result<(), IllegalMove> {
        with_game!(self, game => game.play(mv.try_into()?))
    }

    fn move_name(&self, mv: AnyMove) -> String {
        with_game!(self, game => mv.try_into().map_or_else(|_| "?".to_owned(), |mv| game.move_name(mv)))
    }

    fn parse_move(&self, text: &str) -> Result<AnyMove, ParseMoveError> {
        with_game!(self, game => game.parse_move(text).map(AnyMove::from))
    }

    fn take_back(&mut self, latest: AnyMove, proof: HistoryOnly) {
        with_game!(self, game => {
            game.take_back(latest.try_into().expect("this game accepted the move"), proof);
        });
    }
}

impl From<Bingo> for AnyGame {
    fn from(game: Bingo) -> Self {
        Self::Bingo(game)
    }
}

impl From<TicTacToe> for AnyGame {
    fn from(game: TicTacToe) -> Self {
        Self::TicTacToe(game)
    }
}

impl From<Gomoku> for AnyGame {
    fn from(game: Gomoku) -> Self {
        Self::Gomoku(game)
    }
}

impl From<Number> for AnyMove {
    fn from(number: Number) -> Self {
        Self::Call(number)
    }
}

impl From<Point> for AnyMove {
    fn from(point: Point) -> Self {
        Self::Place(point)
    }
}

impl TryFrom<AnyMove> for Number {
    type Error = IllegalMove;

    fn try_from(mv: AnyMove) -> Result<Self, IllegalMove> {
        match mv {
            AnyMove::Call(number) => Ok(number),
            AnyMove::Place(_) => Err(IllegalMove::WrongGame),
        }
    }
}

impl TryFrom<AnyMove> for Point {
    type Error = IllegalMove;

    fn try_from(mv: AnyMove) -> Result<Self, IllegalMove> {
        match mv {
            AnyMove::Place(point) => Ok(point),
            AnyMove::Call(_) => Err(IllegalMove::WrongGame),
        }
    }
}
