//! The network's first two layers: what each point sees along its own lines, and what it hears
//! from its neighbours. Every row here has Black's view in its first half and White's in its second.

use super::features::{self, Place, SLOTS};
use super::weights::{GATE_SHIFT, Gates, Network, Row};
use super::{CHANNELS, POINT_SHIFT};
use crate::ai::gomoku::board::{Board, CELLS, Cell, Direction};
use crate::games::gomoku::Stone;

/// Messages are in 32nds, so that the sum over a whole line fits in a byte.
const MESSAGE_SHIFT: u32 = 5;
/// Shifts a byte to the top of an `i16`, because multiplying by a gate keeps only the upper half.
const LIFT: u32 = 7;
/// How many more bits that product has than an activation.
const SURPLUS: u32 = MESSAGE_SHIFT + LIFT + GATE_SHIFT - i16::BITS - POINT_SHIFT;
/// The activation of the points that are covered or far from every stone: all zeros.
const IDLE: u32 = 0;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Message([u8; CHANNELS]);

/// The values that the network computes from a point's own lines.
#[derive(Clone, Copy, Default)]
pub(super) struct Activation {
    pub(super) local: Row,
    /// The listening channels, before messages are added and before clipping.
    pub(super) listening: Row,
    message: Message,
    gates: [u16; Direction::ALL.len()],
    cell: Cell,
    /// The activation that the cell had before this one.
    replaces: u32,
}

#[inline(always)]
pub(super) fn clipped(row: Row) -> Row {
    row.map(|channel| channel.clamp(0, 1 << POINT_SHIFT))
}

/// The activations of every point. They are kept on a stack, so that undoing a move is cheap.
pub(super) struct Points<'a> {
    network: &'a Network,
    places: Box<[Place; CELLS]>,
    activations: Vec<Activation>,
    /// Which activation each cell has now.
    current: Box<[u32; CELLS]>,
    messages: Box<[Message; SLOTS]>,
}

impl<'a> Points<'a> {
    pub(super) fn new(network: &'a Network, board: &Board) -> Self {
        let mut places = Box::new([Place::default(); CELLS]);
        for cell in board.size().points().map(Cell::from) {
            places[cell.index()] = Place::of(cell, board.size());
        }
        Self {
            network,
            places,
            activations: vec![Activation::default()],
            current: Box::new([IDLE; CELLS]),
            messages: Box::new([Message::default(); SLOTS]),
        }
    }

    /// The current height of the stack, which [`Points::rewind`] can return to.
    pub(super) fn mark(&self) -> usize {
        self.activations.len()
    }

    #[inline(always)]
    pub(super) fn rewind(&mut self, mark: usize) {
        for undone in self.activations[mark..].iter().rev() {
            self.current[undone.cell.index()] = undone.replaces;
            self.messages[features::slot(undone.cell)] =
                self.activations[undone.replaces as usize].message;
        }
        self.activations.truncate(mark);
    }

    #[inline(always)]
    pub(super) fn is_updated_since(&self, mark: usize, cell: Cell) -> bool {
        self.current[cell.index()] as usize >= mark
    }

    #[inline(always)]
    pub(super) fn region(&self, cell: Cell) -> usize {
        self.places[cell.index()].region.into()
    }

    #[inline(always)]
    pub(super) fn get(&self, cell: Cell) -> &Activation {
        &self.activations[self.current[cell.index()] as usize]
    }

    /// Recomputes the activation of one point from its lines.
    #[inline(always)]
    pub(super) fn update(&mut self, board: &Board, cell: Cell) {
        let new = Activation {
            cell,
            replaces: self.current[cell.index()],
            ..if board.near().contains(cell) {
                self.read(board, cell)
            } else {
                Activation::default()
            }
        };
        self.current[cell.index()] = self.activations.len() as u32;
        self.messages[features::slot(cell)] = new.message;
        self.activations.push(new);
    }

    #[inline(always)]
    fn read(&self, board: &Board, cell: Cell) -> Activation {
        let (network, place) = (self.network, self.places[cell.index()]);
        let black_rows = features::rows(board, cell, place, Stone::Black, &network.swapped);
        let white_rows = features::rows(board, cell, place, Stone::White, &network.swapped);
        let black = self.add_up(black_rows).halves();
        let white = self.add_up(white_rows).halves();
        let mut new = Activation {
            local: clipped(Row::from_halves([black[0], white[0]])),
            listening: Row::from_halves([black[1], white[1]]),
            ..Activation::default()
        };
        for at in 0..CHANNELS {
            const COARSER: u32 = POINT_SHIFT - MESSAGE_SHIFT;
            new.message.0[at] = ((new.local.0[at] + (1 << (COARSER - 1))) >> COARSER) as u8;
        }
        for (gate, row) in new.gates.iter_mut().zip(black_rows) {
            *gate = network.gates_of_lines[row % network.gates_of_lines.len()];
        }
        new
    }

    #[inline(always)]
    fn add_up(&self, rows: [usize; features::ROWS_PER_VIEW]) -> Row {
        let embeddings = &*self.network.embeddings;
        let mut sum = Row::default();
        for row in rows {
            sum = sum.zip(embeddings[row % embeddings.len()], i16::wrapping_add);
        }
        sum
    }

    /// The listening channels of an active point, with each line's gated messages added.
    #[inline(always)]
    pub(super) fn gather_messages(&self, cell: Cell, own: &Activation, gates: &Gates) -> Row {
        // Start with an offset that makes up for what the shifts round away.
        let mut heard = Row([1 << SURPLUS; CHANNELS]);
        // The loop is unrolled by hand, so that every neighbour's offset is a constant.
        self.add_messages(&mut heard, cell, Direction::Across, own, gates);
        self.add_messages(&mut heard, cell, Direction::Down, own, gates);
        self.add_messages(&mut heard, cell, Direction::Falling, own, gates);
        self.add_messages(&mut heard, cell, Direction::Rising, own, gates);
        clipped(
            own.listening
                .zip(heard, |own, heard| own.wrapping_add(heard >> SURPLUS)),
        )
    }

    #[inline(always)]
    fn add_messages(
        &self,
        heard: &mut Row,
        cell: Cell,
        direction: Direction,
        own: &Activation,
        gates: &Gates,
    ) {
        let mut line = Message::default();
        for message in features::neighbours(&self.messages, cell, direction) {
            for at in 0..CHANNELS {
                line.0[at] = line.0[at].wrapping_add(message.0[at]);
            }
        }
        let gate = &gates[usize::from(own.gates[direction as usize]) % gates.len()];
        for at in 0..CHANNELS {
            let product = i32::from(i16::from(line.0[at]) << LIFT) * i32::from(gate.0[at]);
            heard.0[at] = heard.0[at].wrapping_add((product >> i16::BITS) as i16);
        }
    }
}
