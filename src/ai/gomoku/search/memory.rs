//! What the searches of one game hand on to each other.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::Variation;
use super::history::History;
use super::policy_cache::PolicyCache;
use super::table::Table;
use crate::ai::gomoku::board::Board;
use crate::ai::gomoku::score;
use crate::ai::gomoku::time_manager::TimeManager;

const WORDS_PER_PAGE: usize = 4096 / size_of::<AtomicU64>();
/// The share of a search's time that it may spend on getting pages.
const PAGING_PERCENT: u32 = 15;

pub(crate) struct Memory {
    pub(super) table: Table,
    pub(super) policies: PolicyCache,
    pub(super) history: History,
    bytes: usize,
    /// How many pages of the two tables have been written to in advance.
    pages_touched: usize,
}

impl Memory {
    /// The transposition table and the policy cache get half of the `bytes` each.
    pub(crate) fn new(bytes: usize) -> Self {
        let (table, policies) = (Table::new(bytes / 2), PolicyCache::new(bytes / 2));
        #[cfg(target_os = "linux")]
        for words in [table.words(), policies.words()] {
            ask_for_huge_pages(words);
        }
        Self {
            table,
            policies,
            history: History::default(),
            bytes,
            pages_touched: 0,
        }
    }

    pub(crate) fn table_bytes(&self) -> usize {
        self.bytes
    }

    /// The first move and the score of a win that a search has proved for the side to move.
    pub(crate) fn proved_win(&self, board: &Board) -> Option<Variation> {
        let entry = self.table.probe(board.hash())?;
        let cell = entry.best.filter(|&cell| board.is_empty(cell))?;
        (score::is_win(entry.score) && entry.bound_reaches(entry.score)).then(|| Variation {
            line: vec![cell],
            score: entry.score,
        })
    }

    /// Makes the system supply the tables' pages before the search. A page that is first read and
    /// then written is supplied twice, and the second time interrupts every other thread.
    pub(super) fn touch_pages(&mut self, time: &mut TimeManager) {
        let tables = [self.table.words(), self.policies.words()];
        let pages = tables
            .into_iter()
            .flat_map(|words| words.iter().step_by(WORDS_PER_PAGE));
        time.with_share(PAGING_PERCENT, u64::MAX, |time| {
            for word in pages
                .skip(self.pages_touched)
                .take_while(|_| !time.is_out_of_time())
            {
                // This counts as a write, but changes nothing.
                _ = word.compare_exchange(0, 0, Relaxed, Relaxed);
                self.pages_touched += 1;
            }
        });
    }
}

/// With small pages, nearly every look-up in a large table also misses the processor's TLB.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the standard library has no such call")]
fn ask_for_huge_pages(words: &[AtomicU64]) {
    use rustix::mm::{Advice, madvise};
    const HUGE_PAGE: usize = 2 << 20;
    if let Some(aligned) = words.get(words.as_ptr().align_offset(HUGE_PAGE)..) {
        let (start, bytes) = (aligned.as_ptr().cast_mut(), size_of_val(aligned));
        let whole_pages = bytes - bytes % HUGE_PAGE;
        // SAFETY: the range lies within `words`, and this advice changes none of its bytes.
        _ = unsafe { madvise(start.cast(), whole_pages, Advice::LinuxHugepage) };
    }
}
