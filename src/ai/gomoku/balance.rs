//! Finds the moves that leave a game most even, as opening rules ask of a player.
//!
//! It uses successive halving. Many tries get a short search. After each round the least even ones
//! drop out, and the rest are searched for longer.

use rand::seq::{IndexedRandom, SliceRandom};

use super::board::{Board, Cell, CellSet};
use super::net::{Backend, Evaluator, Network};
use super::score::{self, Score};
use super::search::{self, Memory, Request, Variation};
use super::time_manager::TimeManager;
use crate::ai::Random;

const MAX_TRIES: usize = 256;
/// Each round keeps one try in this many, and searches it as many times longer.
const THINNING: usize = 4;
const FINALISTS: usize = 4;
/// More nodes would not change the result, so even an unlimited budget stops here.
const MAX_NODES_A_ROUND: u64 = 4_000_000;
/// Each try needs at least this many nodes, which limits the number of tries on a small budget.
const MIN_NODES: u64 = 300;
/// A stone further than this from all others counts as isolated. People do not play such moves.
const NEIGHBOURHOOD: usize = 3;
/// An isolated stone is chosen only if it makes the game this much more even.
const LONE_STONE_PENALTY: u32 = 60;

/// A request to find moves that leave the score near a target.
pub(super) struct BalanceSearch<'a> {
    /// How many moves to make, by alternate colours.
    pub(super) moves: usize,
    /// The score to come near, for the side that makes the first.
    pub(super) target: Score,
    /// About how many nodes the budget affords.
    pub(super) nodes: u64,
    pub(super) max_depth: u32,
    pub(super) is_allowed: &'a dyn Fn(Cell) -> bool,
}

impl BalanceSearch<'_> {
    /// The moves that come nearest to the target. `None` if the board has no room for them.
    pub(super) fn search(
        &self,
        board: &Board,
        memory: &mut Memory,
        time: &mut TimeManager,
        random: &mut Random,
    ) -> Option<Variation> {
        let mut tries = self.candidate_lines(board, time, random);
        let mut rounds = 1
            + (tries.len().div_ceil(FINALISTS).max(1))
                .next_power_of_two()
                .ilog2()
                .div_ceil(THINNING.ilog2());
        while rounds > 0 && !time.should_stop() {
            time.with_share(100 / rounds, MAX_NODES_A_ROUND, |time| {
                for (waiting, attempt) in (1..=tries.len()).rev().zip(&mut tries) {
                    let judge = |time: &mut TimeManager| {
                        self.score_line(board, &attempt.line, memory, time)
                    };
                    attempt.score = time.with_fraction(1, waiting as u32, u64::MAX, judge);
                }
            });
            tries.sort_by_key(|attempt| attempt.score.abs_diff(self.target));
            tries.truncate(FINALISTS.max(tries.len() / THINNING));
            rounds -= 1;
        }
        tries.into_iter().next()
    }

    /// Random ways to make the moves. Of several moves, the last is picked by the network alone.
    fn candidate_lines(
        &self,
        board: &Board,
        time: &mut TimeManager,
        random: &mut Random,
    ) -> Vec<Variation> {
        const ROUNDS: u64 = 5;
        let affordable =
            (self.nodes / ROUNDS / MIN_NODES).clamp(FINALISTS as u64, MAX_TRIES as u64);
        let mut evaluator = Evaluator::new(Network::shipped(), Backend::fastest(), board);
        let mut firsts = if self.moves == 1 {
            self.candidate_moves(board)
        } else {
            self.moves_near_stones(board)
        };
        firsts.shuffle(random);
        // With three moves or more, one first move can lead to several different lines.
        let repeats = if self.moves > 2 { MAX_TRIES } else { 1 };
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
                    1 => self.most_even_by_network(&mut board, &mut evaluator, time),
                    _ => self.moves_near_stones(&board).choose(random).copied(),
                };
            }
            if line.len() == self.moves && !board.has_no_legal_move() {
                tries.push(Variation {
                    line,
                    score: score::DRAW,
                });
            }
            if time.should_stop() && !tries.is_empty() {
                break;
            }
        }
        tries
    }

    fn most_even_by_network(
        &self,
        board: &mut Board,
        evaluator: &mut Evaluator,
        time: &mut TimeManager,
    ) -> Option<Cell> {
        let close: CellSet = self.moves_near_stones(board).into_iter().collect();
        self.candidate_moves(board).into_iter().min_by_key(|&cell| {
            time.count(1);
            board.play(cell);
            let score = score_for_first_mover(evaluator.estimate(board).score, self.moves);
            board.undo();
            score
                .abs_diff(self.target)
                .saturating_add(LONE_STONE_PENALTY * u32::from(!close.contains(cell)))
        })
    }

    fn candidate_moves(&self, board: &Board) -> Vec<Cell> {
        board
            .legal_cells()
            .filter(|&cell| (self.is_allowed)(cell) && !board.makes_five(cell))
            .collect()
    }

    /// The allowed moves that are near other stones, or all of them if none is.
    fn moves_near_stones(&self, board: &Board) -> Vec<Cell> {
        let is_close = board.near_stone_test(NEIGHBOURHOOD);
        let (close, lone): (Vec<_>, _) =
            self.candidate_moves(board).into_iter().partition(is_close);
        if close.is_empty() { lone } else { close }
    }

    /// The score after `line`, for the side that starts it.
    fn score_line(
        &self,
        board: &Board,
        line: &[Cell],
        memory: &mut Memory,
        time: &mut TimeManager,
    ) -> Score {
        let mut board = board.clone();
        line.iter().for_each(|&cell| board.play(cell));
        let request = Request {
            max_depth: self.max_depth,
            ..Request::new(Network::shipped())
        };
        let score = search::run(&board, &request, memory, time).best().score;
        score_for_first_mover(score, line.len())
    }
}

fn score_for_first_mover(score: Score, moves: usize) -> Score {
    let score = score::shifted_by_plies(score, -(moves as i32));
    if moves.is_multiple_of(2) {
        score
    } else {
        -score
    }
}
