//! The solver's hash table. It has one word for each position, and always replaces.

use crate::ai::gomoku::board::Cell;

/// Four numbers that are stored together. Their meaning depends on the user of the table.
pub(super) type Words = [u16; 4];

pub(super) struct SolverTable(Box<[[u64; 2]]>);

impl SolverTable {
    pub(super) fn new(bytes: usize) -> Self {
        Self(bytemuck::zeroed_slice_box(
            (bytes / size_of::<[u64; 2]>()).max(1),
        ))
    }

    fn slot(&self, key: u64) -> usize {
        ((u128::from(key) * self.0.len() as u128) >> u64::BITS) as usize
    }

    pub(super) fn get(&self, key: u64) -> Option<Words> {
        let [stored, words] = self.0[self.slot(key)];
        (stored == key && words != 0).then(|| bytemuck::cast(words))
    }

    pub(super) fn set(&mut self, key: u64, words: Words) {
        let slot = self.slot(key);
        self.0[slot] = [key, bytemuck::cast(words)];
    }
}

pub(super) fn pack(cell: Option<Cell>) -> u16 {
    cell.map_or(0, |cell| cell.index() as u16 + 1)
}

pub(super) fn unpack(word: u16) -> Option<Cell> {
    usize::from(word).checked_sub(1).map(Cell::from_index)
}
