//! Tic-Tac-Toe: three in a row on a 3x3 board.
//!
//! ```
//! use inarow::games::tictactoe::{Mark, TicTacToe};
//! use inarow::games::{Game, Outcome, Seat};
//!
//! // X O -
//! // - X O
//! // - - X
//! let mut game = TicTacToe::new(Mark::X);
//! for square in ["1 1", "1 2", "2 2", "2 3", "3 3"] {
//!     game.play(game.parse_move(square)?)?;
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Win(Seat::First)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::game::HistoryOnly;
use super::notation::excerpt;
use super::profile::{BoardView, Digits, PlainWords, Profile};
use super::{Game, GameKind, IllegalMove, Outcome, ParseMoveError, Point, Seat, Size};
use crate::text::{Phrase, ToPhrase, fold_to_ascii, tr, verbatim};

pub(crate) const SIZE: Size = Size::square(3);

pub(super) static PROFILE: Profile = Profile {
    name: tr!("game.tictactoe"),
    goal: tr!("goal.tictactoe"),
    rules: tr!("help.tictactoe"),
    won_by: tr!("result.won_tictactoe"),
    drawn_by: tr!("result.no_room"),
    jargon: None,
    plain: PlainWords {
        question: tr!("plain.ask_tictactoe"),
        help: tr!("plain.help_tictactoe"),
    },
    digits: Digits::PickCell,
    is_drawn_by_best_play: true,
};

/// The three rows, three columns and two diagonals.
pub(crate) const LINES: [[Point; 3]; 8] = {
    const fn line(squares: [u8; 3]) -> [Point; 3] {
        let [a, b, c] = squares;
        [
            Point::new(a / 3, a % 3),
            Point::new(b / 3, b % 3),
            Point::new(c / 3, c % 3),
        ]
    }
    [
        line([0, 1, 2]),
        line([3, 4, 5]),
        line([6, 7, 8]),
        line([0, 3, 6]),
        line([1, 4, 7]),
        line([2, 5, 8]),
        line([0, 4, 8]),
        line([2, 4, 6]),
    ]
};

/// What a player writes in a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, Deserialize, Serialize)]
#[strum(ascii_case_insensitive)]
pub enum Mark {
    /// A cross.
    X,
    /// A nought.
    O,
}

verbatim!(Mark);

/// A position in Tic-Tac-Toe.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct TicTacToe {
    first_mark: Mark,
    squares: [Option<Seat>; 9],
}

impl TicTacToe {
    /// An empty board, on which `first_mark` is written first.
    pub fn new(first_mark: Mark) -> Self {
        Self {
            first_mark,
            squares: [None; 9],
        }
    }

    /// The mark that `seat` writes.
    pub fn mark_of(&self, seat: Seat) -> Mark {
        match (seat, self.first_mark) {
            (Seat::First, mark) => mark,
            (Seat::Second, Mark::X) => Mark::O,
            (Seat::Second, Mark::O) => Mark::X,
        }
    }

    /// The mark in `square`, if any.
    pub fn mark_at(&self, square: Point) -> Option<Mark> {
        self.owner(square).map(|seat| self.mark_of(seat))
    }

    pub(crate) fn owner(&self, square: Point) -> Option<Seat> {
        SIZE.contains(square)
            .then(|| self.squares[SIZE.index(square)])?
    }

    /// The full lines: none, one, or two made by the same move.
    pub(crate) fn winning_lines(&self) -> impl Iterator<Item = [Point; 3]> {
        LINES.into_iter().filter(|line| {
            let [a, b, c] = line.map(|square| self.owner(square));
            a.is_some() && a == b && b == c
        })
    }
}

impl Game for TicTacToe {
    type Move = Point;

    fn kind(&self) -> GameKind {
        GameKind::TicTacToe
    }

    fn to_move(&self) -> Seat {
        Seat::after(self.squares.iter().flatten().count())
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.winning_lines().next() {
            Some([square, ..]) => self.owner(square).map(Outcome::Win),
            None => self
                .squares
                .iter()
                .all(Option::is_some)
                .then_some(Outcome::Draw),
        }
    }

