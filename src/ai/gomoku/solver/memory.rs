//! What the solver remembers: one word a position, the newest taking the slot.

use crate::ai::gomoku::board::Cell;

/// Four numbers, whose meaning is up to whoever stores them.
pub(super) type Words = [u16; 4];

pub(super) struct Memory(Box<[[u64; 2]]>);

impl Memory {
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
