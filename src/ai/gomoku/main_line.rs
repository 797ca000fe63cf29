//! Spells out a proof as its main line: the winner's proved moves against the longest defence.
//!
//! A proof gives each defence a length that it cannot exceed. The defence with the greatest is
//! spelled out, which may show it to be shorter, and so on until the longest is a whole line. No
//! defence outlasts that line.

use std::cmp::Reverse;

use super::board::{Board, Cell, Urgency};
use super::score;
use super::search::{self, Request, Variation};
use super::think::Thinker;
use super::vcf::{self, Vcf};
use super::watch::TimeManager;

/// What one line may take. It gets the smaller number even when the budget has run out.
const NODES: std::ops::RangeInclusive<u64> = 20_000..=1_000_000;
/// What it may take to prove again a position that the tables have forgotten, in per cent.
const FORGOTTEN_SHARE: u32 = 40;

impl Thinker<'_> {
    /// `proved` with its whole line, or as it is if the budget does not reach.
    pub(super) fn spelled_out(&mut self, board: &Board, proved: Variation) -> Variation {
        if proved.is_whole() {
            return proved;
        }
        let (first, wins) = (proved.first_move(), score::is_win(proved.score));
        let line = self.spelling(board, |builder| {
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
        self.spelling(board, |builder| builder.defend())
    }

    fn spelling(
        &mut self,
        board: &Board,
        spell: impl FnOnce(&mut PvBuilder) -> Option<Vec<Cell>>,
    ) -> Option<Variation> {
        let overtime = self.watch.with_grace(NODES);
        let watch = std::mem::replace(&mut self.watch, overtime);
        let line = spell(&mut PvBuilder {
            thinker: self,
            board: board.clone(),
        });
        let overtime = std::mem::replace(&mut self.watch, watch);
        self.watch.count(overtime.nodes());
        line.map(Variation::ending_in_five)
    }
}

struct PvBuilder<'a, 'b> {
    thinker: &'a mut Thinker<'b>,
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
        // Each has its length, and its line once that is known.
        let mut defences = Vec::new();
        for cell in replies {
            let plies =
                self.looking_after(cell, |builder| score::plies_to_win(builder.proof()?.score))?;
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

    /// The moves that do not lose at once, the most natural first; failing that, any one.
    fn replies(&self) -> Vec<Cell> {
        let (board, attacker) = (&self.board, self.board.to_move().other());
        let defences = board.defences();
        let mut replies: Vec<_> = match board.urgency() {
            Urgency::Win { .. } => return Vec::new(),
            Urgency::Block(cell) => vec![cell],
            Urgency::Lost => Vec::new(),
            Urgency::Free => board
                .legal_cells()
                .filter(|&cell| defences.is_none_or(|it| it.contains(cell)))
                .collect(),
        };
        replies.sort_by_key(|&cell| Reverse(board.threat(cell, attacker)));
        if replies.is_empty() {
            replies.extend(board.last_stand());
        }
        replies
    }

    /// The quickest known win of the side to move, with at least its first move.
    fn proof(&mut self) -> Option<Variation> {
        match self.board.urgency() {
            Urgency::Win { cell, plies } => Some(Variation {
                line: vec![cell],
                score: score::win_in(plies),
            }),
            Urgency::Block(cell) => self.remembered_proof().or_else(|| {
                self.after(cell, Self::defend)
                    .map(Variation::ending_in_five)
            }),
            Urgency::Lost => None,
            Urgency::Free => {
                let known = [self.remembered_proof(), self.win_by_fours()];
                known
                    .into_iter()
                    .flatten()
                    .max_by_key(|win| win.score)
                    .or_else(|| self.new_proof())
            }
        }
    }

    fn remembered_proof(&self) -> Option<Variation> {
        let known = [
            self.thinker.memory.proved_win(&self.board),
            self.thinker.solver.proved_win(&self.board),
        ];
        known.into_iter().flatten().max_by_key(|win| win.score)
    }

    fn win_by_fours(&mut self) -> Option<Variation> {
        let mut vcf = Vcf::new(&mut self.board);
        let plies = vcf.win_within(vcf::LONGEST);
        self.thinker.watch.count(vcf.nodes);
        Some(Variation {
            score: score::win_in(plies?),
            line: vcf.line().take(1).collect(),
        })
    }

    fn new_proof(&mut self) -> Option<Variation> {
        let Thinker {
            request,
            memory,
            solver,
            watch,
        } = &mut *self.thinker;
        let board = &self.board;
        let solve = |watch: &mut TimeManager| solver.any_win(board, watch);
        watch
            .with_share(FORGOTTEN_SHARE, u64::MAX, solve)
            .ok()
            .flatten()
            .or_else(|| {
                let request = Request::new(request.network);
                let report =
                    (!board.is_stalled()).then(|| search::run(board, &request, memory, watch))?;
                Some(report.best().clone()).filter(|best| score::is_win(best.score))
            })
    }

    fn after(
        &mut self,
        cell: Cell,
        go_on: impl FnOnce(&mut Self) -> Option<Vec<Cell>>,
    ) -> Option<Vec<Cell>> {
        let mut line = self.looking_after(cell, go_on)?;
        line.insert(0, cell);
        Some(line)
    }

    fn looking_after<T>(
        &mut self,
        cell: Cell,
        look: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        if self.thinker.watch.has_run_out() {
            return None;
        }
        self.thinker.watch.count(1);
        self.board.play(cell);
        let seen = look(self);
        self.board.undo();
        seen
    }
}