    fn legal_moves(&self) -> Vec<Point> {
        if self.outcome().is_some() {
            return Vec::new();
        }
        SIZE.points()
            .filter(|&square| self.owner(square).is_none())
            .collect()
    }

    fn check(&self, square: Point) -> Result<(), IllegalMove> {
        if self.outcome().is_some() {
            Err(IllegalMove::GameOver)
        } else if !SIZE.contains(square) {
            Err(IllegalMove::OffBoard)
        } else if self.owner(square).is_some() {
            Err(IllegalMove::Taken)
        } else {
            Ok(())
        }
    }

    fn play(&mut self, square: Point) -> Result<(), IllegalMove> {
        self.check(square)?;
        self.squares[SIZE.index(square)] = Some(self.to_move());
        Ok(())
    }

    fn move_name(&self, square: Point) -> String {
        SIZE.point_name(square)
    }

    /// Takes `row column`, each from 1 at the top left, as well as `b2`.
    fn parse_move(&self, text: &str) -> Result<Point, ParseMoveError> {
        let folded: String = text.chars().map(fold_to_ascii).collect();
        let words = folded
            .split([' ', '\t', ','])
            .map(str::trim)
            .filter(|word| !word.is_empty());
        let numbers: Result<Vec<i64>, _> = words.map(str::parse).collect();
        match numbers.as_deref() {
            Ok(&[row @ 1..=3, column @ 1..=3]) => Ok(Point::new(row as u8 - 1, column as u8 - 1)),
            Ok(&[_, _]) => Err(ParseMoveError::OffBoard(excerpt(text), SIZE)),
            _ => SIZE.parse_point(text).map_err(|error| match error {
                ParseMoveError::NotAPoint(text) => ParseMoveError::NotASquare(text),
                other => other,
            }),
        }
    }

    fn take_back(&mut self, latest: Point, _: HistoryOnly) {
        self.squares[SIZE.index(latest)] = None;
    }
}

impl BoardView for TicTacToe {
    fn grid(&self) -> Size {
        SIZE
    }

    fn side_name(&self, seat: Seat) -> Phrase {
        self.mark_of(seat).to_phrase()
    }

    fn variant(&self) -> Phrase {
        Phrase::default()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use super::*;

    fn explore(game: &TicTacToe, seen: &mut HashSet<TicTacToe>, ends: &mut HashMap<Outcome, u32>) {
        seen.insert(game.clone());
        if let Some(outcome) = game.outcome() {
            *ends.entry(outcome).or_default() += 1;
        }
        for square in game.legal_moves() {
            let mut next = game.clone();
            next.play(square).unwrap();
            explore(&next, seen, ends);
        }
    }

    #[test]
    fn the_game_tree_has_its_known_size() {
        let (mut seen, mut ends) = Default::default();
        explore(&TicTacToe::new(Mark::X), &mut seen, &mut ends);
        assert_eq!(seen.len(), 5_478);
        assert_eq!(ends.values().sum::<u32>(), 255_168);
        assert_eq!(ends[&Outcome::Win(Seat::First)], 131_184);
        assert_eq!(ends[&Outcome::Win(Seat::Second)], 77_904);
        assert_eq!(ends[&Outcome::Draw], 46_080);
    }

    #[test]
    fn squares_are_read_by_row_and_column_or_by_name() {
        let game = TicTacToe::new(Mark::O);
        for text in ["1 3", "1,3", " 1 , 3\r", "c3", "１　３"] {
            assert_eq!(game.parse_move(text), Ok(Point::new(0, 2)), "{text}");
        }
        assert_eq!(
            game.parse_move("4 1"),
            Err(ParseMoveError::OffBoard("4 1".into(), SIZE))
        );
        assert_eq!(
            game.parse_move("2"),
            Err(ParseMoveError::NotASquare("2".into()))
        );
    }
}
