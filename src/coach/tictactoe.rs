//! Warnings, hints and assessments for Tic-Tac-Toe, which is solved exactly.

use super::assessment::{Assessment, play_out};
use super::hint::{Hint, Reason, reason_in_solved_game};
use super::{Remedy, Warning, after};
use crate::ai::tictactoe::{best_moves, perfect_outcome, winning_squares};
use crate::games::tictactoe::TicTacToe;
use crate::games::{Game, Point};
use crate::text::tr;

pub(super) fn warning(game: &TicTacToe) -> Option<Warning> {
    if !winning_squares(game, game.to_move()).is_empty() {
        return None;
    }
    let opponent = game.to_move().other();
    Warning::about(
        opponent,
        winning_squares(game, opponent),
        tr!("guide.two_in_a_row", mark = game.mark_of(opponent)),
        Remedy::Block,
    )
}

pub(super) fn assess(game: &TicTacToe) -> Assessment {
    Assessment::proved(perfect_outcome(game), play_out(game, best_moves))
}

pub(super) fn hint(game: &TicTacToe) -> Option<Hint> {
    let square = *best_moves(game).first()?;
    Some(Hint {
        mv: square.into(),
        reason: reason(game, square)?,
    })
}

fn reason(game: &TicTacToe, square: Point) -> Option<Reason> {
    let mover = game.to_move();
    let solved = reason_in_solved_game(game, square, |game| Some(perfect_outcome(game)))?;
    let threats = winning_squares(&after(game, square)?, mover).len();
    let blocks = winning_squares(game, mover.other()).contains(&square);
    Some(match solved {
        Reason::Wins | Reason::Resists => solved,
        _ if threats > 1 => Reason::TwoThreats,
        _ if blocks => Reason::BlocksTwoInARow,
        Reason::HoldsDraw if threats == 1 => Reason::MakesTwoInARow,
        _ => solved,
    })
}
