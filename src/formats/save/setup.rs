//! The `[setup]` table of a save: all that differs there between the games.

use serde::{Deserialize, Serialize};

use crate::formats::as_text::{self, Text};
use crate::formats::error::ReadError;
use crate::games::bingo::{self, Bingo, Card};
use crate::games::gomoku::{self, Gomoku, Rule, Stone};
use crate::games::tictactoe::{Mark, TicTacToe};
use crate::games::{AnyGame, Game, GameKind, Seat, Size};

#[derive(Default, Deserialize, Serialize)]
pub(super) struct Setup {
    lines: Option<Count>,
    hidden: Option<bool>,
    cards: Option<[Vec<Count>; 2]>,
    first_mark: Option<Text<Mark>>,
    size: Option<Text<Size>>,
    rule: Option<Text<Rule>>,
    black: Option<Vec<String>>,
    white: Option<Vec<String>>,
    to_move: Option<Text<Stone>>,
}

#[derive(Deserialize, Serialize)]
struct Count(#[serde(deserialize_with = "as_text::deserialize")] u8);

impl Setup {
    pub(super) fn of(game: &AnyGame) -> Self {
        let mut table = Self::default();
        match game {
            AnyGame::Bingo(game) => {
                let numbers = |seat| game.card(seat).values().into_iter().map(Count);
                table.lines = Some(Count(game.setup().lines()));
                table.hidden = Some(game.setup().hidden());
                table.cards = Some(Seat::BOTH.map(|seat| numbers(seat).collect()));
            }
            AnyGame::TicTacToe(game) => table.first_mark = Some(Text(game.mark_of(Seat::First))),
            AnyGame::Gomoku(game) => {
                let setup = game.setup();
                (table.size, table.rule) = (Some(Text(game.size())), Some(Text(game.rule())));
                if *setup != gomoku::Setup::new(game.size(), game.rule()) {
                    let names = |stone| setup.stones(stone).iter().map(|&at| game.move_name(at));
                    [table.black, table.white] = Stone::BOTH.map(|s| Some(names(s).collect()));
                    table.to_move = Some(Text(setup.first()));
                }
            }
        }
        table
    }

    pub(super) fn start(self, kind: GameKind) -> Result<AnyGame, ReadError> {
        Ok(match kind {
            GameKind::Bingo => {
                let card = |all: Vec<Count>| Card::new(&Vec::from_iter(all.iter().map(|n| n.0)));
                let [first, second] = self.cards.ok_or(ReadError::Missing("cards"))?.map(card);
                let deal =
                    bingo::Setup::new(first?, second?).with_hidden(self.hidden == Some(true));
                Bingo::new(deal.with_lines(self.lines.map_or(1, |lines| lines.0))?).into()
            }
            GameKind::TicTacToe => TicTacToe::new(self.first_mark.map_or(Mark::X, |m| m.0)).into(),
            GameKind::Gomoku => {
                let Text(size) = self.size.ok_or(ReadError::Missing("size"))?;
                let [black, white] = [self.black, self.white].map(|names| {
                    Result::<Vec<_>, _>::from_iter(
                        names.iter().flatten().map(|n| size.parse_point(n)),
                    )
                });
                let empty = gomoku::Setup::new(size, self.rule.map_or(Rule::default(), |r| r.0));
                let first = self.to_move.map_or(Stone::Black, |stone| stone.0);
                Gomoku::new(empty.with_stones(&black?, &white?, first)?).into()
            }
        })
    }
}
