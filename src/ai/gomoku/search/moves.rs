//! Which moves a node tries, and in what order.

use super::Searcher;
use super::node::Node;
use super::policy_cache::Ratings;
use super::selectivity::{LateMove, StaticInfo};
use super::tuning::{BIT, Surprise};
use crate::ai::gomoku::board::{CELLS, Cell, CellSet};
use crate::ai::gomoku::net::Logit;

/// The largest surprise that a move can have. Points that the policy has not rated get this value.
pub(super) const MAX_SURPRISE: Surprise = 20 * BIT;
/// A factor of two in probability, as a [`Logit`].
const LOGIT_PER_BIT: Logit = 710;
/// A surprise is rounded to this step, so that the cache can hold it in a byte.
const RATING_STEP: Surprise = 6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) cell: Cell,
    pub(super) surprise: Surprise,
}

impl Candidate {
    /// The candidate as one number that sorts by surprise, so the next move is the minimum.
    fn packed(self) -> i32 {
        self.surprise * CELLS as i32 + self.cell.index() as i32
    }

    fn unpacked(packed: i32) -> Self {
        let cell = Cell::from_index(packed.rem_euclid(CELLS as i32) as usize);
        Self {
            cell,
            surprise: packed.div_euclid(CELLS as i32),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Remembered,
    Unrated,
    Rated,
    /// The points that the policy has not rated. They matter only to a proof, or on an empty board.
    Remote,
    Done,
}

/// Gives a node's moves one at a time, best first. It does no work for moves that are never needed.
pub(super) struct MovePicker {
    stage: Stage,
    remembered: Option<Cell>,
    excluded: Option<Cell>,
    /// How many moves have been given or deferred.
    count: usize,
    /// Whether only deferred moves are left.
    is_exhausted: bool,
}

impl MovePicker {
    pub(super) fn new(remembered: Option<Cell>, excluded: Option<Cell>) -> Self {
        Self {
            stage: Stage::Remembered,
            remembered,
            excluded,
            count: 0,
            is_exhausted: false,
        }
    }

    /// The next move that `node` should search. Moves that another thread is searching come last.
    /// Late and unlikely moves are left out only if the node `may_prune`.
    pub(super) fn next_to_search(
        &mut self,
        searcher: &mut Searcher,
        node: Node,
        static_info: StaticInfo,
        may_prune: bool,
    ) -> Option<LateMove> {
        let ply = searcher.ply();
        while !self.is_exhausted
            && let Some(candidate) = self.next(searcher)
        {
            let late = searcher.late_move(candidate, self.count);
            self.count += 1;
            if may_prune && searcher.tuning.should_prune(node, static_info, late) {
                break;
            }
            if late.tried == 0 || !searcher.is_busy(candidate, node) {
                return Some(late);
            }
            searcher.stack[ply].deferred.push(late);
        }
        self.is_exhausted = true;
        searcher.stack[ply].deferred.pop()
    }

    /// The next move to try. It skips only the moves that lose to an open four at once.
    pub(super) fn next(&mut self, searcher: &mut Searcher) -> Option<Candidate> {
        loop {
            let candidate = self.next_unchecked(searcher)?;
            let is_repeat = self.stage != Stage::Unrated && Some(candidate.cell) == self.remembered;
            if !is_repeat
                && Some(candidate.cell) != self.excluded
                && searcher
                    .board
                    .allows(candidate.cell, searcher.board.to_move())
            {
                return Some(candidate);
            }
        }
    }

    fn next_unchecked(&mut self, searcher: &mut Searcher) -> Option<Candidate> {
        loop {
            match self.stage {
                Stage::Remembered => {
                    self.stage = Stage::Unrated;
                    if let Some(cell) = self
                        .remembered
                        .filter(|&cell| searcher.board.is_empty(cell))
                    {
                        return Some(Candidate { cell, surprise: 0 });
                    }
                }
                Stage::Unrated => {
                    let defences = searcher.board.defences();
                    searcher.queue_by_policy(&defences.unwrap_or(*searcher.likely_points()));
                    self.stage = if defences.is_some() {
                        Stage::Done
                    } else {
                        Stage::Rated
                    };
                }
                Stage::Rated | Stage::Remote | Stage::Done => {
                    let candidate = searcher.take_likeliest();
                    if candidate.is_some() || self.stage != Stage::Rated {
                        return candidate;
                    }
                    searcher.queue_remote_points();
                    self.stage = Stage::Remote;
                }
            }
        }
    }
}

impl Searcher<'_> {
    /// The points that the policy rates. Only the root can afford those that make nothing.
    fn likely_points(&self) -> &CellSet {
        match self.ply() {
            0 => self.board.near(),
            _ => self.board.active(),
        }
    }

    /// Fills `self.ratings` with the surprise of each of `cells`, in steps of [`RATING_STEP`].
    fn rate_by_network(&mut self, cells: &CellSet) {
        self.rated.clear();
        self.evaluator
            .rate_moves(&self.board, cells, &mut self.rated);
        let logits = || self.rated.iter().map(|&(_, logit)| logit);
        let top = logits().max().unwrap_or(0);
        let behind = |logit: Logit| {
            (top - logit).min(MAX_SURPRISE / BIT * LOGIT_PER_BIT) * BIT / LOGIT_PER_BIT
        };
        let top_surprise = bits_above_certainty(logits().map(behind).map(move_probability).sum());
        let rating =
            |logit| ((top_surprise + behind(logit)) / RATING_STEP).min(u8::MAX.into()) as u8;
        self.ratings.clear();
        self.ratings.extend(logits().map(rating));
    }

    /// Like [`Searcher::rate_by_network`], through the cache.
    fn rate(&mut self, cells: &CellSet) {
        // The root rates other cells than a node with the same stones.
        let key = (self.ply() > 0).then(|| self.board.hash());
        if let Some(ratings) = key.and_then(|key| self.policies.get(key)) {
            self.ratings.clear();
            self.ratings.extend_from_slice(&ratings);
            // No move may go missing, even if the slot is that of another position.
            self.ratings.resize(self.board.room(), u8::MAX);
            return;
        }
        self.rate_by_network(cells);
        let mut ratings: Ratings = [0; _];
        if let (Some(key), Some(used)) = (key, ratings.get_mut(..self.ratings.len())) {
            used.copy_from_slice(&self.ratings);
            self.policies.store(key, ratings);
        }
    }

    fn queue_by_policy(&mut self, cells: &CellSet) {
        self.rate(cells);
        let ply = self.ply();
        let frame = &mut self.stack[ply];
        let ordering_bonus = self.history.ordering_bonus(&self.board, self.tuning);
        frame.queue.clear();
        for (cell, &rating) in cells.iter().zip(&self.ratings) {
            let threat = self.board.threat(cell, self.board.to_move());
            let bonus = ordering_bonus(cell) + self.tuning.forcing_bonus(threat);
            let surprise = Surprise::from(rating) * RATING_STEP - bonus;
            frame.queue.push(Candidate { cell, surprise }.packed());
        }
    }

    fn queue_remote_points(&mut self) {
        let (ply, board) = (self.ply(), &self.board);
        let likely = *self.likely_points();
        let remote = board.empty_cells().filter(|&cell| !likely.contains(cell));
        // Nearest the centre first, which is where a game on an empty board should start.
        let centre = Cell::from(board.size().centre());
        let surprise = |cell: Cell| MAX_SURPRISE + cell.distance(centre) as Surprise;
        let candidates = remote.map(|cell| Candidate {
            cell,
            surprise: surprise(cell),
        });
        self.stack[ply]
            .queue
            .extend(candidates.map(Candidate::packed));
    }

    fn take_likeliest(&mut self) -> Option<Candidate> {
        let ply = self.ply();
        let queue = &mut self.stack[ply].queue;
        let least = queue.iter().copied().min()?;
        let place = queue.iter().position(|&packed| packed == least)?;
        Some(Candidate::unpacked(queue.swap_remove(place)))
    }
}

/// The base-2 logarithm of the [`move_probability`] of a move that is certain.
const CERTAIN_BITS: u32 = 20;

/// Approximates 2 to the power of minus `surprise` in integers. Floating point might not give the
/// same search on every machine.
fn move_probability(surprise: Surprise) -> i32 {
    const HALVING: i32 = (1 << CERTAIN_BITS) / (2 * BIT);
    ((1 << CERTAIN_BITS) - surprise % BIT * HALVING) >> (surprise / BIT)
}

/// The base-2 logarithm of a sum of likelihoods, approximated in integers in the same way.
fn bits_above_certainty(total: i32) -> Surprise {
    let whole = total.max(1 << CERTAIN_BITS).ilog2();
    (whole - CERTAIN_BITS) as Surprise * BIT + (total >> (whole - BIT.ilog2())) % BIT
}
