//! Positions as plain lines of text, for agents and for people.

use super::lettered;
use crate::games::bingo::{Bingo, Card, Number};
use crate::games::gomoku::Gomoku;
use crate::games::tictactoe::{self, Mark};
use crate::games::{AnyGame, Game, Point, Seat, Size};

/// What an agent's `next_move` is given: all that the side to move may know.
pub(crate) fn for_agent(position: &AnyGame) -> String {
    let me = position.to_move();
    match position {
        AnyGame::Gomoku(game) => lettered::board(game),
        AnyGame::TicTacToe(game) => squares(|square| {
            let mark = |owner| if owner == me { Mark::X } else { Mark::O };
            game.owner(square).map(mark)
        }),
        AnyGame::Bingo(game) => {
            let starred = |number| match game.is_called(number) {
                true => format!("*{number}"),
                false => number.to_string(),
            };
            let own = card(game, me, starred);
            let mut text = format!("lines {}\n{own}", game.setup().lines());
            if !game.setup().hidden() {
                text += &format!("\n{}", card(game, me.other(), starred));
            }
            text
        }
    }
}

/// A Tic-Tac-Toe board in lines such as `X - O`.
pub(crate) fn squares(mark_at: impl Fn(Point) -> Option<Mark>) -> String {
    grid(tictactoe::SIZE, |square| {
        mark_at(square).map_or_else(|| "-".to_owned(), |mark| mark.to_string())
    })
}

/// The card that `seat` holds, each number written by `cell`.
pub(crate) fn card(game: &Bingo, seat: Seat, cell: impl Fn(Number) -> String) -> String {
    grid(Card::SIZE, |at| cell(game.card(seat).number_at(at)))
}

/// A Gomoku board labelled for both notations: row letters on the left, numbers on the right.
pub(crate) fn stones(game: &Gomoku) -> String {
    let size = game.size();
    let points = grid(size, |point| {
        let stone = game.stone_at(point);
        stone.map_or('.', lettered::stone_letter).to_string()
    });
    let letters = (b'a'..).take(size.columns().into()).map(char::from);
    let header: String = letters.flat_map(|letter| [' ', letter]).collect();
    let labels = ('A'..).zip((1..=size.rows()).rev());
    let rows = labels.zip(points.lines());
    let rows = rows.map(|((letter, number), row)| format!("{letter} {row} {number}\n"));
    format!(" {header}\n{}", rows.collect::<String>())
}

fn grid(size: Size, cell: impl Fn(Point) -> String) -> String {
    let separator = |point: Point| match point.column + 1 == size.columns() {
        true => "\n",
        false => " ",
    };
    size.points()
        .map(|point| cell(point) + separator(point))
        .collect()
}
