//! The network's input features for a point. Play and training use the same ones.

use super::LAYER_SHIFT;
use crate::ai::gomoku::board::{
    Board, CELLS, Cell, ColourSwapTable, Direction, Pattern, Shape, Threat, patterns_of_shapes,
};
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
pub(crate) const EDGE_ROWS: usize = THREAT_ROWS + ROLES * THREAT_PAIRS;
pub(crate) const ROWS: usize = EDGE_ROWS + OFFSETS;
/// A view of a point adds up four lines, the pair of threats and the distance from the edges.
pub(crate) const ROWS_PER_VIEW: usize = 6;

/// A point gets messages from three neighbours on each side along a line.
pub(crate) const NEIGHBOURS: usize = 6;
/// Padding for the neighbours that would lie above the first row or below the last.
const MARGIN: usize = 128;
/// The length of an array that has a [`slot`] for each cell.
pub(crate) const SLOTS: usize = CELLS + 2 * MARGIN;
/// Messages along a line are scaled by a gate, which is chosen by the patterns of both colours in
/// that line. There is one set of gates for straight lines, and then one for diagonals.
pub(crate) const PATTERN_PAIRS: usize = Pattern::ALL.len() * Pattern::ALL.len();
pub(crate) const GATES: usize = 2 * PATTERN_PAIRS;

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

/// The embeddings that add up to `viewer`'s view of the empty `cell`. White sees
/// each line as Black would with the colours exchanged.
#[inline(always)]
pub(crate) fn rows(
    board: &Board,
    cell: Cell,
    place: Place,
    viewer: Stone,
    swapped: &ColourSwapTable,
) -> [usize; ROWS_PER_VIEW] {
    let spot = board.spot(cell);
    let line = |direction: Direction| match viewer {
        Stone::Black => spot.shape(direction).index(),
        Stone::White => swapped.get(spot.shape(direction)).index(),
    };
    let threat = |stone: Stone| board.threat(cell, stone) as usize;
    let threats = threat(viewer) * Threat::COUNT + threat(viewer.other());
    [
        line(Direction::Across),
        line(Direction::Down),
        DIAGONAL_ROWS + line(Direction::Falling),
        DIAGONAL_ROWS + line(Direction::Rising),
        THREAT_ROWS + role(board.rule(), viewer) * THREAT_PAIRS + threats,
        EDGE_ROWS + usize::from(place.edge),
    ]
}

/// Whether a stone of either colour would make a threat here. Only such points receive messages.
#[inline(always)]
pub(crate) fn has_any_threat(board: &Board, cell: Cell) -> bool {
    Stone::BOTH.map(|stone| board.threat(cell, stone)) != [Threat::Quiet; 2]
}

#[inline(always)]
pub(crate) fn slot(cell: Cell) -> usize {
    cell.index() + MARGIN
}

/// The table's entries for the neighbours of `cell` along one line. Some may be off the board.
#[inline(always)]
pub(crate) fn neighbours<T>(
    slots: &[T; SLOTS],
    cell: Cell,
    direction: Direction,
) -> [&T; NEIGHBOURS] {
    let around = &slots[cell.index()..][..2 * MARGIN];
    let at = |steps: isize| &around[MARGIN.wrapping_add_signed(direction.stride() * steps)];
    [at(-3), at(-2), at(-1), at(1), at(2), at(3)]
}

/// The gate of each embedding of a line, as [`rows`] numbers them.
pub(crate) fn gates_of_lines() -> Vec<u16> {
    let straight = patterns_of_shapes()
        .into_iter()
        .map(|[own, other]| own as usize * Pattern::ALL.len() + other as usize);
    let diagonal = straight.clone().map(|gate| PATTERN_PAIRS + gate);
    straight.chain(diagonal).map(|gate| gate as u16).collect()
}

/// The same gate as the other colour sees it.
pub(crate) fn mirrored_gate(gate: usize) -> usize {
    let (pair, patterns) = (gate % PATTERN_PAIRS, Pattern::ALL.len());
    gate - pair + pair % patterns * patterns + pair / patterns
}
