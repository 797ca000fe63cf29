//! The Gomoku engine. `docs/dev/engine.md` explains how it works.

mod analysis;
mod balance;
pub(crate) mod bench;
mod board;
mod level;
mod net;
mod opening;
mod pv_builder;
mod resources;
mod score;
mod search;
mod solver;
#[cfg(test)]
mod tests;
mod think;
mod time_manager;
#[cfg(feature = "train")]
pub(crate) mod train;
mod vcf;

pub(crate) use analysis::{Analysis, Candidate};
pub(crate) use opening::{OpeningPlan, OpeningTurn, balanced_stones};

use super::{Budget, Cancel, Random};
use crate::games::gomoku::{Gomoku, Rule};
use crate::games::{Game, Point, Size};
use crate::referee::Difficulty;
use balance::BalanceSearch;
use board::{Board, Cell, ForcedPlay};
use level::Level;
use net::Network;
use resources::MemoryAndThreads;
use search::{Memory, Report, Request};
use solver::{ANY_LENGTH, Solution, Solver};
use think::FullStrengthSearch;
use time_manager::TimeManager;

/// The Gomoku engine. It allocates its table at the first search, so making one is cheap.
#[derive(Default)]
pub(crate) struct Engine {
    /// The tables of earlier searches, with the board size and rule that they are valid for.
    memory: Option<(Memory, Size, Rule)>,
}

/// A callback that gets the analysis so far, each time that the search improves it.
pub(crate) type Progress<'a> = &'a mut dyn FnMut(Analysis);

/// A position in which a level is to move.
#[derive(Clone, Copy)]
pub(crate) struct Turn<'a> {
    pub(crate) game: &'a Gomoku,
    pub(crate) level: Difficulty,
    /// The weak levels pay most attention to where the last stone fell.
    pub(crate) last_move: Option<Point>,
}

impl<'a> Turn<'a> {
    /// A turn whose last move is not known.
    pub(crate) fn new(game: &'a Gomoku, level: Difficulty) -> Self {
        Self {
            game,
            level,
            last_move: None,
        }
    }
}

/// What [`Engine::balance`] is to find.
pub(crate) struct BalanceTarget<'a> {
    pub(crate) moves: usize,
    /// The score to aim at, for the side to move. See [`Candidate::score`].
    pub(crate) score: i32,
    pub(crate) is_allowed: &'a dyn Fn(Point) -> bool,
}

impl BalanceTarget<'_> {
    /// The target of an even game after this many `moves`, anywhere on the board.
    pub(crate) fn even(moves: usize) -> Self {
        Self {
            moves,
            score: score::DRAW,
            is_allowed: &|_| true,
        }
    }
}

/// The answer to "does the side to move win by force?".
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Proof {
    /// Yes: the line, against the toughest defence, ends with the five.
    Win(Vec<Point>),
    /// Every sequence of fours and threes within the limit has a defence.
    NoWin,
    /// The budget ran out first.
    Unknown,
}

impl Engine {
    /// The move of a level, or `None` if there is no point to play.
    pub(crate) fn choose(
        &mut self,
        turn: Turn,
        budget: &Budget,
        cancel: &Cancel,
        random: &mut Random,
        progress: Progress,
    ) -> Option<Point> {
        let (game, time) = (turn.game, TimeManager::start(budget, cancel));
        if game.outcome().is_some() || game.must_pass() {
            return None;
        }
        if let Some(level) = Level::of(turn.level) {
            return level.choose(turn, cancel, random).map(Point::from);
        }
        let board = Board::from(game);
        let cell = obvious_move(&board, random).unwrap_or_else(|| {
            let mut search = self.full_strength_search(game, budget, time);
            search.request.biases = level::expert_noise(&board, random);
            let report = search.choose(&board, &mut forward_progress(progress));
            progress(Analysis::new(&report, search.time.nodes()));
            report.best().first_move()
        });
        Some(cell.into())
    }

    /// Searches at full strength. A budget of nodes gives the same answer every time.
    pub(crate) fn analyze(&mut self, game: &Gomoku, budget: &Budget, cancel: &Cancel) -> Analysis {
        self.analyze_top(game, 1, budget, cancel, &mut |_| ())
    }

    /// Like [`Engine::analyze`], but finds the `count` best moves.
    pub(crate) fn analyze_top(
        &mut self,
        game: &Gomoku,
        count: usize,
        budget: &Budget,
        cancel: &Cancel,
        progress: Progress,
    ) -> Analysis {
        let time = TimeManager::start(budget, cancel);
        if let Some(outcome) = game.outcome() {
            return Analysis::of_finished(game, outcome);
        }
        if game.must_pass() {
            let mut passed = game.clone();
            passed.pass().expect("a forced pass is legal");
            return self.analyze(&passed, budget, cancel).before_pass();
        }
        let board = Board::from(game);
        let mut search = self.full_strength_search(game, budget, time);
        search.request.variations = count.clamp(1, board.legal_cells().count().max(1));
        let report = search.analyze(&board, &mut forward_progress(progress));
        Analysis::new(&report, search.time.nodes())
    }

