//! The network's input features for a point. Play and training use the same ones.

use super::LAYER_SHIFT;
use crate::ai::gomoku::board::{Board, Cell, Direction, LINK_REACH, Link, Shape, Threat};
use crate::games::Size;
use crate::games::gomoku::{Rule, Stone};

/// Freestyle, standard, Black under renju, White under renju, and Caro.
pub(crate) const ROLES: usize = 5;
/// Distances from this one upwards are not told apart.
const FAR: usize = 7;
/// The values of [`offset`]. The last is never a distance and stands for "unknown".
pub(crate) const OFFSETS: usize = (FAR + 1) * (FAR + 2) / 2 + 1;
/// The policy knows how far a point is from this many of the latest moves.
pub(crate) const RECENT_MOVES: usize = 2;

/// Where each kind of embedding starts in the table. Straight lines come first.
pub(crate) const DIAGONAL_ROWS: usize = Shape::COUNT;
pub(crate) const THREAT_ROWS: usize = 2 * Shape::COUNT;
pub(crate) const THREAT_PAIRS: usize = Threat::COUNT * Threat::COUNT;
/// Each pair of threats, in each role.
pub(crate) const THREAT_KINDS: usize = ROLES * THREAT_PAIRS;
pub(crate) const EDGE_ROWS: usize = THREAT_ROWS + THREAT_KINDS;
pub(crate) const ROWS: usize = EDGE_ROWS + OFFSETS;
/// A point adds up four lines, the pair of threats and the distance from the edges.
pub(crate) const ROWS_PER_POINT: usize = 6;

/// A message is scaled by a gate. Each link has one for each distance, straight and diagonal.
pub(crate) const GATE_KINDS: usize = 2 * LINK_REACH;
pub(crate) const GATES: usize = Link::COUNT * GATE_KINDS;

pub(crate) fn role(rule: Rule, stone: Stone) -> usize {
    match (rule, stone) {
        (Rule::Freestyle, _) => 0,
        (Rule::Standard, _) => 1,
        (Rule::Renju, Stone::Black) => 2,
        (Rule::Renju, Stone::White) => 3,
        (Rule::Caro, _) => 4,
    }
}

/// The share of the board that holds stones, in the fixed point of the layers.
#[inline(always)]
pub(crate) fn fullness(board: &Board) -> i16 {
    ((board.stones() << LAYER_SHIFT) as u32 / board.size().area() as u32) as i16
}

/// One number for a pair of distances, the same under every symmetry of the board.
fn offset(rows: usize, columns: usize) -> usize {
    let (near, far) = (rows.min(columns).min(FAR), rows.max(columns).min(FAR));
    far * (far + 1) / 2 + near
}

/// Where `cell` lies as seen from an earlier move.
#[inline(always)]
pub(crate) fn offset_from(earlier: Option<Cell>, cell: Cell) -> usize {
    earlier.map_or(OFFSETS - 1, |from| {
        offset(
            from.row().abs_diff(cell.row()),
            from.column().abs_diff(cell.column()),
        )
    })
}

/// The features of a point that depend only on where it is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    edge: u8,
    pub(crate) region: u8,
}

impl Place {
    pub(crate) fn of(cell: Cell, size: Size) -> Self {
        let (rows, columns) = (usize::from(size.rows()), usize::from(size.columns()));
        let to_edge = |at: usize, length: usize| at.min(length - 1 - at);
        let third = |at: usize, length: usize| (2 * at + 1) * 3 / (2 * length);
        Self {
            edge: offset(to_edge(cell.row(), rows), to_edge(cell.column(), columns)) as u8,
            region: (third(cell.row(), rows) * 3 + third(cell.column(), columns)) as u8,
        }
    }
}

/// The threats of both colours on `cell`, and the `role` of the side to move, as one number.
#[inline(always)]
pub(crate) fn threat_kind(board: &Board, cell: Cell, role: usize) -> usize {
    let (us, threat) = (board.to_move(), |stone| board.threat(cell, stone) as usize);
    role * THREAT_PAIRS + threat(us) * Threat::COUNT + threat(us.other())
}

/// The embeddings that add up to what the side to move sees of the empty `cell`.
#[inline(always)]
pub(crate) fn rows(
    board: &Board,
    cell: Cell,
    threat_kind: usize,
    place: Place,
) -> [usize; ROWS_PER_POINT] {
    let line = |direction| board.spot(cell).shape(direction, board.to_move()).index();
    [
        line(Direction::Across),
        line(Direction::Down),
        DIAGONAL_ROWS + line(Direction::Falling),
        DIAGONAL_ROWS + line(Direction::Rising),
        THREAT_ROWS + threat_kind,
        EDGE_ROWS + usize::from(place.edge),
    ]
}

/// Whether either colour would make more than one lead here. Only such points receive messages.
#[inline(always)]
pub(crate) fn is_strong(board: &Board, cell: Cell) -> bool {
    let is_weak = |stone| matches!(board.threat(cell, stone), Threat::Quiet | Threat::Lead);
    !(is_weak(Stone::Black) & is_weak(Stone::White))
}

/// Which of a link's gates is for the neighbour that has `between` points before it.
#[inline(always)]
pub(crate) fn gate_kind(direction: Direction, between: usize) -> usize {
    let is_diagonal = matches!(direction, Direction::Falling | Direction::Rising);
    usize::from(is_diagonal) * LINK_REACH + between
}

/// How many steps along its line that neighbour is, on the `side` before the point or after it.
#[inline(always)]
pub(crate) fn steps_to(side: usize, between: usize) -> isize {
    (2 * side as isize - 1) * (between as isize + 1)
}
