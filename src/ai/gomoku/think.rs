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
/// What each attempt to shorten a win may take.
const SHORTENING_PERCENT: u32 = 40;
const SHORTENING_NODES: u64 = 60_000;
/// What spelling out a proof may take even after the budget has run out.
const GRACE_NODES: u64 = 2_000;

pub(super) struct Thinker<'a> {
    pub(super) request: Request<'a>,
    pub(super) table: &'a Table,
    pub(super) solver: Solver,
    pub(super) watch: Watch,
/// The share of the budget for proving a long win by threats before the search starts.
pub(super) threats_percent: u32,
}

impl Thinker<'_> {
    /// The best move, in a position that has a legal one.
    pub(super) fn think(&mut self, board: &Board) -> Report {
        let by_fours = self.watch.lend(FOURS_PERCENT, u64::MAX, |watch| {
            self.solver.any_win_by_fours(board, watch)
        });
        let mut report = match by_fours.line() {
            Some(line) => won_by(line),
            None => self.win_by_threats(board).unwrap_or_else(|| search::run(board, &self.request, self.table, &mut self.watch)),
        };
        for method in [Solver::shortest_win_by_fours, Solver::shortest_win] {
            let Some(plies) = score::plies_to_win(report.score) else {
                break;
            };
            let shorter = self
                .watch
                .lend(SHORTENING_PERCENT, SHORTENING_NODES, |watch| {
                    method(&mut self.solver, board, plies as usize, watch)
                });
            report = shorter.line().map_or(report, won_by);
        }
        report
    }

    fn win_by_threats(&mut self, board: &Board) -> Option<Report> {
let win = self.watch.lend(self.threats_percent, u64::MAX, |watch| self.solver.any_win(board, watch))?;
Some(Report { score: score::win_in(win.plies), depth: win.plies as u32, line: win.line })
}

/// Carries the line of a proved result on to the five, as far as the budget allows.
    pub(super) fn spell_out(&mut self, board: &Board, report: &mut Report, cancel: &Cancel) {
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
            _ if is_winner => Some(self.think(board))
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
    Report {
        score: score::win_in(line.len()),
        depth: line.len() as u32,
        line,
    }
}
