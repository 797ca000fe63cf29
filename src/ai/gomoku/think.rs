//! Plays at full strength, by combining the solver and the search.

use std::ops::ControlFlow;

use super::board::Board;
use super::score::{self, is_proof, is_win};
use super::search::{self, Memory, Report, Request, Variation};
use super::solver::{OutOfBudget, Solver};
use super::time_manager::TimeManager;

/// The share of the budget for the first check for a win by fours. That usually takes microseconds.
const FOURS_PERCENT: u32 = 60;
const FOURS_NODES: u64 = 150_000;
/// In an analysis, the solver's nodes for each node of the search. In play it gets none.
const SOLVER_NODES_PER_NODE: u64 = 1;
/// The solver's share once the search rates the position as at least this good.
const HOPEFUL_SOLVER_NODES_PER_NODE: u64 = 4;
const HOPEFUL: score::Score = 200;
/// The share of the budget that each attempt to shorten a win may use.
const SHORTENING_PERCENT: u32 = 30;
const SHORTENING_NODES: u64 = 60_000;
const SHORTENING_SEARCH_NODES: u64 = 300_000;

/// A callback that gets each improved report, with the nodes used so far.
pub(super) type Progress<'a> = &'a mut dyn FnMut(&Report, u64);

pub(super) struct FullStrengthSearch<'a> {
    pub(super) request: Request<'a>,
    pub(super) memory: &'a mut Memory,
    pub(super) solver: Solver,
    pub(super) time: TimeManager,
}

