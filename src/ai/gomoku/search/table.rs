//! The transposition table, which threads share without locks.
//!
//! A slot holds its data and, beside it, the data xor the whole hash. If two threads write at
//! once, the halves do not match and the slot reads as empty.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};

use super::tuning::{Depth, PLY};
use crate::ai::gomoku::board::Cell;
use crate::ai::gomoku::net::prefetch;
use crate::ai::gomoku::score::Score;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// The entry has only the network's estimate, and no search result.
    None,
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) score: Score,
    pub(super) bound: Bound,
    pub(super) depth: Depth,
    pub(super) best: Option<Cell>,
    /// The network's static evaluation.
    pub(super) estimate: Score,
    pub(super) doubt: u8,
    /// Whether the position has been on a best line.
    pub(super) was_principal: bool,
}

/// An [`Entry`] in one word.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    /// Each field's lowest bit and width.
    const SCORE: (u32, u32) = (0, 16);
    const ESTIMATE: (u32, u32) = (16, 14);
    const DOUBT: (u32, u32) = (30, 4);
    const BEST: (u32, u32) = (34, 10);
    const BOUND: (u32, u32) = (44, 2);
    const WAS_PRINCIPAL: (u32, u32) = (46, 1);
    const DEPTH: (u32, u32) = (47, 13);
    const AGE: (u32, u32) = (60, 4);

    fn new(entry: Entry, age: u8) -> Self {
        let put = |(shift, bits): (u32, u32), value: u64| (value % (1 << bits)) << shift;
        Self(
            put(Self::SCORE, entry.score as u64)
                | put(Self::ESTIMATE, entry.estimate as u64)
                | put(
                    Self::BEST,
                    entry.best.map_or(0, |cell| cell.index() as u64 + 1),
                )
                | put(Self::BOUND, entry.bound as u64)
                | put(
                    Self::DEPTH,
                    entry.depth.clamp(0, (1 << Self::DEPTH.1) - 1) as u64,
                )
                | put(Self::DOUBT, entry.doubt.into())
                | put(Self::WAS_PRINCIPAL, entry.was_principal.into())
                | put(Self::AGE, age.into()),
        )
    }

    fn get(self, (shift, bits): (u32, u32)) -> usize {
        ((self.0 >> shift) % (1 << bits)) as usize
    }

    fn get_signed(self, (shift, bits): (u32, u32)) -> Score {
        ((self.0 << (u64::BITS - shift - bits)).cast_signed() >> (u64::BITS - bits)) as Score
    }

    fn entry(self) -> Entry {
        Entry {
            score: self.get_signed(Self::SCORE),
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact][self.get(Self::BOUND)],
            depth: self.get(Self::DEPTH) as Depth,
            best: self.get(Self::BEST).checked_sub(1).map(Cell::from_index),
            estimate: self.get_signed(Self::ESTIMATE),
            doubt: self.get(Self::DOUBT) as u8,
            was_principal: self.get(Self::WAS_PRINCIPAL) == 1,
        }
    }

    /// How much the entry is worth keeping. Deep and recent entries are worth most.
    fn replacement_value(self, age: u8) -> Depth {
        const LOSS_PER_SEARCH: Depth = 3 * PLY;
        let searches_ago = usize::from(age).wrapping_sub(self.get(Self::AGE)) % (1 << Self::AGE.1);
        match self.0 {
            0 => Depth::MIN,
            _ => self.get(Self::DEPTH) as Depth - searches_ago as Depth * LOSS_PER_SEARCH,
        }
    }
}

/// The data, and the data xor the hash.
type Slot = [AtomicU64; 2];
const SLOTS_PER_BUCKET: usize = 4;
const BUCKET_BYTES: usize = size_of::<[Slot; SLOTS_PER_BUCKET]>();

pub(super) struct Table {
    slots: Box<[Slot]>,
    /// The index of the first bucket, which is aligned to a cache line.
    first: usize,
    buckets: usize,
    age: AtomicU8,
}

impl Table {
    /// The system supplies the zeroed memory page by page as it is used, so this is instant.
    pub(super) fn new(bytes: usize) -> Self {
        let buckets = (bytes / BUCKET_BYTES).max(1);
        let slots: Box<[Slot]> = bytemuck::zeroed_slice_box((buckets + 1) * SLOTS_PER_BUCKET);
        let first = slots.as_ptr().addr().wrapping_neg() % BUCKET_BYTES / size_of::<Slot>();
        Self {
            slots,
            first,
            buckets,
            age: AtomicU8::new(0),
        }
    }

    pub(super) fn words(&self) -> &[AtomicU64] {
        self.slots.as_flattened()
    }

    pub(super) fn start_search(&self) {
        self.age.fetch_add(1, Relaxed);
    }

    fn bucket(&self, hash: u64) -> &[Slot] {
        let bucket = ((u128::from(hash) * self.buckets as u128) >> u64::BITS) as usize;
        &self.slots[self.first + bucket * SLOTS_PER_BUCKET..][..SLOTS_PER_BUCKET]
    }

    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(&self.bucket(hash)[0]);
    }

    fn read([data, check]: &Slot, hash: u64) -> Option<Packed> {
        let data = data.load(Relaxed);
        (data != 0 && data ^ check.load(Relaxed) == hash).then_some(Packed(data))
    }

    pub(super) fn probe(&self, hash: u64) -> Option<Entry> {
        self.bucket(hash)
            .iter()
            .find_map(|slot| Self::read(slot, hash))
            .map(Packed::entry)
    }

    pub(super) fn store(&self, hash: u64, entry: Entry) {
        let age = self.age.load(Relaxed);
        let worth = |slot: &&Slot| match Self::read(slot, hash) {
            Some(_) => None,
            None => Some(Packed(slot[0].load(Relaxed)).replacement_value(age)),
        };
        if let Some([data, check]) = self.bucket(hash).iter().min_by_key(worth) {
            let packed = Packed::new(entry, age).0;
            data.store(packed, Relaxed);
            check.store(packed ^ hash, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(depth: Depth) -> Entry {
        let best = Some(Cell::new(25, 25));
        Entry {
            score: -29_990,
            bound: Bound::Lower,
            depth,
            best,
            estimate: -77,
            doubt: 15,
            was_principal: true,
        }
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = Table::new(0);
        for (hash, plies) in [(1, 9), (2, 3), (3, 7), (4, 5), (5, 4)] {
            table.store(hash, entry(plies * PLY));
        }
        assert_eq!(table.probe(2), None);
        assert_eq!(table.probe(1), Some(entry(9 * PLY)));
        assert_eq!(table.probe(5), Some(entry(4 * PLY)));
    }
}
