//! The Gomoku engine. `docs/engine.md` explains how it works.

mod analysis;
mod balance;
pub(crate) mod bench;
mod board;
mod level;
mod main_line;
mod net;
mod opening;
mod resources;
mod score;
mod search;
mod solver;
#[cfg(test)]
mod tests;
mod think;
#[cfg(feature = "train")]
pub(crate) mod train;
mod vcf;
mod watch;

pub(crate) use analysis::{Analysis, Candidate};
pub(crate) use opening::{OpeningPlan, OpeningTurn, balanced_stones};

use super::{Budget, Cancel, Random};
use crate::games::gomoku::{Gomoku, Rule};
use crate::games::{Game, Point, Size};
use crate::referee::Difficulty;
use balance::Balance;
use board::{Board, Cell, Urgency};
use level::Level;
use net::Network;
use resources::Resources;
use score::Score;
use search::{Memory, Report, Request};
use solver::{ANY_LENGTH, Solution, Solver};
use think::Thinker;
use watch::TimeManager;

/// Cheap to make: it allocates its table at the first search.
#[derive(Default)]
pub(crate) struct Engine {
    /// What earlier searches learnt, and the kind of board that it is true of.
    memory: Option<(Memory, Size, Rule)>,
}

/// Hears of each step forward that a search makes.
pub(crate) type Progress<'a> = &'a mut dyn FnMut(Analysis);

/// What [`Engine::balance`] is to find.
pub(crate) struct Aim<'a> {
    pub(crate) moves: usize,
    /// For the side to move, as in [`Candidate::score`].
    pub(crate) score: i32,
    pub(crate) is_allowed: &'a dyn Fn(Point) -> bool,
}

impl Aim<'_> {
    /// An even game after so many `moves`, anywhere on the board.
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
    /// The move of an opponent at `level`, or `None` if there is no point to play.
    pub(crate) fn choose(
        &mut self,
        game: &Gomoku,
        level: Difficulty,
        budget: &Budget,
        cancel: &Cancel,
        random: &mut Random,
        progress: Progress,
    ) -> Option<Point> {
        let watch = TimeManager::start(budget, cancel);
        if game.outcome().is_some() || game.must_pass() {
            return None;
        }
        let board = Board::from(game);
        let level = Level::of(level);
        let at_once = level
            .and_then(|level| level.lapse(&board, random))
            .or_else(|| match board.urgency() {
                Urgency::Win { cell, .. } | Urgency::Block(cell) => Some(cell),
                Urgency::Lost => board.last_stand(),
                Urgency::Free if board.stones() == 0 => level::first_move(&board, random),
                Urgency::Free => None,
            });
        let cell = at_once.or_else(|| match level {
            Some(level) => Some(search_at_level(&board, level, cancel, random)),
            None => {
                let mut thinker = self.thinker(game, budget, watch);
                thinker.request.biases = level::noise(level::expert_temperature(&board), random);
                let report = thinker.choose(&board, &mut relay(&board, progress));
                progress(Analysis::new(&report, &board, thinker.watch.nodes()));
                Some(report.best().first_move())
            }
        });
        cell.map(Point::from)
    }

    /// Searches at full strength. A budget of nodes gives the same answer every time.
    pub(crate) fn analyze(&mut self, game: &Gomoku, budget: &Budget, cancel: &Cancel) -> Analysis {
        self.analyze_top(game, 1, budget, cancel, &mut |_| ())
    }

    /// As [`Engine::analyze`], for the `count` best moves.
    pub(crate) fn analyze_top(
        &mut self,
        game: &Gomoku,
        count: usize,
        budget: &Budget,
        cancel: &Cancel,
        progress: Progress,
    ) -> Analysis {
        let watch = TimeManager::start(budget, cancel);
        if let Some(outcome) = game.outcome() {
            return Analysis::of_finished(game, outcome);
        }
        if game.must_pass() {
            let mut passed = game.clone();
            passed.pass().expect("a forced pass is legal");
            return self.analyze(&passed, budget, cancel).before_a_pass();
        }
        let board = Board::from(game);
        let mut thinker = self.thinker(game, budget, watch);
        thinker.request.variations = count.clamp(1, board.legal_cells().count().max(1));
        let report = thinker.analyze(&board, &mut relay(&board, progress));
        Analysis::new(&report, &board, thinker.watch.nodes())
    }

    /// The moves, by alternate colours, that leave the game nearest to `aim`. `None` if they
    /// cannot be made without ending the game.
    pub(crate) fn balance(
        &mut self,
        game: &Gomoku,
        aim: &Aim,
        budget: &Budget,
        cancel: &Cancel,
        random: &mut Random,
    ) -> Option<Candidate> {
        let watch = TimeManager::start(budget, cancel);
        if game.outcome().is_some() || game.must_pass() {
            return None;
        }
        let Thinker {
            request,
            memory,
            mut watch,
            ..
        } = self.thinker(game, budget, watch);
        let board = Board::from(game);
        let balance = Balance {
            moves: aim.moves,
            target: (aim.score as f32 / analysis::trust(&board)) as Score,
            nodes: resources::expected_nodes(budget),
            max_depth: request.max_depth,
            is_allowed: &|cell| (aim.is_allowed)(cell.into()),
        };
        let found = balance.search(&board, memory, &mut watch, random)?;
        Some(Candidate::new(&found, &board))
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

    fn thinker(&mut self, game: &Gomoku, budget: &Budget, watch: TimeManager) -> Thinker<'_> {
        let resources = Resources::for_budget(budget);
        self.memory.take_if(|(memory, size, rule)| {
            budget.max_nodes.is_some()
                || (*size, *rule) != (game.size(), game.rule())
                || !Resources::accepts_table(budget, memory.table_bytes())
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
        Thinker {
            request,
            memory,
            solver: Solver::new(resources.solver_bytes),
            watch,
        }
    }
}

fn relay(board: &Board, progress: Progress) -> impl FnMut(&Report, u64) {
    move |report, nodes| progress(Analysis::new(report, board, nodes))
}

fn search_at_level(board: &Board, level: Level, cancel: &Cancel, random: &mut Random) -> Cell {
    let request = Request {
        max_depth: level.max_depth,
        vcf_plies: level.vcf_plies,
        biases: level::noise(level.temperature, random),
        ..Request::new(Network::shipped())
    };
    let mut memory = Memory::new(Resources::for_budget(&Budget::nodes(level.nodes)).table_bytes);
    let report = search::run(
        board,
        &request,
        &mut memory,
        &mut TimeManager::for_nodes(level.nodes, cancel),
    );
    report.best().first_move()
}

fn prove(
    game: &Gomoku,
    max_moves: u32,
    budget: &Budget,
    cancel: &Cancel,
    method: fn(&mut Solver, &Board, usize, &mut TimeManager) -> Solution,
) -> Proof {
    let mut watch = TimeManager::start(budget, cancel);
    if game.outcome().is_some() || game.must_pass() {
        return Proof::NoWin;
    }
    let mut solver = Solver::new(Resources::for_budget(budget).solver_bytes);
    match method(
        &mut solver,
        &Board::from(game),
        ANY_LENGTH.min(max_moves as usize),
        &mut watch,
    ) {
        Solution::Win(line) => Proof::Win(line.into_iter().map(Point::from).collect()),
        Solution::NoWin => Proof::NoWin,
        Solution::Unknown => Proof::Unknown,
    }
}
