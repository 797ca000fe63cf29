//! Turns a proved win into its principal variation: the winning moves against the longest defence.
//!
//! A proof gives each defence an upper bound on its length. The defence with the highest bound is
//! played out, which may lower that bound. This repeats until the longest defence is a complete
//! line.

use std::cmp::Reverse;

use super::board::{Board, Cell, ForcedPlay};
use super::score;
use super::search::{self, Request, Variation};
use super::think::FullStrengthSearch;
use super::time_manager::TimeManager;
use super::vcf::{self, VcfSearch};

/// The nodes that building one line may use. It gets the minimum even if the budget has run out.
const NODES: std::ops::RangeInclusive<u64> = 20_000..=1_000_000;
/// The percentage of that budget for proving again a position that the tables have lost.
const FORGOTTEN_SHARE: u32 = 40;

impl FullStrengthSearch<'_> {
    /// `proved` with its complete line, or unchanged if the budget is too small.
    pub(super) fn with_full_line(&mut self, board: &Board, proved: Variation) -> Variation {
        if proved.is_whole() {
            return proved;
        }
        let (first, wins) = (proved.first_move(), score::is_win(proved.score));
        let line = self.with_pv_builder(board, |builder| {
            builder.after(
                first,
                if wins {
                    PvBuilder::defend
                } else {
                    PvBuilder::attack
                },
            )
        });
        line.unwrap_or(proved)
    }

    /// The longest defence of a side to move that is proved lost.
    pub(super) fn toughest_defence(&mut self, board: &Board) -> Option<Variation> {
        self.with_pv_builder(board, |builder| builder.defend())
    }

    fn with_pv_builder(
        &mut self,
        board: &Board,
        build: impl FnOnce(&mut PvBuilder) -> Option<Vec<Cell>>,
    ) -> Option<Variation> {
        let overtime = self.time.with_min_nodes(NODES);
        let time = std::mem::replace(&mut self.time, overtime);
        let line = build(&mut PvBuilder {
            search: self,
            board: board.clone(),
        });
        let overtime = std::mem::replace(&mut self.time, time);
        self.time.count(overtime.nodes());
        line.map(Variation::ending_in_five)
    }
}

struct PvBuilder<'a, 'b> {
    search: &'a mut FullStrengthSearch<'b>,
    board: Board,
}

impl PvBuilder<'_, '_> {
    fn attack(&mut self) -> Option<Vec<Cell>> {
        let win = self.proof()?;
        if win.is_whole() {
            return Some(win.line);
        }
        self.after(win.first_move(), Self::defend)
    }

    fn defend(&mut self) -> Option<Vec<Cell>> {
        let replies = self.replies();
        if let [only] = replies[..] {
            return self.after(only, Self::attack);
        }
        // Each defence has a bound on its length, and gets its line once that has been built.
        let mut defences = Vec::new();
        for cell in replies {
            let plies =
                self.peek_after(cell, |builder| score::plies_to_win(builder.proof()?.score))?;
            defences.push((cell, plies as usize + 1, None));
        }
        loop {
            let longest = defences
                .iter_mut()
                .min_by_key(|(_, plies, line)| (Reverse(*plies), Option::is_none(line)))?;
            if longest.2.is_some() {
                return longest.2.take();
            }
            let line = self.after(longest.0, Self::attack)?;
            (longest.1, longest.2) = (line.len(), Some(line));
        }
    }

    /// The moves that do not lose at once, most natural first. If there is none, any one move.
    fn replies(&self) -> Vec<Cell> {
        let (board, attacker) = (&self.board, self.board.to_move().other());
        let defences = board.defences();
        let mut replies: Vec<_> = match board.forced_play() {
            ForcedPlay::Win { .. } => return Vec::new(),
            ForcedPlay::Block(blocks) => blocks.iter().collect(),
            ForcedPlay::Lost => Vec::new(),
            ForcedPlay::Free => board
                .legal_cells()
                .filter(|&cell| defences.is_none_or(|it| it.contains(cell)))
                .collect(),
        };
        replies.sort_by_key(|&cell| Reverse(board.threat(cell, attacker)));
        if replies.is_empty() {
            replies.extend(board.best_losing_move());
        }
        replies
    }

    /// The quickest known win of the side to move, with at least its first move.
    fn proof(&mut self) -> Option<Variation> {
        match self.board.forced_play() {
            ForcedPlay::Win { cell, plies } => Some(Variation {
                line: vec![cell],
                score: score::win_in(plies),
            }),
            block @ ForcedPlay::Block(_) => {
                self.proof_in_tables().or_else(|| match block.only_block() {
                    Some(cell) => self
                        .after(cell, Self::defend)
                        .map(Variation::ending_in_five),
                    None => self.new_proof(),
                })
            }
            ForcedPlay::Lost => None,
            ForcedPlay::Free => {
                let known = [self.proof_in_tables(), self.win_by_fours()];
                known
                    .into_iter()
                    .flatten()
                    .max_by_key(|win| win.score)
                    .or_else(|| self.new_proof())
            }
        }
    }

    fn proof_in_tables(&self) -> Option<Variation> {
        let known = [
            self.search.memory.proved_win(&self.board),
            self.search.solver.proved_win(&self.board),
        ];
        known.into_iter().flatten().max_by_key(|win| win.score)
    }

    fn win_by_fours(&mut self) -> Option<Variation> {
        let mut vcf = VcfSearch::new(&mut self.board);
        let plies = vcf.win_within(vcf::LONGEST);
        self.search.time.count(vcf.nodes);
        Some(Variation {
            score: score::win_in(plies?),
            line: vcf.line().take(1).collect(),
        })
    }

    fn new_proof(&mut self) -> Option<Variation> {
        let FullStrengthSearch {
            request,
            memory,
            solver,
            time,
        } = &mut *self.search;
        let board = &self.board;
        let solve = |time: &mut TimeManager| solver.any_win(board, time);
        time.with_share(FORGOTTEN_SHARE, u64::MAX, solve)
            .ok()
            .flatten()
            .or_else(|| {
                let request = Request::new(request.network);
                let report = (!board.has_no_legal_move())
                    .then(|| search::run(board, &request, memory, time))?;
                Some(report.best().clone()).filter(|best| score::is_win(best.score))
            })
    }

    fn after(
        &mut self,
        cell: Cell,
        go_on: impl FnOnce(&mut Self) -> Option<Vec<Cell>>,
    ) -> Option<Vec<Cell>> {
        let mut line = self.peek_after(cell, go_on)?;
        line.insert(0, cell);
        Some(line)
    }

    fn peek_after<T>(
        &mut self,
        cell: Cell,
        look: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        if self.search.time.should_stop() {
            return None;
        }
        self.search.time.count(1);
        self.board.play(cell);
        let seen = look(self);
        self.board.undo();
        seen
    }
}
