//! Depth-first proof-number search (df-pn). It finds wins by threats that are too long for a
//! depth-limited search.

use super::expansion::{Expansion, Postponed};
use super::numbers::{Child, IMPOSSIBLE, ProofNumbers};
use super::prover::{OutOfBudget, Prover};
use crate::ai::gomoku::board::{Cell, CellSet, ForcedPlay};
use crate::ai::gomoku::net::{Backend, Evaluator, Network};
use crate::ai::gomoku::search::Variation;
use crate::games::gomoku::Stone;

/// The search stays in a child until it is this fraction worse than the next, to switch less often.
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

pub(super) struct ProofNumberSearch<'a> {
    pub(super) prover: Prover<'a>,
    pub(super) attacker: Stone,
    /// The network only orders the moves. It has no effect on what is proved.
    pub(super) evaluator: Evaluator<'a>,
    pub(super) path: Path,
    /// For each counter-four on the path, the change that it and its block made to the hash.
    detours: Vec<u64>,
}

impl<'a> ProofNumberSearch<'a> {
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
        Ok(self
            .search_until(ProofNumbers::open(IMPOSSIBLE, IMPOSSIBLE))?
            .win())
    }

    /// Works on the current position until one of its numbers reaches that of `limit`.
    fn search_until(&mut self, limit: ProofNumbers) -> Result<ProofNumbers, OutOfBudget> {
        let hash = self.prover.board.hash();
        let numbers = match self.probe(hash) {
            Some(settled) if settled.to_succeed == 0 || settled.to_fail == 0 => return Ok(settled),
            known => match self.expand(known.is_none()) {
                Expansion::Settled(numbers) => numbers,
                Expansion::Moves(guesses, postponed) => {
                    self.search_children(guesses, postponed, limit)?
                }
            },
        };
        numbers.store(self.prover.memory, hash, self.attacker);
        Ok(numbers)
    }

    fn search_children(
        &mut self,
        mut children: Vec<Child>,
        postponed: Option<Postponed>,
        limit: ProofNumbers,
    ) -> Result<ProofNumbers, OutOfBudget> {
        for child in &mut children {
            child.numbers = self.probe_after(child.cell).unwrap_or(child.numbers);
        }
        let likely = self.search_child(&mut children, limit)?;
        let Some(postponed) = postponed.filter(|_| likely.to_fail == 0) else {
            return Ok(likely);
        };
        // Each postponed defence is expanded once. For most, that is enough to prove it lost.
        let tried: CellSet = children.iter().map(|child| child.cell).collect();
        for cell in self
            .postponed_defences(&postponed)
            .difference(&tried)
            .iter()
        {
            let mut child = Child::new(cell, ProofNumbers::open(1, 1));
            child.numbers = match self.probe_after(cell) {
                Some(known) => known,
                None => self.search_after(child, child.numbers)?,
            };
            children.push(child);
        }
        let all = self.search_child(&mut children, limit)?;
        Ok(ProofNumbers {
            plies: all.plies.max(postponed.plies()),
            ..all
        })
    }

    fn search_child(
        &mut self,
        children: &mut [Child],
        limit: ProofNumbers,
    ) -> Result<ProofNumbers, OutOfBudget> {
        loop {
            let numbers = ProofNumbers::of_parent(children);
            if numbers.to_succeed >= limit.to_succeed || numbers.to_fail >= limit.to_fail {
                return Ok(numbers);
            }
            let effort = |at: &usize| children[*at].numbers.to_fail;
            let easiest = (0..children.len()).min_by_key(effort).unwrap_or(0);
            let runner_up = (0..children.len())
                .filter(|&at| at != easiest)
                .map(|at| effort(&at))
                .min();
            let threshold =
                runner_up.map_or(IMPOSSIBLE, |next| next + next / PERSISTENCE_DIVISOR + 1);
            let child = children[easiest];
            let spare = limit.to_fail - numbers.to_fail;
            let child_limit = ProofNumbers::open(
                (child.numbers.to_succeed + spare).min(IMPOSSIBLE),
                threshold.min(limit.to_succeed),
            );
            children[easiest].numbers = self.search_after(child, child_limit)?;
        }
    }

    fn search_after(
        &mut self,
        child: Child,
        limit: ProofNumbers,
    ) -> Result<ProofNumbers, OutOfBudget> {
        let (board, path, detours) = (&self.prover.board, self.path, self.detours.len());
        let is_block = matches!(board.forced_play(), ForcedPlay::Block(_));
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
        let numbers = self.search_until(limit);
        self.prover.board.undo();
        self.path = path;
        self.detours.truncate(detours);
        numbers
    }

    /// Kawano's simulation: most counter-fours only delay, so try the move that won without the
    /// four.
    pub(super) fn win_by_simulation(&self) -> Option<Cell> {
        let hash = self.prover.board.hash();
        let win = self
            .detours
            .iter()
            .rev()
            .find_map(|detour| self.probe(hash ^ detour)?.win());
        win.map(|win| win.first_move())
    }

    fn probe(&self, hash: u64) -> Option<ProofNumbers> {
        ProofNumbers::from_table(self.prover.memory, hash, self.attacker)
    }

    fn probe_after(&self, cell: Cell) -> Option<ProofNumbers> {
        self.probe(self.prover.board.hash_after(cell))
    }
}