    /// The best move that is not `excluded`, if there is one. The line of a proof may be incomplete.
    pub(crate) fn best_except(
        &mut self,
        game: &Gomoku,
        excluded: &[Point],
        budget: &Budget,
        cancel: &Cancel,
    ) -> Option<Candidate> {
        game.legal_moves()
            .iter()
            .find(|point| !excluded.contains(point))?;
        let board = Board::from(game);
        let FullStrengthSearch {
            mut request,
            memory,
            mut time,
            ..
        } = self.full_strength_search(game, budget, TimeManager::start(budget, cancel));
        request.excluded = excluded.iter().copied().map(Cell::from).collect();
        Some(
            search::run(&board, &request, memory, &mut time)
                .best()
                .into(),
        )
    }

    /// The moves, by alternate colours, that leave the game nearest to `aim`. `None` if they
    /// cannot be made without ending the game.
    pub(crate) fn balance(
        &mut self,
        game: &Gomoku,
        aim: &BalanceTarget,
        budget: &Budget,
        cancel: &Cancel,
        random: &mut Random,
    ) -> Option<Candidate> {
        let time = TimeManager::start(budget, cancel);
        if game.outcome().is_some() || game.must_pass() {
            return None;
        }
        let FullStrengthSearch {
            request,
            memory,
            mut time,
            ..
        } = self.full_strength_search(game, budget, time);
        let board = Board::from(game);
        let balance = BalanceSearch {
            moves: aim.moves,
            target: score::uncalibrated(aim.score),
            nodes: resources::expected_nodes(budget),
            max_depth: request.max_depth,
            is_allowed: &|cell| (aim.is_allowed)(cell.into()),
        };
        let found = balance.search(&board, memory, &mut time, random)?;
        Some(Candidate::from(&found))
    }

    /// Looks for the shortest forced win of at most `max_moves` moves of both sides.
    pub(crate) fn prove_win(
        &mut self,
        game: &Gomoku,
        max_moves: u32,
        budget: &Budget,
        cancel: &Cancel,
    ) -> Proof {
        prove(game, max_moves, budget, cancel, Solver::shortest_win)
    }

    /// Whether the side that has just moved wins against every reply within `max_moves`.
    /// A winning line starts with the toughest defence.
    pub(crate) fn prove_loss(
        &mut self,
        game: &Gomoku,
        max_moves: u32,
        budget: &Budget,
        cancel: &Cancel,
    ) -> Proof {
        prove(game, max_moves, budget, cancel, Solver::toughest_defence)
    }

    fn full_strength_search(
        &mut self,
        game: &Gomoku,
        budget: &Budget,
        time: TimeManager,
    ) -> FullStrengthSearch<'_> {
        let resources = MemoryAndThreads::for_budget(budget);
        self.memory.take_if(|(memory, size, rule)| {
            budget.max_nodes.is_some()
                || (*size, *rule) != (game.size(), game.rule())
                || !MemoryAndThreads::accepts_table(budget, memory.table_bytes())
        });
        let fresh = || (Memory::new(resources.table_bytes), game.size(), game.rule());
        let (memory, ..) = self.memory.get_or_insert_with(fresh);
        let mut request = Request {
            threads: resources.threads,
            ..Request::new(Network::shipped())
        };
        request.max_depth = budget
            .max_depth
            .unwrap_or(u32::MAX)
            .clamp(1, request.max_depth);
        FullStrengthSearch {
            request,
            memory,
            solver: Solver::new(resources.solver_bytes),
            time,
        }
    }
}

fn forward_progress(progress: Progress) -> impl FnMut(&Report, u64) {
    move |report, nodes| progress(Analysis::new(report, nodes))
}

/// The move to make, if it takes no search.
fn obvious_move(board: &Board, random: &mut Random) -> Option<Cell> {
    match board.forced_play() {
        ForcedPlay::Win { cell, .. } => Some(cell),
        block @ ForcedPlay::Block(_) => block.only_block(),
        ForcedPlay::Lost => board.best_losing_move(),
        ForcedPlay::Free if board.stones() == 0 => level::first_move(board, random),
        ForcedPlay::Free => None,
    }
}

fn prove(
    game: &Gomoku,
    max_moves: u32,
    budget: &Budget,
    cancel: &Cancel,
    method: fn(&mut Solver, &Board, usize, &mut TimeManager) -> Solution,
) -> Proof {
    let mut time = TimeManager::start(budget, cancel);
    if game.outcome().is_some() || game.must_pass() {
        return Proof::NoWin;
    }
    let mut solver = Solver::new(MemoryAndThreads::for_budget(budget).solver_bytes);
    match method(
        &mut solver,
        &Board::from(game),
        ANY_LENGTH.min(max_moves as usize),
        &mut time,
    ) {
        Solution::Win(line) => Proof::Win(line.into_iter().map(Point::from).collect()),
        Solution::NoWin => Proof::NoWin,
        Solution::Unknown => Proof::Unknown,
    }
}
