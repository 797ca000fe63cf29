//! Reviews a game of Bingo or Tic-Tac-Toe, in which every position has an exact value.

use super::Finding;
use super::judge::Comparison;
use crate::ai::{Budget, Cancel};
use crate::coach::Coach;
use crate::document::BadMove;
use crate::games::{AnyGame, History, Outcome, Seat};

pub(super) fn review(
    coach: &mut Coach,
    history: &History<AnyGame>,
    cancel: &Cancel,
    mut report: impl FnMut(Finding),
) {
    let mut values = Vec::new();
    for moves in 0..=history.moves().len() {
        let exact = coach.assess(&history.position_after(moves), &Budget::nodes(0), cancel);
        report(Finding::Chance {
            moves,
            chance: exact.chance,
        });
        values.push(exact);
    }
    let judge = |(index, &mv): (usize, _)| {
        let played = &values[index + 1].clone().preceded_by(mv);
        Comparison {
            mover: Seat::after(index),
            played,
            better: &values[index],
            is_strict: false,
        }
        .bad_move(index)
    };
    let mut bad_moves = Vec::from_iter(history.moves().iter().enumerate().filter_map(judge));
    if let AnyGame::Bingo(_) = history.position() {
        bad_moves = deciding_calls(bad_moves, values.last().and_then(|end| end.forced));
    }
    report(Finding::BadMoves(bad_moves));
}

/// Keeps only the Bingo calls that decided the game. The perfect result changes hands so often that
/// nobody can follow it. So this keeps the last change, and the one before it if the same side made
/// both.
fn deciding_calls(mut bad_moves: Vec<BadMove>, end: Option<Outcome>) -> Vec<BadMove> {
    let side = bad_moves.last().map(|last| Seat::after(last.index));
    let by_the_other = bad_moves
        .iter()
        .rposition(|bad_move| Some(Seat::after(bad_move.index)) != side);
    bad_moves.drain(..by_the_other.map_or(0, |at| at + 1));
    bad_moves.retain(|bad_move| end != Some(Outcome::Win(Seat::after(bad_move.index))));
    bad_moves
}
