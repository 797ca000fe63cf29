//! Thinking at full strength: the solver and the search, each where it is best.

use super::board::{Board, Cell, Urgency};
use super::score;
use super::search::{self, Report, Request, Table};
use super::solver::Solver;
use super::watch::Watch;
use crate::ai::Cancel;

/// The share of the budget that the opening look for a win by fours may take. It is nearly always
/// over in microseconds.
const FOURS_PERCENT: u32 = 60;
/// What an analysis spends on proving a long win. In play the time is worth more to the search.
const THREATS_PERCENT: u32 = 45;
/// What each attempt to shorten a win may take.
const SHORTENING_PERCENT: u32 = 40;
const SHORTENING_NODES: u64 = 60_000;
const SHORTENING_SEARCH_NODES: u64 = 300_000;
/// What spelling out a proof may take even after the budget has run out.
const GRACE_NODES: u64 = 10_000;

pub(super) struct Thinker<'a> {
    pub(super) request: Request<'a>,
    pub(super) table: &'a Table,
    pub(super) solver: Solver,
    pub(super) watch: Watch,
}

impl Thinker<'_> {
    /// The best move, in a position that has a legal one.
    pub(super) fn choose(&mut self, board: &Board) -> Report {
        let report = self
            .win_by_fours(board)
            .unwrap_or_else(|| self.search(board));
        self.shorten_by_solver(board, report)
    }

    /// As [`Thinker::choose`], but with more care for finding a proof and showing it whole.
    pub(super) fn analyze(&mut self, board: &Board, cancel: &Cancel) -> Report {
        let mut report = match self.win_by_fours(board) {
            Some(report) => report,
            None => {
                let report = self
                    .win_by_threats(board)
                    .unwrap_or_else(|| self.search(board));
                self.shorten_by_search(board, report)
            }
        };
        report = self.shorten_by_solver(board, report);
        if score::is_proof(report.score) {
            self.spell_out(board, &mut report, cancel);
        }
        report
    }

    fn search(&mut self, board: &Board) -> Report {
        search::run(board, &self.request, self.table, &mut self.watch)
    }

    fn win_by_fours(&mut self, board: &Board) -> Option<Report> {
        let solve = |watch: &mut Watch| self.solver.any_win_by_fours(board, watch);
        self.watch
            .lend(FOURS_PERCENT, u64::MAX, solve)
            .line()
            .map(won_by)
    }

    fn win_by_threats(&mut self, board: &Board) -> Option<Report> {
        let solve = |watch: &mut Watch| self.solver.any_win(board, watch);
        let win = self.watch.lend(THREATS_PERCENT, u64::MAX, solve)?;
        let score = score::win_in(win.plies);
        Some(Report::new(win.line, score, win.plies as u32))
    }

    fn shorten_by_search(&mut self, board: &Board, mut report: Report) -> Report {
        self.watch
            .lend(SHORTENING_PERCENT, SHORTENING_SEARCH_NODES, |watch| {
                while let Some(plies) = score::plies_to_win(report.score) {
                    let request = Request {
                        threads: 1,
                        max_depth: self.request.max_depth.min(plies),
                        win_to_beat: Some(report.score),
                        ..self.request.clone()
                    };
                    let quicker = search::run(board, &request, self.table, watch);
                    if quicker.score <= report.score {
                        break;
                    }
                    report = Report::new(quicker.line, quicker.score, report.depth);
                }
            });
        report
    }

    fn shorten_by_solver(&mut self, board: &Board, mut report: Report) -> Report {
        for method in [Solver::shortest_win_by_fours, Solver::shortest_win] {
            let Some(plies) = score::plies_to_win(report.score) else {
                break;
            };
            let solve = |watch: &mut Watch| method(&mut self.solver, board, plies as usize, watch);
            let shortest = self.watch.lend(SHORTENING_PERCENT, SHORTENING_NODES, solve);
            report = shortest.line().map_or(report, won_by);
        }
        report
    }

    /// Carries the line of a proved result on to the five, as far as the budget allows.
    fn spell_out(&mut self, board: &Board, report: &mut Report, cancel: &Cancel) {
        let wins = score::is_win(report.score);
        let winner = if wins {
            board.to_move()
        } else {
            board.to_move().other()
        };
        let mut board = board.clone();
        let mut grace = Watch::for_nodes(GRACE_NODES, cancel);
        for played in 0.. {
            if played == report.line.len() {
                if self.watch.has_run_out() {
                    std::mem::swap(&mut self.watch, &mut grace);
                }
                let Some(more) = self.continuation(&board, board.to_move() == winner) else {
                    break;
                };
                report.line.extend(more);
            }
            let cell = report.line[played];
            if board.makes_five(cell) {
                let plies = report.line.len();
                report.score = if wins {
                    score::win_in(plies)
                } else {
                    score::loss_in(plies)
                };
                break;
            }
            board.play(cell);
        }
        self.watch.count(grace.nodes());
    }

    /// At least one more move of a proved line.
    fn continuation(&mut self, board: &Board, is_winner: bool) -> Option<Vec<Cell>> {
        match board.urgency() {
            Urgency::Block(cell) => Some(vec![cell]),
            Urgency::Lost => board.last_stand().map(|cell| vec![cell]),
            _ if board.is_stalled() => None,
            _ if is_winner => Some(self.choose(board))
                .filter(|rest| score::is_win(rest.score))
                .map(|rest| rest.line),
            // The proof covers every defence, so the line stays true whichever is shown.
            _ => {
                let brief = Request {
                    threads: 1,
                    ..self.request.clone()
                };
                let defend = |watch: &mut Watch| search::run(board, &brief, self.table, watch);
                let rest = self
                    .watch
                    .lend(SHORTENING_PERCENT, SHORTENING_NODES, defend);
                Some(rest.line[..1].to_vec())
            }
        }
    }
}

fn won_by(line: Vec<Cell>) -> Report {
    let plies = line.len();
    Report::new(line, score::win_in(plies), plies as u32)
}
