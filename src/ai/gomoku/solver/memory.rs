//! What the solver remembers of the positions that it has attacked from.

use crate::ai::gomoku::board::Cell;

/// What is known about one position.
#[derive(Clone, Copy, Default)]
pub(super) struct Note {
    /// There is no win in fewer moves than this.
    pub(super) shortest: usize,
    /// A move that has won before.
    pub(super) winner: Option<Cell>,
}

/// A table in which the newest note takes the slot. A slot is a key and a packed note.
pub(super) struct Memory(Vec<[u64; 2]>);

const WINNER_SHIFT: u32 = 16;

impl Memory {
    pub(super) fn new(bytes: usize) -> Self {
        Self(vec![[0; 2]; (bytes / size_of::<[u64; 2]>()).max(1)])
    }

    fn slot(&self, key: u64) -> usize {
        ((u128::from(key) * self.0.len() as u128) >> u64::BITS) as usize
    }

    pub(super) fn get(&self, key: u64) -> Note {
        match self.0[self.slot(key)] {
            [stored, note] if stored == key => Note {
                shortest: usize::from(note as u16),
                winner: ((note >> WINNER_SHIFT) as usize)
                    .checked_sub(1)
                    .map(Cell::from_index),
            },
            _ => Note::default(),
        }
    }

    pub(super) fn set(&mut self, key: u64, note: Note) {
        let winner = note.winner.map_or(0, |cell| cell.index() + 1);
        let slot = self.slot(key);
        self.0[slot] = [key, (winner << WINNER_SHIFT | note.shortest) as u64];
    }
}
