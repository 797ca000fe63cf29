//! The graph network: each active point starts from what it sees along its own lines, and the
//! strong ones then take in messages from their neighbours.

use bytemuck::cast;

use super::features::{self, Place, ROWS_PER_POINT};
use super::kernel::{BYTE_LANES, Bytes, Kernel, zip_lanes};
use super::weights::{Gates, Network, PairWeights, Round};
use super::{CHANNELS, MESSAGE, POINT_SHIFT, REGIONS};
use crate::ai::gomoku::board::{Board, CELLS, Cell, Direction, LINK_REACH, LineLinks};

/// Padding for the neighbours that would lie above the first row or below the last.
const MARGIN: usize = 136;

/// What the rest of the network learns of the points.
#[derive(Default)]
#[repr(align(64))]
pub(super) struct Pooled {
    pub(super) sums: [[i16; CHANNELS]; REGIONS],
    /// The greatest value of each channel among the strong points.
    pub(super) maxima: Bytes,
}

impl Pooled {
    #[inline(always)]
    fn add(&mut self, place: Place, channels: Bytes) {
        let sums = &mut self.sums[usize::from(place.region)];
        *sums = zip_lanes(*sums, channels.widened(), i16::wrapping_add);
    }
}

/// A list that is filled without branches, which the processor would often guess wrongly.
struct CellList {
    cells: Box<[Cell; CELLS]>,
    len: usize,
}

impl CellList {
    fn new() -> Self {
        Self {
            cells: Box::new([Cell::default(); CELLS]),
            len: 0,
        }
    }

    #[inline(always)]
    fn as_slice(&self) -> &[Cell] {
        &self.cells[..self.len]
    }
}

/// What the rounds need to know of a strong point, and the message that it has got in this one.
#[derive(Clone, Copy, Default)]
struct Receiver {
    links: [LineLinks; Direction::ALL.len()],
    threat_kind: usize,
    message: Bytes,
}

pub(super) struct Graph {
    places: Box<[Place; CELLS]>,
    /// The channels of every point. They are zero unless it is in one of the two lists.
    channels: Box<[Bytes; CELLS + 2 * MARGIN]>,
    weak: CellList,
    strong: CellList,
    /// One for each strong point, and spare ones.
    receivers: Vec<Receiver>,
}

impl Graph {
    pub(super) fn new(board: &Board) -> Self {
        let mut places = Box::new([Place::default(); CELLS]);
        for cell in board.size().points().map(Cell::from) {
            places[cell.index()] = Place::of(cell, board.size());
        }
        Self {
            places,
            channels: Box::new([Bytes::default(); _]),
            weak: CellList::new(),
            strong: CellList::new(),
            receivers: vec![Receiver::default(); board.size().area()],
        }
    }

    /// A point's channels after the last [`Graph::run`].
    #[inline(always)]
    pub(super) fn channels(&self, cell: Cell) -> Bytes {
        self.channels[MARGIN + cell.index()]
    }

    #[inline(always)]
    pub(super) fn run(&mut self, kernel: impl Kernel, network: &Network, board: &Board) -> Pooled {
        self.list_points(board);
        let mut pooled = Pooled::default();
        let (places, channels) = (&*self.places, &mut *self.channels);
        let role = features::role(board.rule(), board.to_move());
        for &cell in self.weak.as_slice() {
            let kind = features::threat_kind(board, cell, role);
            let embedded = embed(
                network,
                features::rows(board, cell, kind, places[cell.index()]),
            );
            channels[MARGIN + cell.index()] = embedded;
            pooled.add(places[cell.index()], embedded);
        }
        let strong = self.strong.as_slice();
        for (&cell, receiver) in strong.iter().zip(&mut self.receivers) {
            receiver.threat_kind = features::threat_kind(board, cell, role);
            let rows = features::rows(board, cell, receiver.threat_kind, places[cell.index()]);
            channels[MARGIN + cell.index()] = embed(network, rows);
            for direction in Direction::ALL {
                receiver.links[direction as usize] = network.links.get(board, cell, direction);
            }
        }
        for round in &network.rounds {
            let gates = &*round.gates;
            for (&cell, receiver) in strong.iter().zip(&mut self.receivers) {
                let around = &channels[cell.index()..][..2 * MARGIN];
                receiver.message = gather_messages(kernel, around, &receiver.links, gates);
            }
            for (&cell, receiver) in strong.iter().zip(&self.receivers) {
                let own = &mut channels[MARGIN + cell.index()];
                *own = update(kernel, round, own, receiver);
            }
        }
        let mut maxima = Bytes::default();
        for &cell in strong {
            pooled.add(places[cell.index()], channels[MARGIN + cell.index()]);
            maxima = maxima.zip(channels[MARGIN + cell.index()], i8::max);
        }
        Pooled { maxima, ..pooled }
    }

