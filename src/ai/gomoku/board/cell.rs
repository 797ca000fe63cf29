//! Points as the engine numbers them, and sets of them.

use crate::games::Point;

/// The step from one row to the next: a power of two, so that rows are bit shifts.
const STRIDE: usize = 32;
/// The longest side of a board.
pub(super) const MAX_SIDE: usize = 26;
/// The length of an array that any [`Cell`] can index.
pub(crate) const CELLS: usize = STRIDE * STRIDE;

/// A point of the board, as one small number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell(u16);

impl Cell {
    pub(crate) fn new(row: usize, column: usize) -> Self {
        Self::from_index(row * STRIDE + column)
    }

    pub(crate) fn from_index(index: usize) -> Self {
        Self((index % CELLS) as u16)
    }

    /// The cell as an array index. It is masked to below [`CELLS`], to avoid bounds checks.
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % CELLS
    }

    pub(crate) fn row(self) -> usize {
        self.index() / STRIDE
    }

    pub(crate) fn column(self) -> usize {
        self.index() % STRIDE
    }

    /// The cell `steps` further along a line. The caller knows that it is on the board.
    pub(crate) fn step(self, direction: Direction, steps: isize) -> Self {
        Self::from_index(self.index().wrapping_add_signed(direction.stride() * steps))
    }

    pub(crate) fn may_share_a_five_with(self, other: Self) -> bool {
        let rows = self.row().abs_diff(other.row());
        let columns = self.column().abs_diff(other.column());
        rows.max(columns) <= STAR_REACH && (rows == 0 || columns == 0 || rows == columns)
    }

    /// How many king's moves away `other` is.
    pub(crate) fn distance(self, other: Self) -> usize {
        let rows = self.row().abs_diff(other.row());
        rows.max(self.column().abs_diff(other.column()))
    }
}

impl From<Point> for Cell {
    fn from(point: Point) -> Self {
        Self::new(point.row.into(), point.column.into())
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self::new(cell.row() as u8, cell.column() as u8)
    }
}

/// The four ways in which stones line up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Across,
    Down,
    Falling,
    Rising,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Across, Self::Down, Self::Falling, Self::Rising];

    pub(crate) fn stride(self) -> isize {
        const ROW: isize = STRIDE as isize;
        match self {
            Self::Across => 1,
            Self::Down => ROW,
            Self::Falling => 1 + ROW,
            Self::Rising => 1 - ROW,
        }
    }
}

const WORD_BITS: usize = u64::BITS as usize;
const WORDS: usize = CELLS / WORD_BITS;

/// A star is the eight rays from a cell. Each ray is as long as a five can reach.
const STAR_REACH: usize = 4;
const STAR_WORDS: usize = STAR_REACH + 1;

/// The star around each bit of a word. It spans that word and the two words on each side.
static STARS: [[u64; STAR_WORDS]; WORD_BITS] = {
    let mut stars = [[0; STAR_WORDS]; WORD_BITS];
    let mut middle = 0;
    while middle < WORD_BITS {
        let mut down = 0;
        while down <= 2 * STAR_REACH {
            let away = STAR_REACH.abs_diff(down);
            let ray: u64 = match away {
                0 => (1 << (2 * STAR_REACH + 1)) - 1,
                _ => 1 << (STAR_REACH - away) | 1 << STAR_REACH | 1 << (STAR_REACH + away),
            };
            let bits = (ray << (middle % STRIDE) >> STAR_REACH) as u32 as u64;
            let row = middle / STRIDE + down;
            stars[middle][row / 2] |= bits << (row % 2 * STRIDE);
            down += 1;
        }
        middle += 1;
    }
    stars
};

/// A set of cells, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellSet([u64; WORDS]);

impl CellSet {
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / WORD_BITS] >> (cell.index() % WORD_BITS) & 1 == 1
    }

    pub(crate) fn insert(&mut self, cell: Cell) {
        self.insert_if(cell, true);
    }

    /// Inserts without a branch, which the processor would often guess wrongly.
    pub(crate) fn insert_if(&mut self, cell: Cell, wanted: bool) {
        self.0[cell.index() / WORD_BITS] |= u64::from(wanted) << (cell.index() % WORD_BITS);
    }

    /// Inserts every cell that could share a five with `cell`, and some that are off any board.
    pub(super) fn insert_star(&mut self, cell: Cell) {
        let first = cell.index() / WORD_BITS + WORDS - STAR_WORDS / 2;
        for (word, bits) in STARS[cell.index() % WORD_BITS].iter().enumerate() {
            self.0[(first + word) % WORDS] |= bits;
        }
    }

    pub(crate) fn toggle_if(&mut self, cell: Cell, wanted: bool) {
        self.0[cell.index() / WORD_BITS] ^= u64::from(wanted) << (cell.index() % WORD_BITS);
    }

    pub(crate) fn remove(&mut self, cell: Cell) {
        self.0[cell.index() / WORD_BITS] &= !(1 << (cell.index() % WORD_BITS));
    }

    pub(crate) fn union(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub(crate) fn intersection(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub(crate) fn difference(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub(crate) fn iter(&self) -> Cells<'_> {
        let filled = |word: usize| u32::from(self.0[word] != 0) << word;
        let words_left = (0..WORDS).map(filled).fold(0, |all, bit| all | bit);
        Cells {
            set: self,
            words_left,
            first: 0,
            bits: 0,
        }
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

/// The members of a [`CellSet`], in rising order.
pub(crate) struct Cells<'a> {
    set: &'a CellSet,
    words_left: u32,
    first: usize,
    bits: u64,
}

impl Iterator for Cells<'_> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if self.bits == 0 {
            if self.words_left == 0 {
                return None;
            }
            let word = self.words_left.trailing_zeros() as usize % WORDS;
            self.words_left &= self.words_left - 1;
            self.first = word * WORD_BITS;
            self.bits = self.set.0[word];
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(Cell::from_index(self.first + bit))
    }
}
