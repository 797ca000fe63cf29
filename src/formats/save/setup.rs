//! The `[setup]` table of a save: all that differs there between the games.

use serde::{Deserialize, Serialize};

use super::value::{Lenient, Word, word};
use crate::formats::error::ReadError;
use crate::games::bingo::{self, Bingo, Card};
use crate::games::gomoku::{self, Gomoku, Stone};
use crate::games::tictactoe::TicTacToe;
use crate::games::{AnyGame, Game, GameKind, Point, Seat, Size};

#[derive(Default, Deserialize, Serialize)]
pub(super) struct Setup {
    lines: Option<Lenient<u8>>,
    hidden: Option<bool>,
    cards: Option<[Vec<Lenient<u8>>; 2]>,
    first_mark: Option<Word>,
    size: Option<Word>,
    rule: Option<Word>,
    black: Option<Vec<Word>>,
    white: Option<Vec<Word>>,
    to_move: Option<Word>,
}

impl Setup {
    pub(super) fn of(game: &AnyGame) -> Self {
        let mut table = Self::default();
        match game {
            AnyGame::Bingo(game) => {
                let numbers = |seat| {
                    game.card(seat)
                        .numbers()
                        .iter()
                        .map(|n| Lenient(n.get()))
                        .collect()
                };
                table.lines = Some(Lenient(game.setup().lines()));
                table.hidden = Some(game.setup().hidden());
                table.cards = Some(Seat::BOTH.map(numbers));
            }
            AnyGame::TicTacToe(game) => table.first_mark = Some(word(game.mark_of(Seat::First))),
            AnyGame::Gomoku(game) => {
                let setup = game.setup();
                (table.size, table.rule) = (Some(word(game.size())), Some(word(game.rule())));
                if *setup != gomoku::Setup::new(game.size(), game.rule()) {
                    let name = |&point: &Point| word(game.move_name(point));
                    let names = |stone| Some(setup.stones(stone).iter().map(name).collect());
                    [table.black, table.white] = Stone::BOTH.map(names);
                    table.to_move = Some(word(setup.first()));
                }
            }
        }
        table
    }

    pub(super) fn start(self, kind: GameKind) -> Result<AnyGame, ReadError> {
        Ok(match kind {
            GameKind::Bingo => {
                let card = |numbers: Vec<Lenient<u8>>| {
                    Card::new(&Vec::from_iter(numbers.iter().map(|n| n.0)))
                };
                let [first, second] = self.cards.ok_or(ReadError::Missing("cards"))?.map(card);
                let setup =
                    bingo::Setup::new(first?, second?).with_hidden(self.hidden == Some(true));
                Bingo::new(setup.with_lines(self.lines.map_or(1, |lines| lines.0))?).into()
            }
            GameKind::TicTacToe => {
                let mark = self.first_mark.unwrap_or(word("X"));
                TicTacToe::new(mark.read("first_mark", "X, O")?).into()
            }
            GameKind::Gomoku => {
                let size = self.size.ok_or(ReadError::Missing("size"))?;
                let size: Size = size.read("size", r#""1x1" ... "26x26""#)?;
                let rule = self.rule.unwrap_or(word("freestyle"));
                let first = self.to_move.unwrap_or(word(Stone::Black));
                let points = |key, names: Option<Vec<Word>>| {
                    let point = |name: &Word| {
                        size.parse_point(&name.0)
                            .map_err(|_| name.refused(key, "a1, b2"))
                    };
                    names
                        .iter()
                        .flatten()
                        .map(point)
                        .collect::<Result<Vec<_>, _>>()
                };
                let (black, white) = (points("black", self.black)?, points("white", self.white)?);
                let empty =
                    gomoku::Setup::new(size, rule.read("rule", "freestyle, standard, renju")?);
                Gomoku::new(empty.with_stones(
                    &black,
                    &white,
                    first.read("to_move", "black, white")?,
                )?)
                .into()
            }
        })
    }
}
