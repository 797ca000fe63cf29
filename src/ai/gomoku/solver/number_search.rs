//! Depth-first proof-number search, for wins by threats that are too long to reach by length. It
//! always works where the least is missing.

use super::expansion::{Expansion, Postponed};
use super::numbers::{Child, IMPOSSIBLE, Numbers};
use super::prover::{OutOfBudget, Prover};
use crate::ai::gomoku::board::{Cell, CellSet, Urgency};
use crate::ai::gomoku::net::{Backend, Evaluator, Network};
use crate::ai::gomoku::search::Variation;
use crate::games::gomoku::Stone;

/// A child is worked on until it is this much worse than the next best, which saves switching.
const PERSISTENCE_DIVISOR: u32 = 4;

/// The way from the root to the current position.
#[derive(Clone, Copy, Default)]
pub(super) struct Path {
    pub(super) plies: usize,
    /// The costs of its attacks, added up.
    pub(super) cost: u32,
    /// Whether its last move answered a four.
    pub(super) ends_in_block: bool,
}

pub(super) struct NumberSearch<'a> {
    pub(super) prover: Prover<'a>,
    pub(super) attacker: Stone,
    /// It only orders the work, and has no say in what is proved.
    pub(super) evaluator: Evaluator<'a>,
    pub(super) path: Path,
    /// For each four of the defender's on the path, what it and its answer did to the hash.
    detours: Vec<u64>,
}

impl<'a> NumberSearch<'a> {
    pub(super) fn new(prover: Prover<'a>) -> Self {
        Self {
            attacker: prover.board.to_move(),
            evaluator: Evaluator::new(Network::shipped(), Backend::fastest(), &prover.board),
            path: Path::default(),
            detours: Vec::new(),
            prover,
        }
    }

    pub(super) fn solve(mut self) -> Result<Option<Variation>, OutOfBudget> {
        Ok(self.work(Numbers::open(IMPOSSIBLE, IMPOSSIBLE))?.win())
    }

    /// Works on the current position until one of its numbers reaches that of `limit`.
    fn work(&mut self, limit: Numbers) -> Result<Numbers, OutOfBudget> {
        let hash = self.prover.board.hash();
        let numbers = match self.recall(hash) {
            Some(settled) if settled.to_succeed == 0 || settled.to_fail == 0 => return Ok(settled),
            known => match self.expand(known.is_none()) {
                Expansion::Settled(numbers) => numbers,
                Expansion::Moves(guesses, postponed) => {
                    self.work_on_all(guesses, postponed, limit)?
                }
            },
        };
        numbers.store(self.prover.memory, hash, self.attacker);
        Ok(numbers)
    }

    fn work_on_all(
        &mut self,
        mut children: Vec<Child>,
        postponed: Option<Postponed>,
        limit: Numbers,
    ) -> Result<Numbers, OutOfBudget> {
        for child in &mut children {
            child.numbers = self.recall_after(child.cell).unwrap_or(child.numbers);
        }
        let likely = self.work_on(&mut children, limit)?;
        let Some(postponed) = postponed.filter(|_| likely.to_fail == 0) else {
            return Ok(likely);
        };
        // Each gets one look, which for most is enough to find it lost.
        let tried: CellSet = children.iter().map(|child| child.cell).collect();
        for cell in self
            .postponed_defences(&postponed)
            .difference(&tried)
            .iter()
        {
            let mut child = Child::new(cell, Numbers::open(1, 1));
            child.numbers = match self.recall_after(cell) {
                Some(known) => known,
                None => self.work_after(child, child.numbers)?,
            };
            children.push(child);
        }
        let all = self.work_on(&mut children, limit)?;
        Ok(Numbers {
            plies: all.plies.max(postponed.plies()),
            ..all
        })
    }

    fn work_on(&mut self, children: &mut [Child], limit: Numbers) -> Result<Numbers, OutOfBudget> {
        loop {
            let numbers = Numbers::of_parent(children);
            if numbers.to_succeed >= limit.to_succeed || numbers.to_fail >= limit.to_fail {
                return Ok(numbers);
            }
            let effort = |at: &usize| children[*at].numbers.to_fail;
            let easiest = (0..children.len()).min_by_key(effort).unwrap_or(0);
            let runner_up = (0..children.len())
                .filter(|&at| at != easiest)
                .map(|at| effort(&at))
                .min();
            let patience =
                runner_up.map_or(IMPOSSIBLE, |next| next + next / PERSISTENCE_DIVISOR + 1);
            let child = children[easiest];
            let spare = limit.to_fail - numbers.to_fail;
            let child_limit = Numbers::open(
                (child.numbers.to_succeed + spare).min(IMPOSSIBLE),
                patience.min(limit.to_succeed),
            );
            children[easiest].numbers = self.work_after(child, child_limit)?;
        }
    }

    fn work_after(&mut self, child: Child, limit: Numbers) -> Result<Numbers, OutOfBudget> {
        let (board, path, detours) = (&self.prover.board, self.path, self.detours.len());
        let is_block = board.urgency() == Urgency::Block(child.cell);
        if is_block && board.to_move() == self.attacker {
            let before = board.hash_at(board.stones() - 1);
            self.detours
                .extend(before.map(|before| before ^ board.hash_after(child.cell)));
        }
        self.path = Path {
            plies: path.plies + 1,
            cost: path.cost + child.cost,
            ends_in_block: is_block,
        };
        self.prover.play(child.cell)?;
        let numbers = self.work(limit);
        self.prover.board.undo();
        self.path = path;
        self.detours.truncate(detours);
        numbers
    }

    /// Kawano's simulation: most counter-fours only delay, and what won without one wins again.
    pub(super) fn win_without_detour(&self) -> Option<Cell> {
        let hash = self.prover.board.hash();
        let win = self
            .detours
            .iter()
            .rev()
            .find_map(|detour| self.recall(hash ^ detour)?.win());
        win.map(|win| win.first_move())
    }

    fn recall(&self, hash: u64) -> Option<Numbers> {
        Numbers::recalled(self.prover.memory, hash, self.attacker)
    }

    fn recall_after(&self, cell: Cell) -> Option<Numbers> {
        self.recall(self.prover.board.hash_after(cell))
    }
}
