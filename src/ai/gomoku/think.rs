//! Thinking at full strength: the solver and the search, each where it is best.

use std::ops::ControlFlow;

use super::board::Board;
use super::score::{self, is_proof, is_win};
use super::search::{self, Memory, Report, Request, Variation};
use super::solver::{OutOfBudget, Solver};
use super::watch::TimeManager;

/// The share of the budget that the opening look for a win by fours may take. It is nearly always
/// over in microseconds.
const FOURS_PERCENT: u32 = 60;
const FOURS_NODES: u64 = 150_000;
/// In an analysis, the solver's nodes for each of the search's. In play the time is worth more to
/// the search.
const SOLVER_NODES_PER_NODE: u64 = 1;
/// The same, once the search thinks the position this promising.
const HOPEFUL_SOLVER_NODES_PER_NODE: u64 = 4;
const HOPEFUL: score::Score = 200;
/// What each attempt to shorten a win may take.
const SHORTENING_PERCENT: u32 = 30;
const SHORTENING_NODES: u64 = 60_000;
const SHORTENING_SEARCH_NODES: u64 = 300_000;

/// Hears of each step forward, and of the nodes that were spent until then.
pub(super) type Progress<'a> = &'a mut dyn FnMut(&Report, u64);

pub(super) struct Thinker<'a> {
    pub(super) request: Request<'a>,
    pub(super) memory: &'a mut Memory,
    pub(super) solver: Solver,
    pub(super) watch: TimeManager,
}

impl Thinker<'_> {
    /// The best move, in a position that has a legal one.
    pub(super) fn choose(&mut self, board: &Board, progress: Progress) -> Report {
        let mut report = self.win_by_fours(board).unwrap_or_else(|| {
            let observer = &mut |report: &Report, watch: &mut TimeManager| {
                progress(report, watch.nodes());
                ControlFlow::Continue(())
            };
            search::run_observed(board, &self.request, self.memory, &mut self.watch, observer)
        });
        if is_win(report.best().score) {
            report.variations[0] = self.shorten_by_solver(board, report.best().clone());
        }
        report
    }

    /// As [`Thinker::choose`], but with more care for finding proofs and showing them whole.
    pub(super) fn analyze(&mut self, board: &Board, progress: Progress) -> Report {
        let wanted = self.request.variations;
        let mut report = self
            .win_by_fours(board)
            .unwrap_or_else(|| self.search_to_next_win(board, 0, progress));
        while self.take_new_win(board, &mut report)
            && self.request.known_wins.len() < wanted
            && !self.watch.has_run_out()
        {
            progress(&report, self.watch.nodes());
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
        let solve = |watch: &mut TimeManager| self.solver.any_win_by_fours(board, watch);
        let line = self
            .watch
            .with_share(FOURS_PERCENT, FOURS_NODES, solve)
            .line()?;
        let depth = line.len() as u32;
        Some(Report::new(Variation::ending_in_five(line), depth))
    }

    /// Lets the search and the solver take turns, until one of them proves a win that is not yet
    /// known. Iterations before `first_shown` only repeat what has been reported.
    fn search_to_next_win(
        &mut self,
        board: &Board,
        first_shown: u32,
        progress: Progress,
    ) -> Report {
        let known_wins = self.request.known_wins.len();
        let (mut solved, mut solver_nodes) = (None, 0);
        let mut has_solver_work = known_wins == 0;
        let observer = &mut |report: &Report, watch: &mut TimeManager| {
            if report
                .variations
                .get(known_wins)
                .is_some_and(|next| is_win(next.score))
            {
                return ControlFlow::Break(());
            }
            if report.depth >= first_shown {
                progress(report, watch.nodes());
            }
            if has_solver_work && !is_proof(report.best().score) {
                let search_nodes = watch.nodes() - solver_nodes;
                let due = solver_share(report.best().score) * search_nodes;
                let solve = |watch: &mut TimeManager| self.solver.any_win(board, watch);
                match watch.with_share(100, due.saturating_sub(solver_nodes), solve) {
                    Ok(win) => (solved, has_solver_work) = (win, false),
                    Err(OutOfBudget) => solver_nodes = watch.nodes() - search_nodes,
                }
            }
            if solved.is_some() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let mut report =
            search::run_observed(board, &self.request, self.memory, &mut self.watch, observer);
        if let Some(win) = solved {
            report.revise(win, self.request.variations);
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

    /// Shortens and spells out each win in `report` that is not yet known, if there is any.
    fn take_new_win(&mut self, board: &Board, report: &mut Report) -> bool {
        let known = self.request.known_wins.len();
        while let Some(mut win) = self.new_win(report) {
            // The first may give way to a quicker one that starts elsewhere.
            if self.request.known_wins.is_empty() {
                let shorter = self.shorten_by_search(board, win);
                win = self.shorten_by_solver(board, shorter);
            }
            let win = self.spelled_out(board, win);
            report.revise(win.clone(), usize::MAX);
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
        // The length of the whole position's loss has to hold for the moves that are not listed too.
        let toughest = score::is_loss(report.best().score)
            .then(|| self.toughest_defence(board))
            .flatten()
            .map(|toughest| self.shorten_every_defence(board, toughest));
        if wanted > 1 {
            for loss in losses {
                let loss = self.spelled_out(board, loss);
                report.revise(self.shorten_refutation(board, loss), wanted);
            }
        }
        match toughest {
            Some(toughest) if wanted == 1 => report.variations = vec![toughest],
            Some(toughest) => report.revise(toughest, wanted),
            None => {}
        }
    }

    /// The first proof against a defence is seldom the quickest, so another defence may be tougher.
    fn shorten_every_defence(&mut self, board: &Board, loss: Variation) -> Variation {
        let plies = loss.line.len();
        let solve = |watch: &mut TimeManager| self.solver.toughest_defence(board, plies, watch);
        let toughest = self
            .watch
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
        self.watch
            .with_share(SHORTENING_PERCENT, SHORTENING_SEARCH_NODES, |watch| {
                while let Some(plies @ 2..) = score::plies_to_win(win.score) {
                    let request = Request {
                        threads: 1,
                        variations: 1,
                        max_depth: self.request.max_depth.min(plies),
                        win_to_beat: Some(win.score),
                        ..self.request.clone()
                    };
                    let quicker = search::run(board, &request, self.memory, watch);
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
                |watch: &mut TimeManager| method(&mut self.solver, board, plies as usize, watch);
            let shortest = self
                .watch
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