    /// Clears the points of the last position, and sorts those of `board` into weak and strong.
    #[inline(always)]
    fn list_points(&mut self, board: &Board) {
        let channels = &mut *self.channels;
        for list in [&self.weak, &self.strong] {
            for cell in list.as_slice() {
                channels[MARGIN + cell.index()] = Bytes::default();
            }
        }
        let (weak_cells, strong_cells) = (&mut *self.weak.cells, &mut *self.strong.cells);
        let (mut weak, mut strong) = (0, 0);
        for cell in board.active().iter() {
            let is_strong = features::is_strong(board, cell);
            (weak_cells[weak % CELLS], strong_cells[strong % CELLS]) = (cell, cell);
            weak += usize::from(!is_strong);
            strong += usize::from(is_strong);
        }
        (self.weak.len, self.strong.len) = (weak, strong);
    }
}

/// The channels that a point starts with.
#[inline(always)]
fn embed(network: &Network, rows: [usize; ROWS_PER_POINT]) -> Bytes {
    let row = |at: usize| network.embeddings[rows[at] % network.embeddings.len()];
    // Adding in pairs keeps the sum symmetric even where it saturates.
    let add = |left: Bytes, right: Bytes| left.zip(right, i8::saturating_add);
    let lines = add(add(row(0), row(1)), add(row(2), row(3)));
    add(lines, add(row(4), row(5))).zip(Bytes::default(), i8::max)
}

/// The gated sum of the neighbours of the point in the middle of `around`, in the first half of the
/// result. Those without a link have a gate of zeros, which is quicker than skipping them.
#[inline(always)]
fn gather_messages<K: Kernel>(
    kernel: K,
    around: &[Bytes],
    links: &[LineLinks; Direction::ALL.len()],
    gates: &Gates,
) -> Bytes {
    let mut sums = kernel.splat_short(1 << (POINT_SHIFT - 1));
    // The loop is unrolled by hand, so that every neighbour's offset is a constant.
    sums = add_line(kernel, sums, around, links, gates, Direction::Across);
    sums = add_line(kernel, sums, around, links, gates, Direction::Down);
    sums = add_line(kernel, sums, around, links, gates, Direction::Falling);
    sums = add_line(kernel, sums, around, links, gates, Direction::Rising);
    kernel.narrow_to_bytes([sums; 2])
}

#[inline(always)]
fn add_line<K: Kernel>(
    kernel: K,
    mut sums: K::Vector,
    around: &[Bytes],
    links: &[LineLinks; Direction::ALL.len()],
    gates: &Gates,
    direction: Direction,
) -> K::Vector {
    for (side, links) in links[direction as usize].iter().enumerate() {
        for (between, link) in links.iter().enumerate().take(LINK_REACH) {
            let offset = direction.stride() * features::steps_to(side, between);
            let neighbour = around[MARGIN.wrapping_add_signed(offset)];
            let gate = gates[link.index()][features::gate_kind(direction, between)];
            sums = kernel.add_byte_products(sums, cast(neighbour.0), cast(gate.0));
        }
    }
    sums
}

/// A point's next channels, from its `own` and its message.
#[inline(always)]
fn update<K: Kernel>(kernel: K, round: &Round, own: &Bytes, receiver: &Receiver) -> Bytes {
    let [low, high] = round.biases[receiver.threat_kind % round.biases.len()];
    let (for_own, for_message) = round.weights.split_at(CHANNELS / 2);
    let sums = add_inputs(kernel, [cast(low.0), cast(high.0)], &own.0, for_own);
    let message = &receiver.message.0[..MESSAGE];
    kernel.narrow_to_bytes(add_inputs(kernel, sums, message, for_message))
}

#[inline(always)]
fn add_inputs<K: Kernel>(
    kernel: K,
    mut sums: [K::Vector; 2],
    inputs: &[i8],
    weights: &[PairWeights<i8, CHANNELS>],
) -> [K::Vector; 2] {
    for (at, &pair) in inputs.as_chunks::<2>().0.iter().enumerate() {
        let [low, high] = cast::<_, [[i8; BYTE_LANES]; 2]>(weights[at].0);
        sums = kernel.add_pair_products(sums, cast(pair), [cast(low), cast(high)]);
    }
    sums
}
