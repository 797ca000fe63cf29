//! A cache of the policy, so that a node which is searched again need not run the network again.
//!
//! Threads share it without locks. If two write one slot at once, a node may try its moves in a poor
//! order, but never a wrong move: the cache holds only numbers.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::ai::gomoku::net::prefetch;

const WORDS: usize = 15;

/// A byte for each move of a position, in the order of their cells.
pub(super) type Ratings = [u8; WORDS * size_of::<u64>()];

/// The position's hash, and then its ratings.
type Slot = [AtomicU64; 1 + WORDS];

pub(super) struct PolicyCache(Box<[Slot]>);

impl PolicyCache {
    pub(super) fn new(bytes: usize) -> Self {
        Self(bytemuck::zeroed_slice_box(
            (bytes / size_of::<Slot>()).max(1),
        ))
    }

    pub(super) fn words(&self) -> &[AtomicU64] {
        self.0.as_flattened()
    }

    fn slot(&self, hash: u64) -> &Slot {
        &self.0[((u128::from(hash) * self.0.len() as u128) >> u64::BITS) as usize]
    }

    pub(super) fn prefetch(&self, hash: u64) {
        self.slot(hash).iter().step_by(WORDS / 2).for_each(prefetch);
    }

    pub(super) fn get(&self, hash: u64) -> Option<Ratings> {
        let [key, words @ ..] = self.slot(hash);
        let read = || bytemuck::cast(words.each_ref().map(|word| word.load(Relaxed)));
        (key.load(Relaxed) == hash).then(read)
    }

    pub(super) fn store(&self, hash: u64, ratings: Ratings) {
        let [key, words @ ..] = self.slot(hash);
        for (word, bits) in words.iter().zip(bytemuck::cast::<_, [u64; WORDS]>(ratings)) {
            word.store(bits, Relaxed);
        }
        key.store(hash, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_holds_the_latest_position_only() {
        let cache = PolicyCache::new(0);
        let ratings: Ratings = std::array::from_fn(|at| at as u8);
        cache.store(7, ratings);
        assert_eq!((cache.get(7), cache.get(8)), (Some(ratings), None));
        cache.store(8, ratings);
        assert_eq!(cache.get(7), None);
    }
}
