//! The Gomoku engine. `docs/engine.md` explains how it works.

pub(crate) mod bench;
mod board;
mod level;
mod net;
mod resources;
mod score;
mod search;
mod solver;
#[cfg(test)]
mod tests;
mod think;
#[cfg(feature = "train")]
pub(crate) mod train;
mod watch;

use super::{Budget, Cancel, Random};
use crate::games::gomoku::{Gomoku, Rule};
use crate::games::{Game, Outcome, Point, Size};
use crate::referee::Difficulty;
use board::{Board, Cell, Urgency};
use level::Level;
use net::Network;
use resources::Resources;
use search::{Request, Table};
use solver::{ANY_LENGTH, Solution, Solver};
use think::Thinker;
use watch::Watch;

/// Cheap to make: it allocates its table at the first search.
#[derive(Default)]
pub(crate) struct Engine {
    /// What earlier searches learnt, and the kind of board that it is true of.
    table: Option<(Table, Size, Rule)>,
}

/// What a search found out, from the view of the side to move.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Analysis {
    /// The best play for both sides, best move first. Empty once the game is over.
    pub(crate) line: Vec<Point>,
    /// From 0 to 1, a draw counting half.
    pub(crate) win_chance: f32,
    /// Moves of both sides up to the five, where a win is proved.
    pub(crate) win_in: Option<u32>,
    /// Likewise, where a loss is proved.
    pub(crate) loss_in: Option<u32>,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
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
    /// The move of an opponent at `level`, or `None` if the game is over.
    pub(crate) fn choose(
        &mut self,
        game: &Gomoku,
        level: Difficulty,
        budget: &Budget,
        cancel: &Cancel,
        random: &mut Random,
    ) -> Option<Point> {
        let watch = Watch::start(budget, cancel);
        if game.outcome().is_some() {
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
            Some(level) => search_at_level(&board, level, cancel, random),
            None => {
                let mut thinker = self.thinker(game, budget, watch);
                thinker.request.biases = level::whims(level::expert_temperature(&board), random);
                thinker.choose(&board).line.first().copied()
            }
        });
        cell.map(Point::from)
    }

    /// Searches at full strength. A budget of nodes gives the same answer every time.
    pub(crate) fn analyze(&mut self, game: &Gomoku, budget: &Budget, cancel: &Cancel) -> Analysis {
        let watch = Watch::start(budget, cancel);
        if let Some(outcome) = game.outcome() {
            return Analysis::of_finished(game, outcome);
        }
        let board = Board::from(game);
        let mut thinker = self.thinker(game, budget, watch);
        let report = thinker.analyze(&board, cancel);
        Analysis {
            line: report.line.into_iter().map(Point::from).collect(),
            win_chance: score::win_chance(report.score),
            win_in: score::plies_to_win(report.score),
            loss_in: score::plies_to_win(-report.score),
            depth: report.depth,
            nodes: thinker.watch.nodes(),
        }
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

    fn thinker(&mut self, game: &Gomoku, budget: &Budget, watch: Watch) -> Thinker<'_> {
        let resources = Resources::for_budget(budget);
        self.table.take_if(|(table, size, rule)| {
            budget.max_nodes.is_some()
                || (*size, *rule) != (game.size(), game.rule())
                || !Resources::accepts_table(budget, table.bytes())
        });
        let fresh = || (Table::new(resources.table_bytes), game.size(), game.rule());
        let (table, ..) = self.table.get_or_insert_with(fresh);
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
            table,
            solver: Solver::new(resources.solver_bytes),
            watch,
        }
    }
}

impl Analysis {
    fn of_finished(game: &Gomoku, outcome: Outcome) -> Self {
        let win_chance = match outcome {
            Outcome::Win(winner) => f32::from(winner == game.to_move()),
            Outcome::Draw => score::win_chance(score::DRAW),
        };
        Self {
            line: Vec::new(),
            win_chance,
            win_in: None,
            loss_in: None,
            depth: 0,
            nodes: 0,
        }
    }
}

fn search_at_level(
    board: &Board,
    level: Level,
    cancel: &Cancel,
    random: &mut Random,
) -> Option<Cell> {
    let request = Request {
        max_depth: level.max_depth,
        sight: level.sight,
        biases: level::whims(level.temperature, random),
        ..Request::new(Network::shipped())
    };
    let table = Table::new(Resources::for_budget(&Budget::nodes(level.nodes)).table_bytes);
    let report = search::run(
        board,
        &request,
        &table,
        &mut Watch::for_nodes(level.nodes, cancel),
    );
    report.line.first().copied()
}

fn prove(
    game: &Gomoku,
    max_moves: u32,
    budget: &Budget,
    cancel: &Cancel,
    method: fn(&mut Solver, &Board, usize, &mut Watch) -> Solution,
) -> Proof {
    let mut watch = Watch::start(budget, cancel);
    if game.outcome().is_some() {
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
