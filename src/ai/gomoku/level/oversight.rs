//! Which of the opponent's threats a weak level fails to see.
//!
//! As in van Opheusden and others (Nature, 2023), some patterns are dropped at random before each
//! move. The ones that people find hard to see are dropped more often.

use rand::RngExt;

use crate::ai::Random;
use crate::ai::gomoku::Turn;
use crate::ai::gomoku::board::{Board, Cell, CellSet, Direction, ThreatRow};

/// What the odds of overlooking a threat are multiplied by, for each thing that hides it.
const BROKEN: f64 = 3.0;
const DIAGONAL: f64 = 3.0;
const OLD: f64 = 1.5;
/// A four is easier to see than a three.
const FOUR: f64 = 0.25;

/// The board without the stones of the threats that are overlooked, or `None` if all are seen.
pub(super) fn board_as_seen(
    turn: Turn,
    board: &Board,
    odds: f64,
    random: &mut Random,
) -> Option<Board> {
    let last_move = turn.last_move.map(Cell::from);
    let (mut overlooked, mut noticed) = (CellSet::default(), CellSet::default());
    for row in board.threat_rows(board.to_move().other()) {
        let odds = odds * difficulty_of_seeing(&row, last_move);
        let stones = if random.random_bool(odds / (1.0 + odds)) {
            &mut overlooked
        } else {
            &mut noticed
        };
        *stones = stones.union(&row.stones);
    }
    let unseen = overlooked.difference(&noticed);
    let stones = turn
        .game
        .stones()
        .filter(|&(point, _)| !unseen.contains(point.into()));
    unseen
        .iter()
        .next()
        .is_some()
        .then(|| Board::with_stones(turn.game, stones, turn.last_move))
}

fn difficulty_of_seeing(row: &ThreatRow, last_move: Option<Cell>) -> f64 {
    let factors = [
        (row.is_broken(), BROKEN),
        (
            matches!(row.direction, Direction::Falling | Direction::Rising),
            DIAGONAL,
        ),
        (
            last_move.is_some_and(|last| !row.stones.contains(last)),
            OLD,
        ),
        (row.is_four, FOUR),
    ];
    factors
        .into_iter()
        .filter_map(|(applies, factor)| applies.then_some(factor))
        .product()
}
