//! Finds the moves that leave a game most even, as opening rules ask of a player.
//!
//! It works by successive halving: many tries get a glance, and after each round the more lopsided
//! ones drop out and the rest are searched for longer.

use rand::seq::{IndexedRandom, SliceRandom};

use super::board::{Board, Cell, CellSet};
use super::net::{Backend, Evaluator, Network};
use super::score::{self, Score};
use super::search::{self, Memory, Request, Variation};
use super::watch::TimeManager;
use crate::ai::Random;

const MOST_TRIES: usize = 256;
/// Each round keeps one try in this many, and searches it as many times longer.
const THINNING: usize = 4;
const FINALISTS: usize = 4;
/// Enough for a verdict that repeats, so a budget without a limit is not spent.
const MOST_NODES_A_ROUND: u64 = 4_000_000;
/// The glance that a try must get, which limits how many a small budget affords.
const LEAST_NODES: u64 = 300;
/// A lone stone further than this from every other is no move that a person would make.
const NEIGHBOURHOOD: usize = 3;
/// Such a move is chosen only where it evens the game by this much more.
const LONE_STONE_PENALTY: u32 = 60;

/// What is asked of the search.
pub(super) struct Balance<'a> {
    /// How many moves to make, by alternate colours.
    pub(super) moves: usize,
    /// The score to come near, for the side that makes the first.
    pub(super) target: Score,
    /// About how many nodes the budget affords.
    pub(super) nodes: u64,
    pub(super) max_depth: u32,
    pub(super) is_allowed: &'a dyn Fn(Cell) -> bool,
}

impl Balance<'_> {
    /// The line holds just the moves that were asked for. `None` if there is no room for them.
    pub(super) fn search(
        &self,
        board: &Board,
        memory: &mut Memory,
        watch: &mut TimeManager,
        random: &mut Random,
    ) -> Option<Variation> {
        let mut tries = self.tries(board, watch, random);
        let mut rounds = 1
            + (tries.len().div_ceil(FINALISTS).max(1))
                .next_power_of_two()
                .ilog2()
                .div_ceil(THINNING.ilog2());
        while rounds > 0 && !watch.has_run_out() {
            watch.with_share(100 / rounds, MOST_NODES_A_ROUND, |watch| {
                for (waiting, attempt) in (1..=tries.len()).rev().zip(&mut tries) {
                    let judge =
                        |watch: &mut TimeManager| self.judge(board, &attempt.line, memory, watch);
                    attempt.score = watch.with_fraction(1, waiting as u32, u64::MAX, judge);
                }
            });
            tries.sort_by_key(|attempt| attempt.score.abs_diff(self.target));
            tries.truncate(FINALISTS.max(tries.len() / THINNING));
            rounds -= 1;
        }
        tries.into_iter().next()
    }

    /// Different ways to make the moves. The last of several is the one that looks best at a glance.
    fn tries(&self, board: &Board, watch: &mut TimeManager, random: &mut Random) -> Vec<Variation> {
        const ROUNDS: u64 = 5;
        let affordable =
            (self.nodes / ROUNDS / LEAST_NODES).clamp(FINALISTS as u64, MOST_TRIES as u64);
        let mut evaluator = Evaluator::new(Network::shipped(), Backend::fastest(), board);
        let mut firsts = if self.moves == 1 {
            self.choices(board)
        } else {
            self.close_choices(board)
        };
        firsts.shuffle(random);
        // With three moves or more, the same first one leads to different tries.
        let repeats = if self.moves > 2 { MOST_TRIES } else { 1 };
        let mut tries = Vec::new();
        for first in std::iter::repeat_n(firsts, repeats)
            .flatten()
            .take(affordable as usize)
        {
            let (mut board, mut line) = (board.clone(), Vec::new());
            let mut next = Some(first);
            while let Some(cell) = next {
                board.play(cell);
                line.push(cell);
                next = match self.moves.saturating_sub(line.len()) {
                    0 => None,
                    1 => self.evenest_at_a_glance(&mut board, &mut evaluator, watch),
                    _ => self.close_choices(&board).choose(random).copied(),
                };
            }
            if line.len() == self.moves && !board.is_stalled() {
                tries.push(Variation {
                    line,
                    score: score::DRAW,
                });
            }
            if watch.has_run_out() && !tries.is_empty() {
                break;
            }
        }
        tries
    }

    fn evenest_at_a_glance(
        &self,
        board: &mut Board,
        evaluator: &mut Evaluator,
        watch: &mut TimeManager,
    ) -> Option<Cell> {
        let close: CellSet = self.close_choices(board).into_iter().collect();
        self.choices(board).into_iter().min_by_key(|&cell| {
            watch.count(1);
            board.play(cell);
            let score = for_first_mover(evaluator.estimate(board).score, self.moves);
            board.undo();
            score
                .abs_diff(self.target)
                .saturating_add(LONE_STONE_PENALTY * u32::from(!close.contains(cell)))
        })
    }

    fn choices(&self, board: &Board) -> Vec<Cell> {
        board
            .legal_cells()
            .filter(|&cell| (self.is_allowed)(cell) && !board.makes_five(cell))
            .collect()
    }

    /// Those near other stones, if there are any.
    fn close_choices(&self, board: &Board) -> Vec<Cell> {
        let is_close = board.closeness(NEIGHBOURHOOD);
        let (close, lone): (Vec<_>, _) = self.choices(board).into_iter().partition(is_close);
        if close.is_empty() { lone } else { close }
    }

    /// The score after `line`, for the side that starts it.
    fn judge(
        &self,
        board: &Board,
        line: &[Cell],
        memory: &mut Memory,
        watch: &mut TimeManager,
    ) -> Score {
        let mut board = board.clone();
        line.iter().for_each(|&cell| board.play(cell));
        let request = Request {
            max_depth: self.max_depth,
            ..Request::new(Network::shipped())
        };
        let score = search::run(&board, &request, memory, watch).best().score;
        for_first_mover(score, line.len())
    }
}

fn for_first_mover(score: Score, moves: usize) -> Score {
    let score = score::moved_on(score, -(moves as i32));
    if moves.is_multiple_of(2) {
        score
    } else {
        -score
    }
}