impl FullStrengthSearch<'_> {
    /// The best move, in a position that has a legal one.
    pub(super) fn choose(&mut self, board: &Board, progress: Progress) -> Report {
        let mut report = self.win_by_fours(board).unwrap_or_else(|| {
            let observer = &mut |report: &Report, time: &mut TimeManager| {
                progress(report, time.nodes());
                ControlFlow::Continue(())
            };
            search::run_observed(board, &self.request, self.memory, &mut self.time, observer)
        });
        if is_win(report.best().score) {
            report.variations[0] = self.shorten_by_solver(board, report.best().clone());
        }
        report
    }

    /// Like [`FullStrengthSearch::choose`], but spends more on finding proofs and on completing their lines.
    pub(super) fn analyze(&mut self, board: &Board, progress: Progress) -> Report {
        let wanted = self.request.variations;
        let mut report = self
            .win_by_fours(board)
            .unwrap_or_else(|| self.search_to_next_win(board, 0, progress));
        while self.take_new_win(board, &mut report)
            && self.request.known_wins.len() < wanted
            && !self.time.should_stop()
        {
            progress(&report, self.time.nodes());
            let shown = if report.variations.len() < wanted {
                0
            } else {
                report.depth
            };
            let next = self.search_to_next_win(board, shown, progress);
            if next.depth >= shown || self.new_win(&next).is_some() {
                report = next;
            }
        }
        self.finish_losses(board, &mut report);
        report
    }

    fn win_by_fours(&mut self, board: &Board) -> Option<Report> {
        let solve = |time: &mut TimeManager| self.solver.any_win_by_fours(board, time);
        let line = self
            .time
            .with_share(FOURS_PERCENT, FOURS_NODES, solve)
            .line()?;
        let depth = line.len() as u32;
        Some(Report::new(Variation::ending_in_five(line), depth))
    }

    /// Runs the search and the solver in turns, until one of them proves a new win. Iterations
    /// before `first_shown` are not reported, because they were reported before.
    fn search_to_next_win(
        &mut self,
        board: &Board,
        first_shown: u32,
        progress: Progress,
    ) -> Report {
        let known_wins = self.request.known_wins.len();
        let (mut solved, mut solver_nodes) = (None, 0);
        let mut has_solver_work = known_wins == 0;
        let observer = &mut |report: &Report, time: &mut TimeManager| {
            if report
                .variations
                .get(known_wins)
                .is_some_and(|next| is_win(next.score))
            {
                return ControlFlow::Break(());
            }
            if report.depth >= first_shown {
                progress(report, time.nodes());
            }
            if has_solver_work && !is_proof(report.best().score) {
                let search_nodes = time.nodes() - solver_nodes;
                let due = solver_share(report.best().score) * search_nodes;
                let solve = |time: &mut TimeManager| self.solver.any_win(board, time);
                match time.with_share(100, due.saturating_sub(solver_nodes), solve) {
                    Ok(win) => (solved, has_solver_work) = (win, false),
                    Err(OutOfBudget) => solver_nodes = time.nodes() - search_nodes,
                }
            }
            if solved.is_some() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let mut report =
            search::run_observed(board, &self.request, self.memory, &mut self.time, observer);
        if let Some(win) = solved {
            report.replace_variation(win, self.request.variations);
        }
        report
    }

    fn new_win(&self, report: &Report) -> Option<Variation> {
        let is_new = |win: &&Variation| {
            self.request
                .known_wins
                .iter()
                .all(|known| known.first_move() != win.first_move())
        };
        report
            .variations
            .iter()
            .filter(|variation| is_win(variation.score))
            .find(is_new)
            .cloned()
    }

    /// Shortens each new win in `report` and completes its line. Returns whether there was one.
    fn take_new_win(&mut self, board: &Board, report: &mut Report) -> bool {
        let known = self.request.known_wins.len();
        while let Some(mut win) = self.new_win(report) {
            // The first win found may be replaced by a quicker one that starts with another move.
            if self.request.known_wins.is_empty() {
                let shorter = self.shorten_by_search(board, win);
                win = self.shorten_by_solver(board, shorter);
            }
            let win = self.with_full_line(board, win);
            report.replace_variation(win.clone(), usize::MAX);
            self.request.known_wins.push(win);
            if self.request.variations == 1 {
                report.variations.clone_from(&self.request.known_wins);
            }
        }
        report.variations.truncate(self.request.variations);
        self.request.known_wins.sort_by_key(|win| -win.score);
        self.request.known_wins.len() > known
    }

    fn finish_losses(&mut self, board: &Board, report: &mut Report) {
        let wanted = self.request.variations;
        let losses = report
            .variations
            .clone()
            .into_iter()
            .filter(|variation| score::is_loss(variation.score));
        // In a lost position, the reported length must also cover the unlisted moves.
        let toughest = score::is_loss(report.best().score)
            .then(|| self.toughest_defence(board))
            .flatten()
            .map(|toughest| self.shorten_every_defence(board, toughest));
        if wanted > 1 {
            for loss in losses {
                let loss = self.with_full_line(board, loss);
                report.replace_variation(self.shorten_refutation(board, loss), wanted);
            }
        }
        match toughest {
            Some(toughest) if wanted == 1 => report.variations = vec![toughest],
            Some(toughest) => report.replace_variation(toughest, wanted),
            None => {}
        }
    }

    /// Shortens the win against each defence, since a first proof is seldom the quickest one.
    fn shorten_every_defence(&mut self, board: &Board, loss: Variation) -> Variation {
        let plies = loss.line.len();
        let solve = |time: &mut TimeManager| self.solver.toughest_defence(board, plies, time);
        let toughest = self
            .time
            .with_share(SHORTENING_PERCENT, SHORTENING_NODES, solve);
        toughest.line().map_or(loss, Variation::ending_in_five)
    }

    /// `loss`, with the quickest known win after its first move.
    fn shorten_refutation(&mut self, board: &Board, loss: Variation) -> Variation {
        if !loss.is_whole() {
            return loss;
        }
        let mut after = board.clone();
        after.play(loss.first_move());
        let win = Variation::ending_in_five(loss.line[1..].to_vec());
        let quickest = self.shorten_by_solver(&after, win);
        Variation::ending_in_five([&loss.line[..1], &quickest.line].concat())
    }

    fn shorten_by_search(&mut self, board: &Board, mut win: Variation) -> Variation {
        self.time
            .with_share(SHORTENING_PERCENT, SHORTENING_SEARCH_NODES, |time| {
                while let Some(plies @ 2..) = score::plies_to_win(win.score) {
                    let request = Request {
                        threads: 1,
                        variations: 1,
                        max_depth: self.request.max_depth.min(plies),
                        win_to_beat: Some(win.score),
                        ..self.request.clone()
                    };
                    let quicker = search::run(board, &request, self.memory, time);
                    if quicker.best().score <= win.score {
                        break;
                    }
                    win = quicker.best().clone();
                }
            });
        win
    }

    pub(super) fn shorten_by_solver(&mut self, board: &Board, mut win: Variation) -> Variation {
        for method in [Solver::shortest_win_by_fours, Solver::shortest_win] {
            let plies = score::plies_to_win(win.score).unwrap_or(0);
            let solve =
                |time: &mut TimeManager| method(&mut self.solver, board, plies as usize, time);
            let shortest = self
                .time
                .with_share(SHORTENING_PERCENT, SHORTENING_NODES, solve);
            win = shortest.line().map_or(win, Variation::ending_in_five);
        }
        win
    }
}

fn solver_share(score: score::Score) -> u64 {
    if score >= HOPEFUL {
        HOPEFUL_SOLVER_NODES_PER_NODE
    } else {
        SOLVER_NODES_PER_NODE
    }
}
