//! Enums over the three games, so that the rest of the program is written once for all of them.

use serde::{Deserialize, Serialize};

use super::bingo::{self, Bingo};
use super::game::HistoryOnly;
use super::gomoku::{self, Gomoku, Rule};
use super::profile::{BoardView, Profile, Visibility};
use super::tictactoe::{self, TicTacToe};
use super::{AnyMove, Game, GameKind, IllegalMove, Outcome, ParseMoveError, Point, Seat, Size};
use crate::text::Phrase;

impl GameKind {
    pub(crate) fn profile(self) -> &'static Profile {
        match self {
            Self::Bingo => &bingo::PROFILE,
            Self::TicTacToe => &tictactoe::PROFILE,
            Self::Gomoku => &gomoku::PROFILE,
        }
    }

    pub(crate) fn label(self) -> Phrase {
        self.profile().name.clone()
    }
}

/// A position in any of the games, including hidden cards.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum AnyGame {
    Bingo(Bingo),
    TicTacToe(TicTacToe),
    Gomoku(Gomoku),
}

/// As much of a position as somebody may see. Players and screens are given nothing else.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) enum AnyView {
    Bingo(bingo::View),
    TicTacToe(TicTacToe),
    Gomoku(Gomoku),
}

/// Evaluates `$body` with `$game` bound to the game, or the view, inside.
macro_rules! with_game {
    ($any:expr, $game:ident => $body:expr) => {
        match $any {
            Self::Bingo($game) => $body,
            Self::TicTacToe($game) => $body,
            Self::Gomoku($game) => $body,
        }
    };
}

impl AnyGame {
    #[inline]
    pub(crate) fn view(&self, visibility: Visibility) -> AnyView {
        match self {
            Self::Bingo(game) => AnyView::Bingo(game.view(visibility)),
            Self::TicTacToe(game) => AnyView::TicTacToe(game.clone()),
            Self::Gomoku(game) => AnyView::Gomoku(game.clone()),
        }
    }

    pub(crate) fn as_gomoku(&self) -> Option<&Gomoku> {
        let Self::Gomoku(game) = self else {
            return None;
        };
        Some(game)
    }
}

/// The same queries that [`Game`] has, for a view.
impl AnyView {
    pub(crate) fn kind(&self) -> GameKind {
        with_game!(self, view => view.kind())
    }

    pub(crate) fn to_move(&self) -> Seat {
        with_game!(self, view => view.to_move())
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        with_game!(self, view => view.outcome())
    }

    pub(crate) fn legal_moves(&self) -> Vec<AnyMove> {
        match self {
            Self::Gomoku(game) if game.must_pass() => vec![AnyMove::Pass],
            _ => {
                with_game!(self, view => view.legal_moves().into_iter().map(AnyMove::from).collect())
            }
        }
    }

    pub(crate) fn check(&self, mv: AnyMove) -> Result<(), IllegalMove> {
        match (self, mv) {
            (Self::Gomoku(game), AnyMove::Pass) => game.check_pass(),
            _ => with_game!(self, view => view.check(mv.try_into()?)),
        }
    }

    pub(crate) fn move_name(&self, mv: AnyMove) -> String {
        with_game!(self, view => mv.try_into().map_or_else(|_| name_of_other(mv), |mv| view.move_name(mv)))
    }

    pub(crate) fn parse_move(&self, text: &str) -> Result<AnyMove, ParseMoveError> {
        with_game!(self, view => view.parse_move(text).map(AnyMove::from))
    }

    /// The rule, if the game is Gomoku.
    pub(crate) fn rule(&self) -> Option<Rule> {
        self.as_gomoku().map(Gomoku::rule)
    }

    pub(crate) fn as_gomoku(&self) -> Option<&Gomoku> {
        let Self::Gomoku(game) = self else {
            return None;
        };
        Some(game)
    }
}

impl BoardView for AnyView {
    fn grid(&self) -> Size {
        with_game!(self, view => view.grid())
    }

    fn move_at(&self, cell: Point, seat: Seat) -> Option<AnyMove> {
        with_game!(self, view => view.move_at(cell, seat))
    }

    fn cell_of(&self, mv: AnyMove, seat: Seat) -> Option<Point> {
        with_game!(self, view => view.cell_of(mv, seat))
    }

    fn side_name(&self, seat: Seat) -> Phrase {
        with_game!(self, view => view.side_name(seat))
    }

    fn variant(&self) -> Phrase {
        with_game!(self, view => view.variant())
    }

    fn is_fully_visible(&self) -> bool {
        with_game!(self, view => view.is_fully_visible())
    }
}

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
        match self {
            Self::Gomoku(game) if game.must_pass() => vec![AnyMove::Pass],
            _ => {
                with_game!(self, game => game.legal_moves().into_iter().map(AnyMove::from).collect())
            }
        }
    }

    fn check(&self, mv: AnyMove) -> Result<(), IllegalMove> {
        match (self, mv) {
            (Self::Gomoku(game), AnyMove::Pass) => game.check_pass(),
            _ => with_game!(self, game => game.check(mv.try_into()?)),
        }
    }

    fn play(&mut self, mv: AnyMove) -> Result<(), IllegalMove> {
        match (&mut *self, mv) {
            (Self::Gomoku(game), AnyMove::Pass) => game.pass(),
            _ => with_game!(self, game => game.play(mv.try_into()?)),
        }
    }

    fn move_name(&self, mv: AnyMove) -> String {
        with_game!(self, game => mv.try_into().map_or_else(|_| name_of_other(mv), |mv| game.move_name(mv)))
    }

    fn parse_move(&self, text: &str) -> Result<AnyMove, ParseMoveError> {
        match self {
            Self::Gomoku(_) if text.trim().eq_ignore_ascii_case(AnyMove::PASS_NAME) => {
                Ok(AnyMove::Pass)
            }
            _ => with_game!(self, game => game.parse_move(text).map(AnyMove::from)),
        }
    }

    fn take_back(&mut self, latest: AnyMove, proof: HistoryOnly) {
        match (&mut *self, latest) {
            (Self::Gomoku(game), AnyMove::Pass) => game.take_back_pass(),
            _ => with_game!(self, game => {
                game.take_back(latest.try_into().expect("this game accepted the move"), proof);
            }),
        }
    }
}

/// The name of a move that does not belong to the game, such as a pass.
fn name_of_other(mv: AnyMove) -> String {
    if mv == AnyMove::Pass {
        AnyMove::PASS_NAME
    } else {
        "?"
    }
    .to_owned()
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
